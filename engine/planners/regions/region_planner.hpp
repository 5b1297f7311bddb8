// The planner "regions": hierarchical graphs with localized tessellation (Pirsch, 2021).
#pragma once

#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/regions/line_graph.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine::regions {

// The areas of a floor's [[region]] entries, in the scene's order. A map has no scene.
std::vector<Area> drawn_on(const Scene* scene, int floor);

class RegionPlanner final : public mesh::MeshPlanner {
 public:
  RegionPlanner(const mesh::Mesh& mesh, double radius, std::span<const Area> drawn)
      : mesh_(mesh), graph_(divide(mesh, radius, drawn)) {}

  bool find(const mesh::Trip& trip, mesh::Way& way) const override;
  void sketch(mesh::Sketch& sketch) const override;

  // The length of a trip, with no path worked out.
  [[nodiscard]] Statistics estimate(const mesh::Trip& trip) const;

  [[nodiscard]] const LineGraph& graph() const { return graph_; }

 private:
  std::optional<Route> route_of(const mesh::Trip& trip, mesh::Way& way) const;
  bool refine(const mesh::Trip& trip, const Route& route, mesh::Channel& channel) const;

  const mesh::Mesh& mesh_;
  LineGraph graph_;
};

}  // namespace footfall::engine::regions
