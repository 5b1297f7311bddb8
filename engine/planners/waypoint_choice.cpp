#include "engine/planners/waypoint_choice.hpp"

#include <fmt/core.h>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/planners/planner_options.hpp"
#include "engine/planners/roadmaps/waypoints.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/positions_file.hpp"

namespace footfall::engine::paths {
namespace {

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
    if (!roadmaps::has_room_for_waypoint(mesh, radius, places.back())) cramped.push_back(row.line);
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
