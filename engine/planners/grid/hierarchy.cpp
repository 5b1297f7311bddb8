// Builds a hierarchy, and repairs it where cells have changed.
#include "engine/planners/grid/hierarchy.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "engine/planners/algorithms.hpp"
#include "engine/planners/grid/clusters.hpp"

namespace footfall::engine::paths {
namespace {

std::vector<int> with_neighbours(const Level& level, const std::vector<int>& clusters) {
  std::vector<int> all = clusters;
  for (const int cluster : clusters) {
    if (cluster % level.across > 0) all.push_back(cluster - 1);
    if (cluster % level.across + 1 < level.across) all.push_back(cluster + 1);
    if (cluster / level.across > 0) all.push_back(cluster - level.across);
    if (cluster / level.across + 1 < level.down) all.push_back(cluster + level.across);
  }
  sort_unique(all);
  return all;
}

void add_transition(Level& level, const std::array<Cell, 2>& cells, std::array<int, 2> clusters) {
  AbstractGraph& graph = level.graph;
  Transition transition{};
  for (int side = 0; side < 2; ++side) {
    std::vector<std::int32_t>& own = graph.clusters[clusters[side]].transitions;
    transition.clusters[side] = clusters[side];
    transition.ranks[side] = static_cast<std::uint16_t>(own.size());
    own.push_back(graph.first_port);
  }
  graph.transitions.push_back(transition);
  level.cells.push_back(cells);
  level.above.push_back(kNone);
  ++graph.first_port;
}

}  // namespace

Hierarchy::Hierarchy(std::vector<Member> members, const HierarchyShape& shape)
    : members_(std::move(members)), shape_(shape), levels_(shape.levels) {
  std::ranges::sort(members_, {}, [](const Member& it) {
    return std::tuple(-it.agent.size, std::popcount(it.agent.terrains), it.agent.terrains);
  });
  int side = shape.cluster;
  for (Level& level : levels_) {
    level.side = std::exchange(side, side * kGrouping);
    level.across = (members_.front().free->width() + level.side - 1) / level.side;
    level.down = (members_.front().free->height() + level.side - 1) / level.side;
    const int clusters = level.across * level.down;
    level.graph.clusters.resize(clusters);
    level.graph.tables.resize(clusters);
    if (&level != &levels_.front()) level.unfoldings.resize(clusters);
    for (int cluster = 0; cluster < clusters; ++cluster)
      level.graph.clusters[cluster].table = cluster;
  }
  std::vector<int> all(levels_.front().graph.clusters.size());
  std::iota(all.begin(), all.end(), 0);
  crossings_.resize(all.size());
  rebuild(all);
}

int Hierarchy::repair(std::span<const Cell> changed) {
  const Level& base = levels_.front();
  const int reach = members_.front().agent.size - 1;
  std::vector<int> clusters;
  for (const Cell cell : changed) {
    for (int y = std::max(cell.y - reach, 0) / base.side; y <= cell.y / base.side; ++y) {
      for (int x = std::max(cell.x - reach, 0) / base.side; x <= cell.x / base.side; ++x) {
        clusters.push_back(y * base.across + x);
      }
    }
  }
  sort_unique(clusters);
  return rebuild(clusters);
}

int Hierarchy::rebuild(const std::vector<int>& changed) {
  const Level& base = levels_.front();
  tbb::enumerable_thread_specific<ClusterScratch> scratches(window_shift());
  std::vector<int> clusters = with_neighbours(base, changed);
  tbb::parallel_for_each(clusters, [&](int cluster) {
    const auto choose = [&](bool exists, int next) {
      return exists ? choose_crossings({window_of(cluster), window_of(next)}, members_, shape_,
                                       scratches.local())
                    : 0;
    };
    crossings_[cluster] = {choose(cluster % base.across + 1 < base.across, cluster + 1),
                           choose(cluster / base.across + 1 < base.down, cluster + base.across)};
  });
  link_levels();

  auto searched = static_cast<int>(clusters.size());
  tbb::parallel_for_each(clusters, [&](int cluster) {
    levels_.front().graph.tables[cluster] =
        edges_over_cells(base, cluster, window_of(cluster), members_, scratches.local());
  });
  for (std::size_t index = 1; index < levels_.size(); ++index) {
    Level& level = levels_[index];
    const Level& lower = levels_[index - 1];
    for (int& cluster : clusters) cluster = level.cluster_at(lower.corner_of(cluster));
    sort_unique(clusters);
    searched += static_cast<int>(clusters.size());
    tbb::parallel_for_each(clusters, [&](int cluster) {
      std::tie(level.graph.tables[cluster], level.unfoldings[cluster]) =
          edges_over_level(level, lower, cluster, members_, scratches.local());
    });
  }
  return searched;
}

// Renumbers all transitions. Edge tables stay valid, as they use ranks within their own cluster.
void Hierarchy::link_levels() {
  for (Level& level : levels_) {
    for (Cluster& cluster : level.graph.clusters) cluster.transitions.clear();
    level.graph.transitions.clear();
    level.graph.first_port = 0;
    level.cells.clear();
    level.below.clear();
    level.above.clear();
  }
  Level& base = levels_.front();
  for (int cluster = 0; cluster < std::ssize(crossings_); ++cluster) {
    for (int axis = 0; axis < 2; ++axis) {
      const int next = cluster + (axis == 0 ? 1 : base.across);
      for (std::uint32_t places = crossings_[cluster][axis]; places != 0; places &= places - 1) {
        const SharedBorder border{window_of(cluster), window_of(next)};
        add_transition(base, border.cells_at(std::countr_zero(places)), {cluster, next});
      }
    }
  }
  for (std::size_t index = 1; index < levels_.size(); ++index) {
    Level& level = levels_[index];
    Level& lower = levels_[index - 1];
    for (int transition = 0; transition < std::ssize(lower.cells); ++transition) {
      const std::array<Cell, 2>& cells = lower.cells[transition];
      const std::array clusters{level.cluster_at(cells[0]), level.cluster_at(cells[1])};
      if (clusters[0] == clusters[1]) continue;
      lower.above[transition] = level.graph.first_port;
      level.below.push_back(transition);
      add_transition(level, cells, clusters);
    }
  }
}

kernels::Window Hierarchy::window_of(int cluster) const {
  const Level& base = levels_.front();
  const BitGrid& free = *members_.front().free;
  const Cell low = base.corner_of(cluster);
  return {pack(low), kernels::pack({std::min(low.x + base.side, free.width()) - 1,
                                    std::min(low.y + base.side, free.height()) - 1})};
}

int Hierarchy::window_shift() const {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(2 * shape_.cluster - 1)));
}

