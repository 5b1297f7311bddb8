#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::roadmaps {

// Looks a path up in hub labels over the corners in sight of each other, and pulls it taut. Where
// the labels would be too large, it is HNA* instead.
mesh::PlannerPointer make_hub_planner(const mesh::Mesh& mesh, double radius);

}  // namespace footfall::engine::roadmaps
