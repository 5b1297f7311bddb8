#pragma once

#include <span>
#include <utility>

#include "engine/planners/grid/cluster_scratch.hpp"
#include "engine/planners/grid/hierarchy.hpp"

// The edges across one cluster. One is left out where another between the same transitions is as
// cheap, has as much clearance and needs no more terrains, which is strong dominance.
namespace footfall::engine::paths {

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

EdgeTable edges_over_cells(const Level& base, int cluster, kernels::Window window,
                           std::span<const Member> members, ClusterScratch& scratch);

std::pair<EdgeTable, Unfolding> edges_over_level(const Level& level, const Level& lower,
                                                 int cluster, std::span<const Member> members,
                                                 ClusterScratch& scratch);

}  // namespace footfall::engine::paths