GraphSize Hierarchy::size() const {
  const AbstractGraph& graph = levels_.front().graph;
  GraphSize size{std::ssize(graph.transitions), 0};
  for (const EdgeTable& table : graph.tables) size.edges += std::ssize(table.edges) / 2;
  return size;
}

GraphSize Hierarchy::size_by_cells() const {
  const Level& base = levels_.front();
  std::vector<kernels::PackedCell> nodes;
  for (const auto& [near, far] : base.cells) nodes.insert(nodes.end(), {pack(near), pack(far)});
  sort_unique(nodes);
  // A cell in a corner may be at two transitions, whose edges are then the same.
  std::vector<std::tuple<kernels::PackedCell, kernels::PackedCell, float, int>> edges;
  for (int cluster = 0; cluster < std::ssize(base.graph.clusters); ++cluster) {
    const std::vector<std::int32_t>& own = base.graph.clusters[cluster].transitions;
    for (int rank = 0; rank < std::ssize(own); ++rank) {
      for (const AbstractEdge& edge : base.graph.tables[cluster].from(rank)) {
        const kernels::PackedCell from = pack(base.cell_in(own[rank], cluster));
        const kernels::PackedCell to = pack(base.cell_in(own[edge.to], cluster));
        if (from < to) edges.emplace_back(from, to, edge.clearance, edge.capabilities);
      }
    }
  }
  sort_unique(edges);
  return {std::ssize(nodes), std::ssize(edges) + std::ssize(base.cells)};
}

}  // namespace footfall::engine::paths
