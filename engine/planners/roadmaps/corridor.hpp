#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::roadmaps {

// The corridor map (Geraerts and Overmars, 2007): A* along the medial axis. It gives the corridor's
// channel, and its discs to whoever asks for them.
mesh::PlannerPointer make_corridor(const mesh::Mesh& mesh, const Area& area, double radius);

}  // namespace footfall::engine::roadmaps
