#pragma once

#include <array>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::roadmaps {

// The points of the ground that have two nearest walls, as straight links.
struct Skeleton {
  std::vector<Point> points;
  std::vector<std::array<std::int32_t, 2>> links;
  std::vector<Segment> tips;  // the links that end in a nook, and so lead nowhere
};

// From the Voronoi diagram of the walls. That takes whole numbers, so it is right to about a
// hundred-millionth of the plan's size, and lacks any gap that is narrower.
Skeleton skeleton_of(const mesh::Mesh& mesh, const Area& area);

}  // namespace footfall::engine::roadmaps
