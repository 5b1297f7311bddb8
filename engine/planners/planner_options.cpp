// Checks planner options, warns of idle ones, and reads the file of waypoints.
#include "engine/planners/planner_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/planners/roadmaps/roadmaps.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/positions_file.hpp"

namespace footfall::engine::paths {
namespace {

int choose(std::string_view option, const std::string& word,
           std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, lower_case(word));
  if (found != known.end()) return static_cast<int>(found - known.begin());
  throw InputError(
      fmt::format("there is no {} {}; {}", option, in_quotes(word), suggest(word, known)));
}

template <typename Number>
void require_between(std::string_view option, std::optional<Number> value, Number least,
                     Number most) {
  if (!value || (*value >= least && *value <= most)) return;
  throw InputError(
      fmt::format("{} is {}. Give a number from {} to {}.", option, *value, least, most));
}

// Each may see all the others, so linking them takes time by the square of this.
constexpr std::size_t kMostPlacedWaypoints = 20'000;

GivenPositions read_waypoints(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored) && file.find_first_of("./") == std::string::npos) {
    throw InputError(fmt::format("waypoints is {}. Give mesh, grid, or a CSV file of x and y.",
                                 in_quotes(file)));
  }
  const std::string text = read_text_file(file, kLargestPositionsText);
  if (most_positions(text) > kMostPlacedWaypoints + 1) {
    throw InputError(
        fmt::format("{}: it passes the limit of {} waypoints. Give fewer, or take mesh or grid.",
                    file, kMostPlacedWaypoints));
  }
  std::vector<std::string> about_people;
  GivenPositions placed{file, parse_positions(text, file, about_people)};
  if (placed.rows.empty()) {
    throw InputError(fmt::format("{}: it has no rows. Give x and y for each waypoint.", file));
  }
  return placed;
}

}  // namespace

std::optional<MeshMethod> mesh_method_of(const PlannerOptions& options, bool is_map) {
  const auto index = choose("planner", options.planner, planner_names()) - std::ssize(kMethodNames);
  if (index < 0) return {};
  const auto method = static_cast<MeshMethod>(index);
  const bool lays_cells =
      choose("grid", options.grid, kTessellationNames) != 0 || (options.cell && !is_map);
  return method == MeshMethod::kAuto && lays_cells ? std::nullopt : std::optional(method);
}

bool has_grid_of_waypoints(const PlannerOptions& options) {
  return mesh_method_of(options, true) == MeshMethod::kWaypoints &&
         lower_case(options.waypoints.value_or("")) == "grid";
}

GridSettings settings_from(const PlannerOptions& options) {
  GridSettings settings;
  settings.tessellation =
      static_cast<Tessellation>(choose("grid", options.grid, kTessellationNames));
  const bool is_square = settings.tessellation == Tessellation::kSquare;
  const std::vector<std::string_view> names = planner_names();
  const int method = choose("planner", options.planner, names);
  const Method quickest = is_square ? Method::kJps : Method::kAstar;
  settings.method = method >= std::ssize(kMethodNames) ? quickest : static_cast<Method>(method);
  if (!is_square && settings.method > Method::kAstar) {
    throw InputError(fmt::format("{} needs a square grid. On a {} grid, choose {}.", names[method],
                                 options.grid, either(std::span(kMethodNames).first(4))));
  }
  settings.smooths = options.smooth && is_square;
  require_between("cluster", options.cluster, kSmallestCluster, kLargestCluster);
  require_between("levels", options.levels, 1, kMostLevels);
  require_between("cell", options.cell, 0.001, 1000.0);
  settings.cluster = options.cluster;
  settings.levels = options.levels;
  constexpr std::array<std::string_view, 2> kQualities{"high", "low"};
  settings.is_low_quality = choose("quality", options.quality.value_or("high"), kQualities) == 1 &&
                            settings.method == Method::kHaa;
  return settings;
}

void require_valid(const PathAgent& agent) {
  if (agent.size && agent.radius) throw InputError("give a size or a radius, and not both.");
  require_between("size", agent.size, 1, 1000);
  require_between("radius", agent.radius, 0.0, 500.0);
}

void warn_of_idle_options(const PlannerOptions& options, bool is_scene, bool is_map) {
  const GridSettings settings = settings_from(options);
  const Method method = settings.method;
  const bool is_square = settings.tessellation == Tessellation::kSquare;
  const bool has_cells =
      mesh_method_of(options, is_map).value_or(MeshMethod::kAuto) == MeshMethod::kAuto;
  const auto warn = [&](bool is_idle, std::string_view option, std::string_view use) {
    if (is_idle && options.on_warning) {
      options.on_warning(fmt::format("{} has no effect here; it is for {}.", option, use));
    }
  };
  warn(options.cluster && method < Method::kHpa, "cluster", "hpa and haa");
  warn(options.levels && method < Method::kHpa, "levels", "hpa and haa");
  warn(options.quality && method != Method::kHaa, "quality", "haa");
  warn(options.floor && !is_scene, "floor", "scenes");
  warn(!is_square && !has_cells, "grid", "the planners from bfs to astar");
  warn(options.waypoints && mesh_method_of(options, is_map) != MeshMethod::kWaypoints, "waypoints",
       "the planner of that name");
  if (has_grid_of_waypoints(options)) return;
  warn(options.cell && is_map && (is_square || !has_cells), "cell",
       "plans, and grids other than a map's own");
}

WaypointChoice::WaypointChoice(const PlannerOptions& options)
    : is_grid_(has_grid_of_waypoints(options)),
      spacing_(options.cell),
      on_warning_(options.on_warning) {
  if (mesh_method_of(options, true) == MeshMethod::kWaypoints && !is_grid_ &&
      lower_case(options.waypoints.value_or("mesh")) != "mesh") {
    placed_ = read_waypoints(options.waypoints.value_or(""));
  }
}

mesh::PlannerPointer WaypointChoice::make_planner(const mesh::Mesh& mesh, double radius,
                                                  bool is_map) const {
  if (is_grid_) return roadmaps::make_grid_waypoints(mesh, radius, spacing_, is_map);
  if (placed_.rows.empty()) return roadmaps::make_mesh_waypoints(mesh, radius);
  std::vector<Point> places;
  std::vector<int> cramped;
  for (const GivenPosition& row : placed_.rows) {
    const auto [x, y] = row.point;
    places.push_back(is_map ? Point{std::floor(x) + 0.5, std::floor(y) + 0.5} : row.point);
    if (roadmaps::locate_waypoint(mesh, radius, places.back()) == kNone)
      cramped.push_back(row.line);
  }
  if (!cramped.empty() && on_warning_) {
    on_warning_(
        fmt::format("{}:{}: this waypoint is off the ground or too near a wall for a radius of {}, "
                    "and is left out ({} of {} "
                    "are). Move it.",
                    placed_.file, cramped.front(), radius, cramped.size(), places.size()));
  }
  return roadmaps::make_placed_waypoints(mesh, radius, places);
}

}  // namespace footfall::engine::paths
