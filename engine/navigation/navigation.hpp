// The read-only data for routing, on the host and as a back end sees it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/navigation/choice/network.hpp"
#include "engine/navigation/goals/wayfinding.hpp"
#include "engine/navigation/graph/abstract_graph.hpp"
#include "engine/navigation/plan/plan.hpp"
#include "kernels/buffer.hpp"
#include "kernels/fields.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::engine {

// What is known of one flow field before anyone walks.
struct FieldRoutes {
  Traveller traveller;
  std::unordered_map<std::int32_t, IndexRange> seeds;  // by tile, into Navigation::seeds
  std::vector<GoalEntry> goals;
  std::vector<Hop> shortest;    // by transition
  std::vector<bool> can_leave;  // by region
};

// Everything read-only that routing needs.
struct Navigation {
  Bodies bodies;
  Plan plan;
  AbstractGraph graph;
  std::vector<kernels::Seed> seeds;
  std::vector<std::int32_t> seed_exits;  // by seed
  std::vector<FieldRoutes> routes;       // by field
  std::vector<std::uint8_t> uses_exit;   // [goal][destination]
  std::uint32_t demand_bits = 0;         // one for each region of each field
  // Demand bits that are always set: at each waypoint, for the field that people follow next.
  std::vector<std::uint32_t> standing_demand;
  Wayfinding wayfinding;
  Network network;

  // `point` is in the user's coordinates.
  [[nodiscard]] kernels::Footing footing_of(int body, int surface, Point point) const;
  // The same for a goal, which has no tile unless a body can also get near enough to it.
  [[nodiscard]] kernels::Footing footing_of_goal(int body, int surface, Point point) const;
  [[nodiscard]] bool can_leave(int field, int surface, Point point) const;

  // Whether `field` reaches its goal from the goal of `from_field`, which has the same body class.
  [[nodiscard]] bool leads_on(int field, int from_field) const;

  // In the user's coordinates.
  [[nodiscard]] Point point_of(NodeRef at) const;
  [[nodiscard]] Point point_of_transition(int index) const;

  [[nodiscard]] IndexRange seeds_in(int field, int tile) const {
    return find_range(routes[field].seeds, tile);
  }
};

// Throws InputError. An `earlier` one of the same run supplies the numbers of its openings and, if
// it has the same body classes, the tiles that have not changed.
Navigation make_navigation(const Scene& scene, Bodies bodies, const Itineraries& itineraries,
                           const Reach& reach, const Navigation* earlier,
                           std::vector<std::string>& warnings);

// The same for a scene that differs from the earlier one only in doors that have leaves.
Navigation switch_doors(const Scene& scene, const Itineraries& itineraries,
                        const Navigation& earlier);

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

  // A copy that has the fields of the network's ways in place of the fields to the goals.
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
    return find_range(host->network.way_fields[field].seeds, tile);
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
