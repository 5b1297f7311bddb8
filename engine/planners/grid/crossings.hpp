#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/planners/grid/cluster_scratch.hpp"
#include "engine/planners/grid/hierarchy.hpp"

namespace footfall::engine::paths {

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

}  // namespace footfall::engine::paths
