// Builds meshes and planners on demand, and answers queries and estimates with them.
#include "engine/planners/mesh_finder.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <utility>

#include "engine/base/csv.hpp"
#include "engine/planners/algorithms.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/regions/line_graph.hpp"
#include "engine/planners/regions/region_planner.hpp"
#include "engine/planners/roadmaps/roadmaps.hpp"

namespace footfall::engine::paths {
namespace {

// A map with more corners would keep its first query waiting for over five seconds.
constexpr std::int64_t kMostCornersUnasked = 250'000;
constexpr std::size_t kQueriesPerTask = 8;

template <typename Visit>
void for_each_query(std::size_t count, const Visit& visit) {
  const auto visit_all = [&](const tbb::blocked_range<std::size_t>& part) {
    for (std::size_t index = part.begin(); index < part.end(); ++index) visit(index);
  };
  const tbb::blocked_range<std::size_t> all(0, count, kQueriesPerTask);
  count == 1 ? visit_all(all) : tbb::parallel_for(all, visit_all);
}

// Fills in the triangles of the trip.
bool find_way(const MeshFinder::Body& body, mesh::Trip& trip, mesh::Way& way) {
  way.channel.clear();
  way.points.clear();
  way.expanded = 0;
  trip.start_triangle = body.mesh.locate(trip.start, body.radius);
  trip.goal_triangle = body.mesh.locate(trip.goal, body.radius);
  if (!body.joins(trip)) return false;
  if (!body.mesh.is_clear(trip.start, trip.start_triangle, trip.goal, body.radius)) {
    return body.planner->find(trip, way);
  }
  way.points.push_back(trip.start);
  if (trip.goal != trip.start) way.points.push_back(trip.goal);
  return true;
}

MeshFinder& finder_by_regions(PathFinder& finder, const PathAgent& agent) {
  require_regions(finder);
  require_valid(agent);
  return static_cast<MeshFinder&>(finder);
}

const regions::RegionPlanner& region_planner_of(const MeshFinder::Body& body) {
  return dynamic_cast<const regions::RegionPlanner&>(*body.planner);
}

}  // namespace

MeshFinder::MeshFinder(PlanGround ground, const PlannerOptions& options, BackendPointer backend)
    : ground_(std::move(ground)),
      options_(options),
      on_warning_(std::exchange(options_.on_warning, {})),
      method_(mesh_method_of(options, true).value_or(MeshMethod::kAuto)),
      waypoints_(options),
      backend_(std::move(backend)) {}

MeshFinder::MeshFinder(CellMap map, const PlannerOptions& options, BackendPointer backend)
    : MeshFinder({{{0, 0}, {1.0 * map.width(), 1.0 * map.height()}},
                  [this](auto terrains) {
                    return trace_outline(map_->cells_of(terrains_named(terrains)), 1);
                  },
                  nullptr},
                 options, std::move(backend)) {
  map_ = std::move(map);
}

MeshFinder::Layer& MeshFinder::layer_for(const PathAgent& agent) const {
  return layers_[agent.terrains];
}

// A size is that of a square of cells, which only they can answer for exactly.
bool MeshFinder::takes_cells(const PathAgent& agent) const {
  if (method_ != MeshMethod::kAuto) return false;
  if (agent.size) return true;
  if (!map_) return false;
  std::optional<bool>& is_too_intricate = layer_for(agent).is_too_intricate;
  if (!is_too_intricate) {
    const Grid cells = map_->cells_of(terrains_named(agent.terrains));
    is_too_intricate = measure_outline(cells, 1).vertices > kMostCornersUnasked;
    if (*is_too_intricate && on_warning_) {
      on_warning_(
          fmt::format("the map has over {} corners, so auto keeps to its cells, as jps does. "
                      "For many queries, hna repays its preparation.",
                      kMostCornersUnasked));
    }
  }
  return *is_too_intricate;
}

bool MeshFinder::moves_by_cells(const PathAgent& agent) const {
  return map_ && !options_.smooth && takes_cells(agent);
}

PathFinder& MeshFinder::cell_finder() {
  if (cell_finder_) return *cell_finder_;
  if (map_) {
    cell_finder_ = grid_finder_for(*map_, options_, backend_);
  } else {
    PlannerOptions options = options_;
    options.on_warning = on_warning_;
    cell_finder_ = grid_finder_for(ground_, options, backend_);
    cell_finder_->set_obstacles(obstacles_);
  }
  return *cell_finder_;
}

void MeshFinder::forget_surfaces() {
  has_changed_ = true;
  for (auto& [terrains, layer] : layers_) {
    layer.surface.reset();
    layer.is_too_intricate.reset();
  }
}

void MeshFinder::edit(std::span<const CellEdit> edits) {
  if (!map_) return PathFinder::edit(edits);
  for (const auto& [cell, terrain] : edits) map_->set_terrain(cell, terrain);
  if (cell_finder_) cell_finder_->edit(edits);
  forget_surfaces();
}

void MeshFinder::set_obstacles(const Area& obstacles) {
  if (map_) PathFinder::set_obstacles(obstacles);
  obstacles_ = obstacles;
  if (cell_finder_) cell_finder_->set_obstacles(obstacles);
  forget_surfaces();
}

MeshFinder::Surface& MeshFinder::surface_for(const PathAgent& agent) {
  Layer& layer = layer_for(agent);
  if (layer.surface) return *layer.surface;
  Area area = ground_.less(obstacles_, agent.terrains);
  // Should a change fail half way, the next one starts afresh.
  std::optional<mesh::Triangulation> all = std::exchange(layer.triangulation, {});
  if (all) {
    all->change_to(area);
  } else {
    all.emplace(area, ground_.extent);
  }
  Surface& surface = layer.surface.emplace(std::move(area), all->ground(), backend_);
  if (has_changed_) layer.triangulation = std::move(all);
  return surface;
}

mesh::PlannerPointer MeshFinder::make_planner(const Surface& surface, double radius) const {
  switch (method_) {
    case MeshMethod::kNavmesh:
      return mesh::make_navmesh(surface.mesh, radius);
    case MeshMethod::kTra:
      return mesh::make_tra(surface.mesh, radius);
    case MeshMethod::kHna:
      return mesh::make_hna(surface.mesh, radius);
    case MeshMethod::kRegions:
      return std::make_unique<regions::RegionPlanner>(
          surface.mesh, radius, regions::drawn_on(ground_.scene.get(), ground_.floor));
    case MeshMethod::kVisibility:
      return roadmaps::make_visibility(surface.mesh, radius);
    case MeshMethod::kWaypoints:
      return waypoints_.make_planner(surface.mesh, radius, ground_.scene == nullptr);
    case MeshMethod::kCorridor:
      return roadmaps::make_corridor(surface.mesh, surface.area, radius);
    case MeshMethod::kAuto:
      break;
  }
  return roadmaps::make_hub_planner(surface.mesh, radius);
}

MeshFinder::Body& MeshFinder::body_on(Surface& surface, const PathAgent& agent) {
  double radius = agent.radius.value_or(0);
  if (agent.size) {
    radius = map_ ? *agent.size / 2.0
                  : (*agent.size - 1) * options_.cell.value_or(usual_cell(ground_.extent)) / 2;
  }
  if (const auto known = surface.bodies.find(radius); known != surface.bodies.end()) {
    return known->second;
  }
  mesh::PlannerPointer planner;
  if (!surface.bodies.empty()) planner = surface.bodies.begin()->second.planner->for_radius(radius);
  if (!planner) planner = make_planner(surface, radius);
  Body body{surface.mesh, radius, surface.mesh.islands(radius), std::move(planner), nullptr};
  return surface.bodies.emplace(radius, std::move(body)).first->second;
}

// On a map, a square is named by its cell of the least x and y.
double MeshFinder::shift_of(const PathAgent& agent) const {
  return map_ ? (agent.size.value_or(1) - 1) / 2.0 : 0;
}

mesh::Trip MeshFinder::trip_of(const PathQuery& query, const PathAgent& agent) {
  const Body& body = body_for(agent);
  const Point start = place_of(query.start, shift_of(agent));
  const Point goal = place_of(query.goal, shift_of(agent));
  return {start, goal, body.mesh.locate(start, body.radius), body.mesh.locate(goal, body.radius)};
}

Point MeshFinder::place_of(PathPoint end, double shift) const {
  if (!map_) return {end.x, end.y};
  return {std::floor(end.x) + 0.5 + shift, std::floor(end.y) + 0.5 + shift};
}

void MeshFinder::answer(std::span<const PathQuery> queries, const Body& body, double shift,
                        mesh::ChannelBatch& batch, std::span<Path> paths) {
  for_each_query(queries.size(), [&](std::size_t index) {
    PendingQuery& pending = pending_[index];
    paths[index].micros = micros_for([&] {
      pending.trip = {place_of(queries[index].start, shift), place_of(queries[index].goal, shift)};
      pending.is_found = find_way(body, pending.trip, pending.way);
      if (pending.is_found && !pending.way.points.empty()) {
        write_line(pending.way.points, shift, paths[index]);
      }
    });
    paths[index].expanded = pending.way.expanded;
  });

  batch.clear();
  std::size_t jobs = 0;
  const double micros = micros_for([&] {
    for (PendingQuery& pending : std::span(pending_).first(queries.size())) {
      pending.job = kNone;
      if (!pending.is_found || !pending.way.points.empty()) continue;
      pending.job = batch.add(pending.trip.start, pending.way.channel, pending.trip.goal);
      ++jobs;
    }
    if (jobs == 0) return;
    batch.run(body.radius);
    for_each_query(queries.size(), [&](std::size_t index) {
      const int job = pending_[index].job;
      if (job != kNone) write_line(batch.line_of(job), shift, paths[index]);
    });
  });
  const auto threads = std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                                             1 + jobs / (2 * kQueriesPerTask));
  for (std::size_t index = 0; index < queries.size(); ++index) {
    if (pending_[index].job == kNone) continue;
    paths[index].micros += micros * static_cast<double>(threads) / static_cast<double>(jobs);
  }
}

