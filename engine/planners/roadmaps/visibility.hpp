#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::roadmaps {

// A* over the tangents between discs of the radius round the corners. Its paths are the shortest.
mesh::PlannerPointer make_visibility(const mesh::Mesh& mesh, double radius);

}  // namespace footfall::engine::roadmaps
