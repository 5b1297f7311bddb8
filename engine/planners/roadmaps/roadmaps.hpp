// The planners that search a graph of their own over the mesh.
#pragma once

#include <optional>
#include <span>

#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::roadmaps {

using kernels::kNone;

// Looks a path up in hub labels over the corners in sight of each other, and pulls it taut. Where
// the labels would be too large, it is HNA* instead.
mesh::PlannerPointer make_hub_planner(const mesh::Mesh& mesh, double radius);

// A* over the tangents between discs of the radius round the corners. Its paths are the shortest.
mesh::PlannerPointer make_visibility(const mesh::Mesh& mesh, double radius);

// The corridor map (Geraerts and Overmars, 2007): A* along the medial axis. It gives the corridor's
// channel, and its discs to whoever asks for them.
mesh::PlannerPointer make_corridor(const mesh::Mesh& mesh, const Area& area, double radius);

// The triangle of a place; kNone if the body has no room for a waypoint there.
int locate_waypoint(const mesh::Mesh& mesh, double radius, Point place);

// The next three search graphs of points that see each other, and miss the ways that those do not
// cover. Points at which the body has no room are left out.
mesh::PlannerPointer make_placed_waypoints(const mesh::Mesh& mesh, double radius,
                                           std::span<const Point> places);

// In the middle of each triangle and each edge, and to either side of tight gaps.
mesh::PlannerPointer make_mesh_waypoints(const mesh::Mesh& mesh, double radius);

// By default the spacing gives a few points for each triangle. On a map they are centres of cells.
// Throws InputError for a spacing that gives too many.
mesh::PlannerPointer make_grid_waypoints(const mesh::Mesh& mesh, double radius,
                                         std::optional<double> spacing, bool is_map);

}  // namespace footfall::engine::roadmaps
