#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::mesh {

// TRA* (Demyen and Buro, 2006). Dead ends and corridors collapse, and only the triangles at which a
// path has a choice are searched. One reduction serves every radius.
PlannerPointer make_tra(const Mesh& mesh, double radius);

}  // namespace footfall::engine::mesh
