#pragma once

#include "engine/navigation/navigation.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

// A Navigation, with its arrays where a back end's stages can read them. It owns nothing.
struct SharedNavigation {
  SharedNavigation(const Navigation& navigation, kernels::Arena& arena)
      : host(&navigation),
        ground(navigation.plan.ground([&](const auto& array) { return arena.share(array); })),
        fields(arena.share(navigation.bodies.fields)),
        uses_exit(arena.share(navigation.uses_exit)),
        seeds(arena.share(navigation.seeds)),
        // No stage writes these flows, which all runs share.
        way_fields{arena.share(navigation.network.fields), 0, nullptr,
                   arena.share(navigation.network.slots),
                   const_cast<kernels::Flow*>(arena.share(navigation.network.flows))},
        way_seeds(arena.share(navigation.network.seeds)),
        first_option(arena.share(navigation.network.first_option)),
        options(arena.share(navigation.network.options)) {}

  // With the fields of the ways in place of those to the goals.
  [[nodiscard]] SharedNavigation for_ways() const {
    SharedNavigation other = *this;
    other.fields = way_fields.fields;
    other.seeds = way_seeds;
    other.is_for_ways = true;
    return other;
  }

  [[nodiscard]] const std::vector<kernels::Field>& host_fields() const {
    return is_for_ways ? host->network.fields : host->bodies.fields;
  }

  [[nodiscard]] IndexRange seeds_in(int field, int tile) const {
    if (!is_for_ways) return host->seeds_in(field, tile);
    const auto& ranges = host->network.way_fields[field].seeds;
    const auto found = ranges.find(tile);
    return found == ranges.end() ? IndexRange{} : found->second;
  }

  const Navigation* host;
  kernels::Ground ground;
  const kernels::Field* fields;
  const std::uint8_t* uses_exit;
  const kernels::Seed* seeds;
  kernels::Fields way_fields;
  const kernels::Seed* way_seeds;
  const std::int32_t* first_option;
  const std::int32_t* options;
  bool is_for_ways = false;
};

}  // namespace footfall::engine
