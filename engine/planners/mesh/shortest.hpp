#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"

// Searches over triangles that need nothing but the mesh. Each takes any trip whose ends lie in
// their triangles, gives a channel, and returns whether there is one.
namespace footfall::engine::mesh {

// The channel of a point's shortest path through edges that the radius fits. With a radius, each
// turn counts for its arc as well.
bool find_shortest(const Mesh& mesh, double radius, const Trip& trip, Way& way);

// The same if that is below a limit, which makes it quicker. If not, the channel stays as it is.
bool find_shorter(const Mesh& mesh, double radius, const Trip& trip, double limit, Way& way);

// A* from the middle of one edge to the middle of the next, which is quick and makes detours.
bool find_by_middles(const Mesh& mesh, double radius, const Trip& trip, Way& way);

// The planner that calls find_shortest.
PlannerPointer make_navmesh(const Mesh& mesh, double radius);

}  // namespace footfall::engine::mesh
