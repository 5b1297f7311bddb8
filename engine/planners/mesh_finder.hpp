// The path finder on triangles: a mesh for each set of terrains, and a planner for each radius.
#pragma once

#include <map>
#include <optional>

#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/triangulation.hpp"
#include "engine/planners/path_finder.hpp"
#include "engine/planners/planner_options.hpp"

namespace footfall::engine::paths {

class MeshFinder final : public PathFinder {
 public:
  // The options must name a method on a mesh.
  MeshFinder(PlanGround ground, const PlannerOptions& options, BackendPointer backend);
  MeshFinder(CellMap map, const PlannerOptions& options, BackendPointer backend);

  std::vector<Path> find(std::span<const PathQuery> queries, const PathAgent& agent,
                         Explanation* explanation) override;
  void edit(std::span<const CellEdit> edits) override;
  void set_obstacles(const Area& obstacles) override;
  [[nodiscard]] const CellMap* map() const override { return map_ ? &*map_ : nullptr; }
  [[nodiscard]] bool moves_by_cells(const PathAgent& agent) const override;

  // What bodies of one radius need.
  struct Body {
    const mesh::Mesh& mesh;
    double radius;  // m
    std::vector<std::int32_t> islands;
    mesh::PlannerPointer planner;
    std::shared_ptr<const mesh::Sketch> sketch;

    [[nodiscard]] bool joins(const mesh::Trip& trip) const {
      return trip.start_triangle != kNone && trip.goal_triangle != kNone &&
             islands[trip.start_triangle] == islands[trip.goal_triangle];
    }
  };
  // It lasts until the ground changes.
  const Body& body_for(const PathAgent& agent) { return body_on(surface_for(agent), agent); }
  // An end at which the body does not fit has no triangle.
  mesh::Trip trip_of(const PathQuery& query, const PathAgent& agent);
  [[nodiscard]] const PlanGround& ground() const { return ground_; }
  [[nodiscard]] MeshMethod method() const { return method_; }

 private:
  // What is built from one state of the ground.
  struct Surface {
    Surface(Area drawn, mesh::HalfEdges triangles, BackendPointer backend)
        : area(std::move(drawn)), mesh(std::move(triangles)), batch(mesh, std::move(backend)) {}

    Area area;
    mesh::Mesh mesh;
    mesh::ChannelBatch batch;
    std::map<double, Body> bodies;
  };
  struct Layer {
    std::optional<mesh::Triangulation> triangulation;  // kept once the ground has changed
    std::optional<Surface> surface;
    std::optional<bool> is_too_intricate;
  };

  Layer& layer_for(const PathAgent& agent) const;
  [[nodiscard]] bool takes_cells(const PathAgent& agent) const;
  PathFinder& cell_finder();
  Surface& surface_for(const PathAgent& agent);
  [[nodiscard]] mesh::PlannerPointer make_planner(const Surface& surface, double radius) const;
  Body& body_on(Surface& surface, const PathAgent& agent);
  void forget_surfaces();

  [[nodiscard]] double shift_of(const PathAgent& agent) const;
  [[nodiscard]] Point place_of(PathPoint end, double shift) const;
  void answer(std::span<const PathQuery> queries, const Body& body, double shift,
              mesh::ChannelBatch& batch, std::span<Path> paths);

  std::optional<CellMap> map_;
  PlanGround ground_;
  Area obstacles_;
  bool has_changed_ = false;
  PlannerOptions options_;
  std::function<void(std::string_view)> on_warning_;
  MeshMethod method_;
  WaypointChoice waypoints_;
  BackendPointer backend_;
  mutable std::map<std::vector<std::string>, Layer> layers_;
  std::unique_ptr<PathFinder> cell_finder_;

  // One query of a batch. These are reused, so that their vectors are not allocated again.
  struct PendingQuery {
    mesh::Trip trip;
    mesh::Way way;
    bool is_found = false;
    int job = kNone;
  };
  std::vector<PendingQuery> pending_;
};

}  // namespace footfall::engine::paths
