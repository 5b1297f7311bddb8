#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::mesh {

// The next three need nothing but the mesh. Each takes any trip whose ends lie in their triangles,
// gives a channel, and returns whether there is one.

// The channel of a point's shortest path through edges that the radius fits. With a radius, each
// turn counts for its arc as well.
bool find_shortest(const Mesh& mesh, double radius, const Trip& trip, Way& way);

// The same if that is below a limit, which makes it quicker. If not, the channel stays as it is.
bool find_shorter(const Mesh& mesh, double radius, const Trip& trip, double limit, Way& way);

// A* from the middle of one edge to the middle of the next, which is quick and makes detours.
bool find_by_middles(const Mesh& mesh, double radius, const Trip& trip, Way& way);

// The planner that calls find_shortest.
PlannerPointer make_navmesh(const Mesh& mesh, double radius);

// TRA* (Demyen and Buro, 2006). Dead ends and corridors collapse, and only the triangles at which a
// path has a choice are searched. One reduction serves every radius.
PlannerPointer make_tra(const Mesh& mesh, double radius);

// HNA* (Pelechano and Fuentes, 2016): METIS nests the triangles in parts, and the search runs
// between their portals. The ends join it by tables, where the original searches their parts.
PlannerPointer make_hna(const Mesh& mesh, double radius);

}  // namespace footfall::engine::mesh
