#include "engine/planners/mesh_methods.hpp"

#include "engine/planners/mesh/portal_search.hpp"
#include "engine/planners/mesh/reduction.hpp"
#include "engine/planners/mesh/shortest.hpp"
#include "engine/planners/regions/region_planner.hpp"
#include "engine/planners/roadmaps/corridor.hpp"
#include "engine/planners/roadmaps/hub_planner.hpp"
#include "engine/planners/roadmaps/visibility.hpp"

namespace footfall::engine::paths {

mesh::PlannerPointer make_mesh_planner(MeshMethod method, const MeshRecipe& recipe) {
  switch (method) {
    case MeshMethod::kNavmesh:
      return mesh::make_navmesh(recipe.mesh, recipe.radius);
    case MeshMethod::kTra:
      return mesh::make_tra(recipe.mesh, recipe.radius);
    case MeshMethod::kHna:
      return mesh::make_hna(recipe.mesh, recipe.radius);
    case MeshMethod::kRegions:
      return std::make_unique<regions::RegionPlanner>(
          recipe.mesh, recipe.radius, regions::drawn_on(recipe.scene, recipe.floor));
    case MeshMethod::kVisibility:
      return roadmaps::make_visibility(recipe.mesh, recipe.radius);
    case MeshMethod::kWaypoints:
      return recipe.waypoints.make_planner(recipe.mesh, recipe.radius, recipe.scene == nullptr);
    case MeshMethod::kCorridor:
      return roadmaps::make_corridor(recipe.mesh, recipe.area, recipe.radius);
    case MeshMethod::kAuto:
      break;
  }
  return roadmaps::make_hub_planner(recipe.mesh, recipe.radius);
}

}  // namespace footfall::engine::paths