std::vector<Path> MeshFinder::find(std::span<const PathQuery> queries, const PathAgent& agent,
                                   Explanation* explanation) {
  require_valid(agent);
  if (takes_cells(agent)) return cell_finder().find(queries, agent, explanation);
  Surface& surface = surface_for(agent);
  Body& body = body_on(surface, agent);
  const double shift = shift_of(agent);
  const std::size_t step = surface.batch.best_size();
  pending_.resize(std::max(pending_.size(), std::clamp<std::size_t>(queries.size(), 1, step)));
  pending_.front().way.trace = explanation != nullptr ? &explanation->expanded : nullptr;
  pending_.front().way.discs = explanation != nullptr ? &explanation->discs : nullptr;
  std::vector<Path> paths(queries.size());
  for (std::size_t first = 0; first < queries.size(); first += step) {
    const std::size_t count = std::min(step, queries.size() - first);
    answer(queries.subspan(first, count), body, shift, surface.batch,
           std::span(paths).subspan(first, count));
  }
  if (explanation != nullptr) {
    if (!body.sketch) {
      auto sketch = std::make_shared<mesh::Sketch>();
      body.planner->sketch(*sketch);
      body.sketch = std::move(sketch);
    }
    explanation->sketch = body.sketch;
    for (const int edge : pending_.front().way.channel) {
      explanation->channel.push_back(surface.mesh.segment(edge));
    }
  }
  return paths;
}

void require_regions(const PathFinder& finder) {
  const auto* on_mesh = dynamic_cast<const MeshFinder*>(&finder);
  if (on_mesh != nullptr && on_mesh->method() == MeshMethod::kRegions) return;
  throw InputError("only the planner \"regions\" has estimates and statistics. Choose that one.");
}

PathEstimate estimate_path(PathFinder& finder, const PathQuery& query, const PathAgent& agent) {
  MeshFinder& on_mesh = finder_by_regions(finder, agent);
  const MeshFinder::Body& body = on_mesh.body_for(agent);
  const mesh::Trip trip = on_mesh.trip_of(query, agent);
  if (!body.joins(trip)) return {};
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
