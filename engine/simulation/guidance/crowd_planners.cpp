// Builds each crowd's planner for each floor, and asks it for paths.
#include "engine/simulation/guidance/crowd_planners.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "engine/base/words.hpp"
#include "engine/planners/mesh_finder.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine {
namespace {

std::vector<std::string> terrains_of(const Scene& scene, const Crowd& crowd) {
  std::vector<std::string> allowed;
  if (crowd.forbidden_terrains == 0) return allowed;
  if (std::ranges::count(scene.terrain_kinds, "ground") == 0) allowed.emplace_back("ground");
  for (std::size_t kind = 0; kind < scene.terrain_kinds.size(); ++kind) {
    if (((crowd.forbidden_terrains >> kind) & 1) == 0) allowed.push_back(scene.terrain_kinds[kind]);
  }
  return allowed;
}

// No planner knows which way they planned path. Routing takes people through them, as it does up a
// stair.
Scene with_one_way_doors_shut(Scene scene) {
  for (Door& door : scene.doors) {
    if (door.one_way != 0) door.is_open = door.queues_when_shut = false;
  }
  return scene;
}

FoundPath corridor_between(const paths::MeshFinder::Body& body, Point start, Point goal) {
  const mesh::Trip trip{start, goal, body.mesh.locate(start, body.radius),
                        body.mesh.locate(goal, body.radius)};
  if (trip.start_triangle == kernels::kNone || trip.goal_triangle == kernels::kNone ||
      body.islands[trip.start_triangle] != body.islands[trip.goal_triangle]) {
    return {};
  }
  FoundPath found_path{{start, goal}, {}};
  if (body.mesh.is_clear(start, trip.start_triangle, goal, body.radius)) return found_path;
  mesh::Way way;
  way.discs = &found_path.discs;
  return body.planner->find(trip, way) && !found_path.discs.empty() ? found_path : FoundPath();
}

}  // namespace

CrowdPlanners::CrowdPlanners(const Scene& scene, std::vector<std::string>& warnings) {
  const Scene shut = with_one_way_doors_shut(scene);
  // The paths are the same on any back end, and the searches run on the host in any case.
  const paths::BackendPointer backend = kernels::make_cpu_backend();
  crowds_.reserve(scene.crowds.size());
  for (const Crowd& crowd : scene.crowds) {
    crowds_.push_back({crowd.planner, terrains_of(scene, crowd)});
    for (int floor = 0; floor < std::ssize(scene.floors) && !crowd.planner.empty(); ++floor) {
      if (scene.floors[floor].flight || finders_.contains({crowd.planner, floor})) continue;
      PlannerOptions options;
      options.planner = crowd.planner;
      options.smooth = true;
      options.floor = scene.floors[floor].name;
      options.on_warning = [this](std::string_view) { has_coarse_cells_ = true; };
      finders_[{crowd.planner, floor}] = paths::finder_for(shut, options, backend);
      if (!std::exchange(has_coarse_cells_, false)) continue;
      warnings.push_back(fmt::format(
          "{}: floor {} is so large that the cells of {} may shut its doors; choose a planner on a "
          "mesh, such as auto",
          crowd.place, in_quotes(scene.floors[floor].name), crowd.planner));
    }
  }
}

std::vector<FoundPath> CrowdPlanners::find(int crowd, int floor, double radius,
                                           std::span<const PathQuery> trips) const {
  const auto& [planner, terrains] = crowds_[crowd];
  paths::PathFinder& finder = *finders_.at({planner, floor});
  auto* corridors = planner == "corridor" ? dynamic_cast<paths::MeshFinder*>(&finder) : nullptr;
  const PathAgent agent{{}, radius, terrains};
  std::vector<FoundPath> found_paths(trips.size());
  const std::lock_guard lock(turn_);
  // A thread that waits here must not take up another run, which could ask for the lock.
  tbb::this_task_arena::isolate([&] {
    if (corridors != nullptr) {
      const paths::MeshFinder::Body& body = corridors->body_for(agent);
      tbb::parallel_for(std::size_t{0}, trips.size(), [&](std::size_t index) {
        const auto [start, goal] = trips[index];
        found_paths[index] = corridor_between(body, {start.x, start.y}, {goal.x, goal.y});
      });
      return;
    }
    const std::vector<Path> paths = finder.find(trips, agent, nullptr);
    for (std::size_t index = 0; index < trips.size(); ++index) {
      for (const auto [x, y] : paths[index].points) found_paths[index].line.push_back({x, y});
    }
  });
  return found_paths;
}

}  // namespace footfall::engine
