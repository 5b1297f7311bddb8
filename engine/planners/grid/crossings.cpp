#include "engine/planners/grid/crossings.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace footfall::engine::paths {
namespace {

std::uint32_t bits_between(int first, int end) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << end) - (std::uint64_t{1} << first));
}

std::uint32_t open_places(const SharedBorder& border, const BitGrid& free) {
  std::uint32_t open = 0;
  for (int place = 0, end = border.length(); place < end; ++place) {
    const auto [near, far] = border.cells_at(place);
    if (free.at(near) && free.at(far)) open |= 1U << place;
  }
  return open;
}

// An entrance is a run of open places. Members come in order of dominance, so a transition that is
// already there has more clearance, or needs fewer terrains.
std::uint32_t serve_entrances(std::uint32_t open, std::uint32_t chosen, int spacing) {
  while (open != 0) {
    const int first = std::countr_zero(open);
    const int length = std::countr_one(open >> first);
    const int pieces = (length + spacing - 1) / spacing;
    for (int piece = 0; piece < pieces; ++piece) {
      const int from = first + length * piece / pieces;
      const int to = first + length * (piece + 1) / pieces;
      if ((chosen & bits_between(from, to)) == 0) chosen |= 1U << ((from + to) / 2);
    }
    open &= ~bits_between(first, first + length);
  }
  return chosen;
}

// Splits each set of crossings into those that are joined on one side of the border.
std::vector<std::uint32_t> split_by_side(std::vector<std::uint32_t> sets,
                                         const SharedBorder& border, int side, const BitGrid& free,
                                         ClusterScratch& scratch) {
  for (std::size_t index = 0; index < sets.size(); ++index) {
    if (std::has_single_bit(sets[index])) continue;
    kernels::WindowSearch search =
        scratch.search_from(free, side == 0 ? border.near : border.far,
                            border.cells_at(std::countr_zero(sets[index]))[side]);
    search.reach_all();
    std::uint32_t apart = 0;
    for (std::uint32_t places = sets[index]; places != 0; places &= places - 1) {
      const int place = std::countr_zero(places);
      if (search.cost_at(border.cells_at(place)[side]) == kernels::kUnreached) apart |= 1U << place;
    }
    sets[index] ^= apart;
    if (apart != 0) sets.push_back(apart);
  }
  return sets;
}

// Drops each crossing that every member can do without. Those that serve the fewest go first, and
// among them those furthest from the middle.
std::uint32_t drop_weakly_dominated(std::uint32_t chosen, const SharedBorder& border,
                                    std::span<const Member> members, ClusterScratch& scratch) {
  std::vector<std::uint32_t> needs;  // each a set of crossings, of which some member needs one
  for (const Member& member : members) {
    const std::uint32_t usable = chosen & open_places(border, *member.free);
    if (usable == 0) continue;
    std::vector<std::uint32_t> sets{usable};
    for (int side = 0; side < 2; ++side) {
      sets = split_by_side(std::move(sets), border, side, *member.free, scratch);
    }
    needs.insert(needs.end(), sets.begin(), sets.end());
  }
  std::vector<std::array<int, 3>> order;
  for (std::uint32_t places = chosen; places != 0; places &= places - 1) {
    const int place = std::countr_zero(places);
    const auto served = std::ranges::count_if(needs, [&](auto it) { return (it >> place) & 1; });
    order.push_back({static_cast<int>(served), -std::abs(2 * place + 1 - border.length()), place});
  }
  std::sort(order.begin(), order.end());
  for (const auto& entry : order) {
    const std::uint32_t rest = chosen & ~(1U << entry.back());
    if (std::ranges::all_of(needs, [&](auto it) { return (it & rest) != 0; })) chosen = rest;
  }
  return chosen;
}

}  // namespace

std::uint32_t choose_crossings(const SharedBorder& border, std::span<const Member> members,
                               const HierarchyShape& shape, ClusterScratch& scratch) {
  std::uint32_t chosen = 0;
  for (const Member& member : members) {
    chosen = serve_entrances(open_places(border, *member.free), chosen, shape.spacing);
  }
  return shape.is_weakly_dominated && std::popcount(chosen) > 1
             ? drop_weakly_dominated(chosen, border, members, scratch)
             : chosen;
}

}  // namespace footfall::engine::paths
