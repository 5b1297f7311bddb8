#include <fmt/core.h>

#include "engine/base/csv_writer.hpp"
#include "engine/planners/mesh_finder.hpp"
#include "engine/planners/path_finder.hpp"
#include "engine/planners/regions/line_graph.hpp"
#include "engine/planners/regions/region_planner.hpp"

namespace footfall::engine::paths {
namespace {

MeshFinder& finder_by_regions(PathFinder& finder, const PathAgent& agent) {
  require_regions(finder);
  require_valid(agent);
  return static_cast<MeshFinder&>(finder);
}

const regions::RegionPlanner& region_planner_of(const MeshFinder::Body& body) {
  return dynamic_cast<const regions::RegionPlanner&>(*body.planner);
}

}  // namespace

void require_regions(const PathFinder& finder) {
  const auto* on_mesh = dynamic_cast<const MeshFinder*>(&finder);
  if (on_mesh != nullptr && on_mesh->method() == MeshMethod::kRegions) return;
  throw InputError("only the planner \"regions\" has estimates and statistics. Choose that one.");
}

PathEstimate estimate_path(PathFinder& finder, const PathQuery& query, const PathAgent& agent) {
  MeshFinder& on_mesh = finder_by_regions(finder, agent);
  const MeshFinder::Body& body = on_mesh.body_for(agent);
  const mesh::Trip trip = on_mesh.trip_of(query, agent);
  if (trip.start_triangle == kNone || trip.goal_triangle == kNone ||
      body.islands[trip.start_triangle] != body.islands[trip.goal_triangle]) {
    return {};
  }
  if (body.mesh.is_clear(trip.start, trip.start_triangle, trip.goal, body.radius)) {
    return {true, length(trip.goal - trip.start), 0};
  }
  const regions::Statistics expected = region_planner_of(body).estimate(trip);
  return {true, expected.mean, expected.deviation()};
}

std::string region_statistics(PathFinder& finder, const PathAgent& agent) {
  MeshFinder& on_mesh = finder_by_regions(finder, agent);
  const PlanGround& ground = on_mesh.ground();
  std::vector<CsvText> names;
  if (ground.scene) {
    for (const Zone& region : ground.scene->regions) {
      if (region.floor == ground.floor) names.emplace_back(region.name);
    }
  }
  if (names.empty()) {
    throw InputError(
        "statistics are of the regions drawn on a floor, and there are none. Give a scene with a "
        "[[region]] on it.");
  }
  const auto name = [&](int area) { return area == kNone ? "" : names[area].field(); };
  std::string text = "region,from,to,mean,deviation,minimum,maximum\n";
  for (const auto& [area, from, to, way] :
       regions::cross_borders(region_planner_of(on_mesh.body_for(agent)).graph())) {
    text += fmt::format("{},{},{},{:.3f},{:.3f},{:.3f},{:.3f}\n", name(area), name(from), name(to),
                        way.mean, way.deviation(), way.least, way.most);
  }
  return text;
}

}  // namespace footfall::engine::paths
