#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::mesh {

// HNA* (Pelechano and Fuentes, 2016): METIS nests the triangles in parts, and the search runs
// between their portals. The ends join it by tables, where the original searches their parts.
PlannerPointer make_hna(const Mesh& mesh, double radius);

}  // namespace footfall::engine::mesh
