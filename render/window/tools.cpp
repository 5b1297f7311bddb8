// Switches tools, makes outlines from drags, and finds the opening under the pointer.
#include "render/window/tools.hpp"

#include <numbers>

#include "engine/geometry/area.hpp"

namespace footfall::render {
namespace {

constexpr double kShortestDrag = 0.03;

// Adding zero turns a negative zero into a plain one.
Point to_centimetres(Point point) {
  return {std::round(point.x * 100) / 100 + 0.0, std::round(point.y * 100) / 100 + 0.0};
}

}  // namespace

void ToolState::follow_changes(const Snapshot& before) {
  const Snapshot& now = *view_.now;
  if (now.loads != before.loads && !can_use(tool)) tool = Tool::kSelect;
  if (now.path != before.path) {
    path.clear();
    path.choices.cell.reset();
    path.choices.barred_kinds.clear();
  }
  if (crowd_exit && (!now.is_live() || *crowd_exit >= std::ssize(now.scene().exits))) {
    crowd_exit.reset();
  }
}

void ToolState::choose(Tool chosen) {
  tool = can_use(chosen) ? chosen : Tool::kSelect;
  if (tool == Tool::kPath) view_.tab = Tab::kPath;
  if (tool != Tool::kSelect) view_.settings.is_stacked = false;
  drag_start.reset();
}

void ToolState::show_stacked(bool is_wanted) {
  if (!view_.now->is_loaded()) return;
  if (is_wanted) {
    choose(Tool::kSelect);
    while (!view_.settings.overlays.empty()) view_.toggle(*view_.settings.overlays.back());
  }
  view_.settings.is_stacked = is_wanted;
}

engine::Ring wall_outline(Point from, Point to, double thickness) {
  const Point along = to - from;
  if (length(along) < kShortestDrag) return {};
  const Point aside = Point{-along.y, along.x} * (thickness / 2 / length(along));
  return {to_centimetres(from - aside), to_centimetres(to - aside), to_centimetres(to + aside),
          to_centimetres(from + aside)};
}

engine::Ring box_outline(Point from, Point to) {
  if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) < kShortestDrag) return {};
  Box box;
  box.add(to_centimetres(from));
  box.add(to_centimetres(to));
  return corners(box);
}

Point snap_angle(Point from, Point to) {
  constexpr double kNotch = std::numbers::pi / 12;
  const Point along = to - from;
  const double angle = std::round(std::atan2(along.y, along.x) / kNotch) * kNotch;
  return from + Point{std::cos(angle), std::sin(angle)} * length(along);
}

std::vector<ShownOpening> openings_on(const engine::Scene& scene, const Storey& storey) {
  using Kind = engine::Switchable::Kind;
  std::vector<ShownOpening> shown;
  for (int i = 0; i < std::ssize(scene.exits); ++i) {
    const engine::Exit& exit = scene.exits[i];
    if (!storey.shows(exit.floor)) continue;
    shown.push_back({{Kind::kExit, i}, exit.name, exit.is_open, &exit.area});
  }
  for (int i = 0; i < std::ssize(scene.doors); ++i) {
    const engine::Door& door = scene.doors[i];
    if (!storey.shows(door.floor)) continue;
    shown.push_back({{Kind::kDoor, i}, door.name, door.is_open, nullptr, &door.line});
  }
  for (int i = 0; i < std::ssize(scene.lifts); ++i) {
    const engine::Lift& lift = scene.lifts[i];
    const auto stop = std::ranges::find_if(
        lift.stops, [&](const engine::LiftStop& it) { return storey.shows(it.floor); });
    if (stop == lift.stops.end()) continue;
    shown.push_back({{Kind::kLift, i}, lift.name, lift.is_open, &stop->area});
  }
  for (const int surface : storey.surfaces) {
    const engine::Floor& floor = scene.floors[surface];
    if (!floor.flight) continue;
    shown.push_back({{Kind::kFlight, surface}, floor.name, floor.flight->is_open, &floor.walkable});
  }
  return shown;
}

std::optional<ShownOpening> opening_near(const engine::Scene& scene, const Storey& storey,
                                         Point place, double reach) {
  std::optional<ShownOpening> found;
  for (const ShownOpening& shown : openings_on(scene, storey)) {
    const auto consider = [&](const engine::Segment& edge) {
      if (distance(edge, place) >= reach) return;
      reach = distance(edge, place);
      found = shown;
    };
    if (shown.line != nullptr) {
      const engine::Polyline& line = *shown.line;
      for (std::size_t i = 1; i < line.size(); ++i) consider({line[i - 1], line[i]});
    } else if (engine::contains(*shown.area, place)) {
      // A door across a flight could not be reached otherwise.
      return found && found->line != nullptr ? found : shown;
    } else {
      engine::for_each_edge(*shown.area, consider);
    }
  }
  return found;
}

}  // namespace footfall::render
