#pragma once

#include <optional>
#include <span>

#include "engine/planners/mesh/mesh_planner.hpp"

// Graphs of points that see each other. They miss the ways that their points do not cover. Points
// at which the body has no room are left out.
namespace footfall::engine::roadmaps {

bool has_room_for_waypoint(const mesh::Mesh& mesh, double radius, Point place);

mesh::PlannerPointer make_placed_waypoints(const mesh::Mesh& mesh, double radius,
                                           std::span<const Point> places);

// In the middle of each triangle and each edge, and to either side of tight gaps.
mesh::PlannerPointer make_mesh_waypoints(const mesh::Mesh& mesh, double radius);

// By default the spacing gives a few points for each triangle. On a map they are centres of cells.
// Throws InputError for a spacing that gives too many.
mesh::PlannerPointer make_grid_waypoints(const mesh::Mesh& mesh, double radius,
                                         std::optional<double> spacing, bool is_map);

}  // namespace footfall::engine::roadmaps
