// Chooses the transitions on a cluster's borders, and finds the edges across it.
#include "engine/planners/grid/clusters.hpp"

#include <algorithm>
#include <bit>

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

// A bit for each set of terrains that holds these.
std::uint16_t capabilities_with(unsigned terrains) {
  unsigned capabilities = 0;
  for (unsigned set = 0; set < 1U << kCellTerrains.size(); ++set) {
    if ((set & terrains) == terrains) capabilities |= 1U << set;
  }
  return static_cast<std::uint16_t>(capabilities);
}

class EdgeCollector {
 public:
  explicit EdgeCollector(std::size_t transitions) : from_(transitions) {}

  // Returns the edge's list of ranks to fill in, or null if the edge is dominated.
  std::vector<std::uint16_t>* add(int from, int to, float cost, CellAgent agent, bool is_first) {
    const auto dominates = [&](const Found& it) {
      return it.edge.to == to && it.edge.cost <= cost && it.edge.admits(traveller_of(agent));
    };
    if (!is_first && std::ranges::any_of(from_[from], dominates)) return nullptr;
    from_[from].push_back({{cost, static_cast<float>(agent.size), capabilities_with(agent.terrains),
                            static_cast<std::uint16_t>(to)},
                           {}});
    return &from_[from].back().ranks;
  }

  [[nodiscard]] std::pair<EdgeTable, Unfolding> finish() const {
    EdgeTable table{{0}, {}};
    Unfolding unfolding{{0}, {}};
    for (const std::vector<Found>& own : from_) {
      for (const auto& [edge, ranks] : own) {
        table.edges.push_back(edge);
        unfolding.ranks.insert(unfolding.ranks.end(), ranks.begin(), ranks.end());
        unfolding.first.push_back(static_cast<std::uint32_t>(unfolding.ranks.size()));
      }
      table.first.push_back(static_cast<std::uint32_t>(table.edges.size()));
    }
    table.edges.shrink_to_fit();
    unfolding.ranks.shrink_to_fit();
    return {std::move(table), std::move(unfolding)};
  }

 private:
  struct Found {
    AbstractEdge edge;
    std::vector<std::uint16_t> ranks;
  };
  std::vector<std::vector<Found>> from_;
};

// In the window, and in the cells round it.
bool fit_alike(const BitGrid& one, const BitGrid& other, kernels::Window window) {
  const Cell low = kernels::unpack(window.low);
  const Cell high = kernels::unpack(window.high);
  for (int y = low.y - 1; y <= high.y + 1; ++y) {
    const std::uint64_t differences =
        bits_from(one.rows(), low.x - 1, y) ^ bits_from(other.rows(), low.x - 1, y);
    if (differences << (61 - (high.x - low.x)) != 0) return false;
  }
  return true;
}

// Most clusters look the same to most members.
bool is_served_already(std::span<const Member> earlier, const Member& member,
                       kernels::Window window) {
  return std::ranges::any_of(earlier, [&](const Member& other) {
    return (other.agent.terrains & ~member.agent.terrains) == 0 &&
           fit_alike(*other.free, *member.free, window);
  });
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

EdgeTable edges_over_cells(const Level& base, int cluster, kernels::Window window,
                           std::span<const Member> members, ClusterScratch& scratch) {
  const std::vector<std::int32_t>& own = base.graph.clusters[cluster].transitions;
  EdgeCollector edges(own.size());
  for (std::size_t index = 0; index < members.size() && own.size() > 1; ++index) {
    const auto& [agent, free] = members[index];
    if (is_served_already(members.first(index), members[index], window)) continue;
    for (int from = 0; from < std::ssize(own); ++from) {
      if (!can_cross(*free, base.cells[own[from]])) continue;
      const Cell source = base.cell_in(own[from], cluster);
      CostsFrom costs(*free, window, source, scratch);
      for (int to = from + 1; to < std::ssize(own); ++to) {
        if (!can_cross(*free, base.cells[own[to]])) continue;
        const std::uint32_t inside = costs.to(base.cell_in(own[to], cluster));
        if (inside == kernels::kUnreached) continue;
        edges.add(from, to, cells_in(inside) + 2 * kHalfStep, agent, index == 0);
        edges.add(to, from, cells_in(inside) + 2 * kHalfStep, agent, index == 0);
      }
    }
  }
  return edges.finish().first;
}

std::pair<EdgeTable, Unfolding> edges_over_level(const Level& level, const Level& lower,
                                                 int cluster, std::span<const Member> members,
                                                 ClusterScratch& scratch) {
  const std::vector<std::int32_t>& own = level.graph.clusters[cluster].transitions;
  const std::vector<Hop>& hops = scratch.graph_search.hops();
  EdgeCollector edges(own.size());
  for (const Member& member : members) {
    for (int to = 0; to < std::ssize(own); ++to) {
      const int end = level.below[own[to]];
      const int outside = 1 - level.graph.transitions[own[to]].side_in(cluster);
      const GoalEntry goal{end, lower.graph.transitions[end].clusters[outside], 0};
      scratch.graph_search.run(lower.graph, traveller_of(member.agent), {&goal, 1},
                               InsideGuide(lower, level, cluster));
      for (int from = 0; from < std::ssize(own); ++from) {
        const int start = level.below[own[from]];
        if (from == to || hops[start].cost == kernels::kFar) continue;
        auto* ranks =
            edges.add(from, to, hops[start].cost, member.agent, &member == members.data());
        for (int at = start; ranks != nullptr && at != end; at = hops[at].next) {
          const Transition& next = lower.graph.transitions[hops[at].next];
          ranks->push_back(next.ranks[next.side_in(hops[at].cluster)]);
        }
      }
    }
  }
  return edges.finish();
}

}  // namespace footfall::engine::paths
