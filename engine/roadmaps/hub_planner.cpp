#include "engine/roadmaps/hub_planner.hpp"

#include "engine/mesh/shortest.hpp"

namespace footfall::engine::roadmaps {

mesh::PlannerPointer make_hub_planner(const mesh::Mesh& mesh, double radius) {
  return mesh::make_navmesh(mesh, radius);
}

}  // namespace footfall::engine::roadmaps
