// Finds and explains one path, building the planner again only when it must.

#include "engine/run/session/path_study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "engine/base/wall_time.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "footfall/error.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine {
namespace {

// A search cannot be stopped, and may keep a point for each open cell, so the grid's size is
// limited. The default cell size always keeps within both limits.
constexpr double kMostStudiedCells = 1 << 26;
constexpr double kMostStudiedOpenCells = 1 << 25;

PathQuery query_between(Point start, Point goal) { return {{start.x, start.y}, {goal.x, goal.y}}; }

PlannerOptions planner_options_for(const PathChoices& choices) {
  PlannerOptions options;
  options.planner = choices.planner;
  if (choices.lays_cells()) options.cell = choices.cell;
  if (!choices.method()) {
    if (choices.lays_cells()) options.waypoints = "grid";
    return options;
  }
  options.grid = paths::kTessellationNames[static_cast<std::size_t>(choices.grid)];
  options.smooth = choices.smooths;
  if (choices.method() == paths::Method::kHaa && choices.is_low_quality) options.quality = "low";
  return options;
}

void refuse_too_many_cells(const Area& ground, double cell) {
  const Box box = bounds(ground);
  const double cells = (box.high.x - box.low.x) * (box.high.y - box.low.y) / (cell * cell);
  if (cells <= kMostStudiedCells && square_metres(ground) <= kMostStudiedOpenCells * cell * cell)
    return;
  throw InputError(fmt::format(
      "This floor would have {:.0f} million cells, too many to show. Choose a larger cell.",
      cells / 1e6));
}

}  // namespace

std::optional<paths::Method> PathChoices::method() const {
  const auto index = std::ranges::find(paths::kMethodNames, planner) - paths::kMethodNames.begin();
  if (index == std::ssize(paths::kMethodNames)) return {};
  return static_cast<paths::Method>(index);
}

bool PathChoices::lays_cells() const {
  return method() || (planner == "waypoints" && has_waypoint_grid);
}

PathStudy::Ground PathStudy::ground_of(const PathQuestion& question) {
  const Scene& scene = *question.scene;
  Ground ground{less_shut_doors(scene, question.floor), {}, {}};
  for (const Zone& region : scene.regions) {
    if (region.floor == question.floor) ground.regions.push_back(region.area);
  }
  for (const Terrain& terrain : scene.terrains) {
    if (terrain.floor == question.floor &&
        question.choices.barred_kinds.contains(scene.terrain_kinds[terrain.kind])) {
      ground.barred.push_back(terrain.area);
    }
  }
  return ground;
}

PathAgent PathStudy::agent() const { return {{}, asked_.choices.radius, {"ground"}}; }

void PathStudy::prepare_finder() {
  const auto began = std::chrono::steady_clock::now();
  if (asked_.choices.cell && asked_.choices.method())
    refuse_too_many_cells(ground_.open, *asked_.choices.cell);
  // With one kind for all that is barred, since a replay may have more than a scene can.
  Scene scene;
  scene.floors.push_back({.name = "", .place = "", .walkable = ground_.open});
  scene.terrain_kinds = {"barred"};
  for (const Area& area : ground_.barred) scene.terrains.push_back({"", "", 0, 0, area});
  for (const Area& area : ground_.regions) scene.regions.push_back({"", 0, area});

  PlannerOptions options = planner_options_for(asked_.choices);
  warning_.clear();
  options.on_warning = [this](std::string_view warning) { warning_ = warning; };
  finder_ = paths::finder_for(scene, options, kernels::make_cpu_backend());
  // The first query builds the grid or the mesh.
  const PathQuery nowhere = query_between(asked_.start, asked_.start);
  finder_->find({&nowhere, 1}, agent(), nullptr);
  preparing_seconds_ = seconds_since(began);
}

std::string PathStudy::fault_of_end(std::string_view name, Point end) const {
  if (!contains(ground_.open, end)) {
    return fmt::format("The {} is not on the walkable ground of this floor.", name);
  }
  if (std::ranges::any_of(ground_.barred, [&](const Area& area) { return contains(area, end); })) {
    return fmt::format("The {} is on terrain that is not allowed.", name);
  }
  const PathQuery standing = query_between(end, end);
  if (finder_->find({&standing, 1}, agent(), nullptr).front().found) return {};
  return fmt::format("There is no room at the {} for this radius{}.", name,
                     asked_.choices.method() ? " and cell" : "");
}

std::string PathStudy::why_not_found() const {
  std::string fault = fault_of_end("start", asked_.start);
  if (fault.empty()) fault = fault_of_end("goal", asked_.goal);
  if (!fault.empty()) return fault;
  if (asked_.choices.planner == "waypoints") {
    return "No way between them over the waypoints is open and wide enough.";
  }
  return "No way between them on this floor is open and wide enough.";
}

PathAnswer PathStudy::search() {
  if (!finder_) prepare_finder();
  PathAnswer answer{finder_->explain(query_between(asked_.start, asked_.goal), agent()),
                    {},
                    warning_,
                    preparing_seconds_};
  if (!answer.path.found) answer.failure = why_not_found();
  return answer;
}

std::shared_ptr<const PathAnswer> PathStudy::answer(const PathQuestion& question) {
  if (answer_ && question == asked_) return answer_;
  const PathQuestion before = std::exchange(asked_, question);
  PathAnswer answer;
  try {
    if (question.choices != before.choices) finder_.reset();
    if (!finder_ || question.scene != before.scene || question.floor != before.floor) {
      Ground ground = ground_of(question);
      if (ground != ground_) finder_.reset();
      ground_ = std::move(ground);
    }
    if (finder_ && question.start == before.start && question.goal == before.goal) return answer_;
    answer_.reset();
    answer = search();
  } catch (const std::bad_alloc&) {
    finder_.reset();
    answer.failure = "There is not enough memory. Choose a larger cell.";
  } catch (const std::exception& error) {
    finder_.reset();
    answer.failure = error.what();
  }
  answer_ = std::make_shared<PathAnswer>(std::move(answer));
  return answer_;
}

}  // namespace footfall::engine
