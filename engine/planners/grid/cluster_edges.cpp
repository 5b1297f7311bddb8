#include "engine/planners/grid/cluster_edges.hpp"

#include <algorithm>
#include <vector>

namespace footfall::engine::paths {
namespace {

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
