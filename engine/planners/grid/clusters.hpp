// Searches within and across the clusters of a hierarchy, to build it and to query it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/navigation/graph/graph_search.hpp"
#include "engine/planners/grid/bit_grid.hpp"
#include "engine/planners/grid/cell_search.hpp"
#include "engine/planners/grid/hierarchy.hpp"
#include "kernels/paths/window_search.hpp"

namespace footfall::engine::paths {

// One thread's memory for searches of a hierarchy's clusters.
struct ClusterScratch {
  explicit ClusterScratch(int shift) : window_shift(shift), words(kernels::window_scratch(shift)) {}

  // It ends the use of the one before.
  kernels::WindowSearch search_from(const BitGrid& free, kernels::Window window, Cell source) {
    return {free.rows(), window, source, words.data(), window_shift};
  }

  int window_shift;
  std::vector<std::uint32_t> words;
  GraphSearch graph_search;
};

// The costs from one cell to others in its window. It searches only once a straight way fails.
class CostsFrom {
 public:
  CostsFrom(const BitGrid& free, kernels::Window window, Cell source, ClusterScratch& scratch)
      : free_(free), window_(window), source_(source), scratch_(scratch) {}

  // kernels::kUnreached if there is no way.
  std::uint32_t to(Cell cell) {
    if (!search_) {
      if (is_elbow_free(free_.rows(), source_, cell)) return least_cost(source_, cell);
      expanded_ = search_.emplace(scratch_.search_from(free_, window_, source_)).reach_all();
    }
    return search_->cost_at(cell);
  }

  [[nodiscard]] int expanded() const { return expanded_; }

 private:
  const BitGrid& free_;
  kernels::Window window_;
  Cell source_;
  ClusterScratch& scratch_;
  std::optional<kernels::WindowSearch> search_;
  int expanded_ = 0;
};

// Between a cluster and the next in x or in y.
struct SharedBorder {
  kernels::Window near;
  kernels::Window far;

  [[nodiscard]] bool is_upright() const {
    return kernels::unpack(near.low).y == kernels::unpack(far.low).y;
  }
  [[nodiscard]] int length() const {
    const Cell extent = kernels::unpack(near.high - near.low);
    return 1 + (is_upright() ? extent.y : extent.x);
  }
  [[nodiscard]] std::array<Cell, 2> cells_at(int place) const {
    const Cell low = kernels::unpack(far.low);
    if (is_upright()) return {Cell{low.x - 1, low.y + place}, Cell{low.x, low.y + place}};
    return {Cell{low.x + place, low.y - 1}, Cell{low.x + place, low.y}};
  }
};

// A bit for each place that gets a transition. Wherever a member can cross the border, it can get
// to one of those on both sides without leaving the two clusters.
std::uint32_t choose_crossings(const SharedBorder& border, std::span<const Member> members,
                               const HierarchyShape& shape, ClusterScratch& scratch);

// An edge runs between the middles of two transitions, so half of each one's step is part of it.
inline constexpr float kHalfStep = 0.5F;

inline float cells_in(std::uint32_t window_cost) {
  return static_cast<float>(window_cost) / kernels::kStraightCost;
}

inline bool can_cross(const BitGrid& free, const std::array<Cell, 2>& cells) {
  return free.at(cells[0]) && free.at(cells[1]);
}

// Keeps a search of one level inside a cluster of the level above.
class InsideGuide : public PlainGuide {
 public:
  InsideGuide(const Level& level, const Level& upper, int upper_cluster)
      : across_(level.across),
        first_(level.cluster_at(upper.corner_of(upper_cluster))),
        width_(std::min(kGrouping, across_ - first_ % across_)) {}

  [[nodiscard]] bool may_cross(int cluster) const {
    for (int row = 0; row < kGrouping; ++row) {
      if (static_cast<unsigned>(cluster - first_ - row * across_) < width_) return true;
    }
    return false;
  }

 private:
  int across_;
  int first_;
  unsigned width_;
};

// The edges across one cluster. One is left out where another between the same transitions is as
// cheap, has as much clearance and needs no more terrains (strong dominance).
EdgeTable edges_over_cells(const Level& base, int cluster, kernels::Window window,
                           std::span<const Member> members, ClusterScratch& scratch);

std::pair<EdgeTable, Unfolding> edges_over_level(const Level& level, const Level& lower,
                                                 int cluster, std::span<const Member> members,
                                                 ClusterScratch& scratch);

// Finds abstract paths, and leaves the hierarchy as it is. One thread may use it at a time.
class HierarchySearch {
 public:
  // Both ends must be free. Returns the segments to refine, or nothing.
  std::vector<kernels::PathSegment> find(const Hierarchy& hierarchy, const Member& member,
                                         CellQuery query, Effort& effort);

 private:
  // One end of a query, as it is joined to each level in turn.
  struct Climb {
    Cell cell;
    std::vector<GoalEntry> base_entries;
    std::vector<GoalEntry> entries;  // to the level that it has reached
    std::array<GraphSearch, kMostLevels> searches;
  };

  [[nodiscard]] std::optional<kernels::PathSegment> direct_way(CellQuery query, Effort& effort);
  void climb(Climb& end, Cell cell, int top, Effort& effort);
  int meet(int top, float most_cost, Effort& effort);
  void descend(const Climb& end, int level, int transition);
  void unfold(int level, int from, int cluster, int to);
  [[nodiscard]] std::vector<kernels::PathSegment> list_segments() const;

  const Hierarchy* hierarchy_ = nullptr;
  Member member_{};
  std::optional<ClusterScratch> scratch_;
  Climb start_{};
  Climb goal_{};
  std::vector<std::int32_t> route_;  // of the first level's transitions
};

}  // namespace footfall::engine::paths
