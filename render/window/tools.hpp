// The chosen tool with its options, and the shapes and openings that tools work on.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/run/session/edit.hpp"
#include "render/window/path_tool.hpp"

namespace footfall::render {

enum class Tool { kSelect, kWall, kBox, kErase, kCrowd, kExit, kPath };

class ToolState {
 public:
  explicit ToolState(ViewState& view) : view_(view) {}

  // Acts on what has changed since that snapshot.
  void follow_changes(const Snapshot& before);

  [[nodiscard]] bool can_use(Tool wanted) const {
    return view_.now->is_live() || wanted == Tool::kSelect || wanted == Tool::kPath;
  }
  // Tools work on a plan, so choosing one leaves the stacked view, and stacking puts it away.
  void choose(Tool chosen);
  void show_stacked(bool is_wanted);

  Tool tool = Tool::kSelect;
  float wall_thickness = 0.2F;  // m
  int crowd_count = 50;
  std::optional<int> crowd_exit;
  std::optional<Point> drag_start;  // on the plan
  std::optional<Point> pointer;     // on the plan
  std::optional<Point> pick_at;     // a pixel
  PathTool path;

 private:
  ViewState& view_;
};

// The outlines that drags make. Corners are rounded to centimetres, to keep a saved scene legible.
// A drag too small to enclose anything gives an empty ring.
engine::Ring wall_outline(Point from, Point to, double thickness);
engine::Ring box_outline(Point from, Point to);

// Turns the end of a drag to the nearest multiple of 15 degrees.
Point snap_angle(Point from, Point to);

// An exit, a door, a flight or a lift on a storey's plan. It points into the scene.
struct ShownOpening {
  engine::Switchable opening;
  std::string_view name;
  bool is_open = false;
  const engine::Area* area = nullptr;  // it has one of these two
  const engine::Polyline* line = nullptr;

  [[nodiscard]] engine::SwitchOpening toggled() const { return {opening, !is_open}; }
};

// By kind: exits, doors, lifts and flights.
std::vector<ShownOpening> openings_on(const engine::Scene& scene, const Storey& storey);

// `reach` is in metres.
std::optional<ShownOpening> opening_near(const engine::Scene& scene, const Storey& storey,
                                         Point place, double reach);

}  // namespace footfall::render
