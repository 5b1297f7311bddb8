// The levels of abstract graphs that HPA* and HAA* search.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/graph/abstract_graph.hpp"
#include "engine/planners/grid/cell_map.hpp"

namespace footfall::engine::paths {

// So that a border fits in a word, and two clusters in a kernels::Window.
inline constexpr int kSmallestCluster = 4;
inline constexpr int kLargestCluster = kernels::kWidestWindow / 2;
// A cluster is this many of the level below wide.
inline constexpr int kGrouping = 4;
inline constexpr int kMostLevels = 4;

struct HierarchyShape {
  int cluster = 16;
  int levels = 1;
  int spacing = 8;  // an entrance gets a transition for each so many cells
  bool is_weakly_dominated = false;
};

// An agent that a hierarchy serves, and where it fits.
struct Member {
  CellAgent agent;
  const BitGrid* free;
};

// The bits of an agent's terrains serve as its capability number.
inline Traveller traveller_of(CellAgent agent) {
  return {static_cast<float>(agent.size), static_cast<int>(agent.terrains), 0};
}

// For each edge of a cluster above the first level, the way through the level below: the rank of
// each next transition in the cluster that is crossed to it.
struct Unfolding {
  std::vector<std::uint32_t> first;  // by edge, and one more
  std::vector<std::uint16_t> ranks;
};

struct Level {
  int side = 0;  // of a cluster, in cells
  int across = 0;
  int down = 0;
  AbstractGraph graph;                     // each cluster has the table of its own number
  std::vector<std::array<Cell, 2>> cells;  // by transition and side
  std::vector<std::int32_t> below;         // each transition in the level below
  std::vector<std::int32_t> above;         // and in the one above, or kNone
  std::vector<Unfolding> unfoldings;       // by cluster

  [[nodiscard]] int cluster_at(Cell cell) const { return cell.y / side * across + cell.x / side; }
  [[nodiscard]] Cell corner_of(int cluster) const {
    return {cluster % across * side, cluster / across * side};
  }
  [[nodiscard]] Cell cell_in(int transition, int cluster) const {
    return cells[transition][graph.transitions[transition].side_in(cluster)];
  }
};

// An edge counts once for both directions.
struct GraphSize {
  std::int64_t nodes = 0;
  std::int64_t edges = 0;
};

// Abstract graphs over square clusters of a map: HPA* with one member, and HAA* with many. For
// each member, it joins two cells exactly when the map does.
class Hierarchy {
 public:
  // The members' grids must outlive it.
  Hierarchy(std::vector<Member> members, const HierarchyShape& shape);

  // Once the members' grids have changed at these cells, and up to their sizes before them. Returns
  // how many clusters it searched again. The result is that of building afresh.
  int repair(std::span<const Cell> changed);

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] kernels::Window window_of(int cluster) const;
  // For the largest window that a search of it uses.
  [[nodiscard]] int window_shift() const;
  // Both measure the first level. The second counts as the HAA* paper does, with each transition
  // as two nodes and an edge.
  [[nodiscard]] GraphSize size() const;
  [[nodiscard]] GraphSize size_by_cells() const;

 private:
  int rebuild(const std::vector<int>& changed);
  void link_levels();

  std::vector<Member> members_;  // each before those that it dominates
  HierarchyShape shape_;
  // For the border after each cluster in x, and that in y: a bit for each place with a transition.
  std::vector<std::array<std::uint32_t, 2>> crossings_;
  std::vector<Level> levels_;
};

}  // namespace footfall::engine::paths
