// The public Planner, on top of the engine's PathFinder.

#include <fmt/core.h>

#include <map>

#include "engine/base/threads.hpp"
#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/path_finder.hpp"
#include "engine/run/driver.hpp"
#include "footfall/path.hpp"

namespace footfall {

struct Planner::Parts {
  template <typename Ground>
  Parts(Ground ground, const PlannerOptions& options)
      : threads(options.threads), finder(threads.run([&] {
          return engine::paths::finder_for(std::move(ground), options,
                                           engine::backend_for_paths(options.backend));
        })) {}

  void set_obstacles(std::map<int, engine::Area> changed) {
    std::vector<engine::Area> areas;
    areas.reserve(changed.size());
    for (const auto& [number, area] : changed) areas.push_back(area);
    threads.run([&] { finder->set_obstacles(engine::unite(areas)); });
    obstacles = std::move(changed);
  }

  engine::Threads threads;
  std::unique_ptr<engine::paths::PathFinder> finder;
  std::map<int, engine::Area> obstacles;
  int obstacles_added = 0;
};

Planner::Planner(const std::filesystem::path& file, const PlannerOptions& options)
    : parts_(std::make_unique<Parts>(file, options)) {}

Planner::Planner(int width, int height, std::string_view letters, const PlannerOptions& options)
    : parts_(std::make_unique<Parts>(engine::paths::map_of_letters(width, height, letters),
                                     options)) {}

Planner::~Planner() = default;
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;

Path Planner::find(const PathQuery& query, const PathAgent& agent) {
  return std::move(find_all({&query, 1}, agent).front());
}

std::vector<Path> Planner::find_all(std::span<const PathQuery> queries, const PathAgent& agent) {
  return parts_->threads.run([&] { return parts_->finder->find(queries, agent, nullptr); });
}

PathEstimate Planner::estimate(const PathQuery& query, const PathAgent& agent) {
  return parts_->threads.run(
      [&] { return engine::paths::estimate_path(*parts_->finder, query, agent); });
}

void Planner::change_cells(std::span<const CellChange> changes) {
  const engine::paths::CellMap* map = parts_->finder->map();
  std::vector<engine::paths::CellEdit> edits;
  edits.reserve(changes.size());
  for (const auto& [x, y, letter] : changes) {
    const std::optional<unsigned> terrain = engine::paths::terrain_of_letter(letter);
    if (!terrain) {
      throw InputError(fmt::format("cell ({}, {}) cannot become {}. Give one of . G S T W @ O.", x,
                                   y, engine::in_quotes({&letter, 1})));
    }
    if (map != nullptr && !map->holds({x, y})) {
      throw InputError(
          fmt::format("cell ({}, {}) is off the map. Give one from (0, 0) to ({}, {}).", x, y,
                      map->width() - 1, map->height() - 1));
    }
    edits.push_back({{x, y}, *terrain});
  }
  parts_->threads.run([&] { parts_->finder->edit(edits); });
}

int Planner::add_obstacle(std::span<const PathPoint> corners) {
  if (corners.size() < 3) {
    throw InputError(fmt::format("the obstacle has {} corners. Give at least 3.", corners.size()));
  }
  engine::Ring ring;
  ring.reserve(corners.size());
  for (const auto& [x, y] : corners) ring.push_back({x, y});
  auto changed = parts_->obstacles;
  try {
    // As text, it gets the checks of any other polygon.
    changed[parts_->obstacles_added + 1] = engine::read_area(engine::to_wkt(engine::Area{{ring}}));
  } catch (const engine::WktError& error) {
    throw InputError(fmt::format("the obstacle: {}", error.what()));
  }
  parts_->set_obstacles(std::move(changed));
  return ++parts_->obstacles_added;
}

void Planner::remove_obstacle(int obstacle) {
  auto changed = parts_->obstacles;
  if (changed.erase(obstacle) == 0) {
    throw InputError(fmt::format(
        "there is no obstacle {}. Give a number that add_obstacle returned, once.", obstacle));
  }
  parts_->set_obstacles(std::move(changed));
}

}  // namespace footfall
