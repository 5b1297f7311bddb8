// Reads a map, a plan or a scene, and chooses the path finder for it.
#include "engine/planners/path_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "engine/planners/mesh_finder.hpp"
#include "engine/planners/planner_options.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/map_file.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine::paths {
namespace {

CellMap read_cell_map(const std::string& text, const std::string& file) {
  const MapLetters map = parse_map_letters(text, file);
  try {
    return map_of_letters(map.width, map.height, map.letters);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
  }
}

Scene read_lone_floor(const std::string& text, const std::string& file) {
  if (wkt_vertices(text) > kMostVertices) {
    throw InputError(fmt::format("{}: the plan passes the limit of {} vertices. Simplify it.", file,
                                 kMostVertices));
  }
  Scene scene;
  scene.file = file;
  try {
    scene.floors.push_back({.name = "", .place = file, .walkable = read_area(text)});
  } catch (const WktError& error) {
    throw InputError(fmt::format("{}:{}: {}", file, error.line(), error.what()));
  }
  if (scene.floors.front().walkable.empty()) {
    throw InputError(
        fmt::format("{}: it holds no walkable ground; draw at least one polygon", file));
  }
  const Box box = bounds(scene.floors.front().walkable);
  const double across = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  if (across > kWidestScene) {
    throw InputError(fmt::format(
        "{}: the plan is {:g} km across, past the limit of {:g} km; convert it to metres", file,
        across / 1000, kWidestScene / 1000));
  }
  return scene;
}

// With what starts closed, and whatever else happens at time zero.
Scene as_it_starts(Scene scene) {
  for (const Event& event : std::exchange(scene.events, {})) {
    if (event.step > 0) break;
    for (const Change& change : event.changes) apply(change, scene);
  }
  return scene;
}

std::size_t index_of_name(const Scene& scene, std::string_view what, std::string_view name,
                          const Words& names) {
  if (const auto found = find_name(name, names)) return *found;
  throw InputError(fmt::format("{}: there is no {} {}; {}", scene.file, what, in_quotes(name),
                               suggest(name, names)));
}

std::uint64_t kinds_left_out(const Scene& scene, std::span<const std::string> allowed) {
  Words kinds(scene.terrain_kinds.begin(), scene.terrain_kinds.end());
  if (!find_name("ground", kinds)) kinds.emplace_back("ground");
  std::vector<bool> is_allowed(kinds.size(), allowed.empty());
  for (const std::string& name : allowed)
    is_allowed[index_of_name(scene, "kind of terrain", name, kinds)] = true;
  std::uint64_t forbidden = 0;
  for (std::size_t kind = 0; kind < scene.terrain_kinds.size(); ++kind) {
    if (!is_allowed[kind]) forbidden |= std::uint64_t{1} << kind;
  }
  return forbidden;
}

std::unique_ptr<PathFinder> floor_finder(const Scene& scene, int floor,
                                         const PlannerOptions& options, BackendPointer backend) {
  // Only what the ground depends on is kept.
  auto kept = std::make_shared<Scene>();
  kept->file = scene.file;
  kept->terrain_kinds = scene.terrain_kinds;
  kept->terrains = scene.terrains;
  kept->regions = scene.regions;
  PlanGround ground{bounds(scene.floors[floor].walkable),
                    [kept, floor, walkable = less_shut_doors(scene, floor)](auto terrains) {
                      return allowed_ground(*kept, floor, kinds_left_out(*kept, terrains),
                                            walkable);
                    },
                    kept, floor};
  if (mesh_method_of(options, false)) {
    return std::make_unique<MeshFinder>(std::move(ground), options, std::move(backend));
  }
  return grid_finder_for(std::move(ground), options, std::move(backend));
}

}  // namespace

void PathFinder::edit(std::span<const CellEdit> /*edits*/) {
  throw InputError("only a map has cells to change. Make a new planner for a changed plan.");
}

void PathFinder::set_obstacles(const Area& /*obstacles*/) {
  throw InputError("only a plan takes obstacles. On a map, change its cells.");
}

Area PlanGround::less(const Area& obstacles, std::span<const std::string> terrains) const {
  return obstacles.empty() ? allowed(terrains) : subtract_locally(allowed(terrains), obstacles);
}

Explanation PathFinder::explain(const PathQuery& query, const PathAgent& agent) {
  Explanation explanation;
  explanation.path = find({&query, 1}, agent, &explanation).front();
  return explanation;
}

std::unique_ptr<PathFinder> finder_for(CellMap map, const PlannerOptions& options,
                                       BackendPointer backend) {
  warn_of_idle_options(options, false, true);
  if (mesh_method_of(options, true)) {
    return std::make_unique<MeshFinder>(std::move(map), options, std::move(backend));
  }
  return grid_finder_for(std::move(map), options, std::move(backend));
}

std::unique_ptr<PathFinder> finder_for(const Scene& scene, const PlannerOptions& options,
                                       BackendPointer backend) {
  warn_of_idle_options(options, true, false);
  const std::size_t floor =
      options.floor ? index_of_name(scene, "floor", *options.floor, names_of(scene.floors)) : 0;
  auto finder = floor_finder(scene, static_cast<int>(floor), options, std::move(backend));
  finder->inputs = scene.inputs;
  return finder;
}

std::unique_ptr<PathFinder> finder_for(const std::filesystem::path& file,
                                       const PlannerOptions& options, BackendPointer backend) {
  static_cast<void>(settings_from(options));  // before the time that reading may take
  const std::string extension = lower_case(file.extension().string());
  const std::string text = text_or_file(options.text, file);
  if (extension == ".map")
    return finder_for(read_cell_map(text, file.string()), options, std::move(backend));
  if (extension == ".toml") {
    return finder_for(as_it_starts(parse_scene(text, file, options.overrides)), options,
                      std::move(backend));
  }
  if (extension != ".wkt" && extension != ".txt") {
    throw InputError(
        fmt::format("{}: this kind of file is not supported. Give a Moving AI .map, WKT in a .wkt, "
                    "or a .toml scene.",
                    file.string()));
  }
  warn_of_idle_options(options, false, false);
  return floor_finder(read_lone_floor(text, file.string()), 0, options, std::move(backend));
}

}  // namespace footfall::engine::paths
