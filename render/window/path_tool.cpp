// Places and draws the path's ends, and makes the request for the path between them.
#include "render/window/path_tool.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "render/drawing/text.hpp"
#include "render/window/widgets.hpp"

namespace footfall::render {
namespace {

// Moves a point that misses the ground by less than `reach`, or lies too near a wall, to where a
// disc fits. From far away, a street is too thin to hit. With no such place, the point stays.
Point nearest_clear_point(const engine::Area& ground, Point point, double radius, double reach) {
  constexpr int kMostNudges = 4;
  constexpr double kSpare = 0.02;  // in metres
  std::vector<engine::Segment> near;
  engine::for_each_edge(ground, [&](const engine::Segment& edge) {
    if (distance(edge, point) <= reach + kMostNudges * (radius + kSpare)) near.push_back(edge);
  });
  if (near.empty()) return point;
  const engine::EdgeIndex walls(std::move(near));

  Point place = point;
  for (int nudge = 0; nudge < kMostNudges; ++nudge) {
    const bool is_inside = engine::contains(ground, place);
    const auto wall = walls.nearest(place, is_inside ? radius : reach);
    if (!wall) return is_inside ? place : point;
    const Point inwards = is_inside ? place - *wall : *wall - place;
    if (length(inwards) == 0) break;
    place = *wall + inwards * ((radius + kSpare) / length(inwards));
  }
  return point;
}

constexpr float kEndMarkRadius = 9;  // in pixels

std::optional<std::size_t> end_under(const PathTool& path, const Camera& camera, Point pixel) {
  std::optional<std::size_t> found;
  double nearest = scaled(kEndMarkRadius + 3);
  for (std::size_t index = 0; index < path.ends.size(); ++index) {
    const std::optional<Point>& end = path.ends[index];
    if (!end) continue;
    const double gap = length(camera.to_pixel(*end) - pixel);
    if (gap > nearest) continue;
    nearest = gap;
    found = index;
  }
  return found;
}

Point clear_point_under(const ViewState& view, double radius, Point pixel) {
  return nearest_clear_point(view.now->scene().floors[view.now->floor()].walkable,
                             view.camera.to_place(pixel), radius,
                             scaled(kEndMarkRadius) / view.camera.pixels_per_metre());
}

}  // namespace

void PathTool::place(const ViewState& view, Point pixel) {
  if (ends[1]) clear();
  ends[ends[0] ? 1 : 0] = clear_point_under(view, choices.radius, pixel);
}

void PathTool::set_radius(const Snapshot& now, double radius) {
  if (std::exchange(choices.radius, radius) >= radius) return;
  const engine::Area& ground = now.scene().floors[now.floor()].walkable;
  for (std::optional<Point>& end : ends) {
    if (end) end = nearest_clear_point(ground, *end, radius, 0);
  }
}

bool PathTool::drag_end(const ViewState& view, Point pixel, bool is_hovered) {
  if (const auto end = is_hovered ? end_under(*this, view.camera, pixel) : std::nullopt) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) held_end = end;
  }
  if (!held_end) return false;
  if (ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > scaled(2) * scaled(2)) {
    ends[*held_end] = clear_point_under(view, choices.radius, pixel);
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held_end.reset();
  return true;
}

void PathTool::draw_ends(const ViewState& view) const {
  const Camera& camera = view.camera;
  const Viewport& map = camera.viewport();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect({map.left, map.top}, {map.left + map.width, map.top + map.height});
  const auto body = static_cast<float>(choices.radius * camera.pixels_per_metre());
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const std::optional<Point>& end = ends[index];
    if (!end) continue;
    const ImVec2 centre = as_vector(camera.to_pixel(*end, view.now->visuals.storey().elevation));
    if (!view.now->is_stacked()) {
      list.AddCircleFilled(centre, body, faded(kPathColour, 0.15F), 48);
      list.AddCircle(centre, body, kPathColour, 48, scaled(1));
    }
    list.AddCircleFilled(centre, scaled(kEndMarkRadius + 2), palette::kVoid, 32);
    list.AddCircleFilled(centre, scaled(kEndMarkRadius), kPathColour, 32);
    draw_text(list, Font::kStrong, centre, palette::kVoid, index == 0 ? "S" : "G", {0.5F, 0.5F});
  }
  list.PopClipRect();
}

void PathTool::clear() {
  ends = {};
  held_end.reset();
  request.reset();
}

void PathTool::follow(const Snapshot& now, const ViewSettings& settings) {
  if (!ends[0] || !ends[1]) return;
  const Storey& storey = now.visuals.storey();
  const Box floor = storey.floor_bounds.grown(0.5);
  PathView view{floor.low,
                floor.high,
                settings.pixel,
                storey.elevation,
                false,
                ~decltype(hidden_levels)(),
                ~decltype(hidden_layers)()};
  // With a margin, a pan shows no bare strip before the drawing follows.
  const Box seen = common_part(Box{settings.low, settings.high}.grown(100 * settings.pixel), floor);
  if (!now.visuals.bodies->is_stacked && !is_empty(seen)) {
    view = {seen.low,       seen.high,     settings.pixel, storey.elevation,
            shows_expanded, hidden_levels, hidden_layers};
  }
  request = {{now.frame().scene, storey.floor, choices, *ends[0], *ends[1]}, view};
}

const PathResult* PathTool::shown() const {
  const bool applies =
      request && result && result->request.question.floor == request->question.floor;
  return applies ? result.get() : nullptr;
}

bool PathTool::is_searching() const {
  return request && (!result || result->request.question != request->question);
}

std::string PathTool::summary() const {
  if (!ends[0]) return "Click the start";
  if (!ends[1]) return "Click the goal";
  if (shown() == nullptr) return "Searching…";
  const Path& path = shown()->answer->path;
  if (!path.found) return "No path";
  return fmt::format("{:.2f} m, {} expanded", path.length, grouped(path.expanded));
}

}  // namespace footfall::render
