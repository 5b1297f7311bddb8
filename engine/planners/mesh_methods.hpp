#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/path_finder.hpp"
#include "engine/planners/planner_options.hpp"
#include "engine/planners/waypoint_choice.hpp"

namespace footfall::engine::paths {

// What a planner on a mesh is made from. All of it outlives the planner.
struct MeshRecipe {
  const mesh::Mesh& mesh;
  const Area& area;  // of the mesh
  double radius;
  const Scene* scene;  // as in PlanGround
  int floor;
  const WaypointChoice& waypoints;
};

mesh::PlannerPointer make_mesh_planner(MeshMethod method, const MeshRecipe& recipe);

}  // namespace footfall::engine::paths
