// The mouse over the plan: panning, zooming, orbiting, picking and drawing.
#include <fmt/core.h>

#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

constexpr double kZoomPerNotch = 1.25;

constexpr float kClickReach = 8;  // in pixels
constexpr double kBodyHeight = 1.6;

// From the frame on show, so that the pick is who the user saw there.
void pick_person(ViewState& view, ToolState& tools) {
  const Bodies& bodies = *view.now->visuals.bodies;
  if (!tools.pick_at || bodies.frame->device_instances) return;
  const Point pixel = *std::exchange(tools.pick_at, {});
  const Camera& camera = view.camera;
  const float lag = view.now->lag();
  double nearest = scaled(kClickReach);
  view.settings.person.reset();
  for (std::size_t i = 0; i < bodies.instances().size(); ++i) {
    const engine::Instance& instance = bodies.instances()[i];
    if (instance.radius == 0 || instance.floor != bodies.floor) continue;
    const auto [place, height] = bodies.position_of(i, lag);
    const engine::Segment body{
        camera.to_pixel(place, height),
        camera.to_pixel(place, height + kBodyHeight / camera.angle().spread)};
    const double gap = distance(body, pixel) - instance.radius * camera.pixels_per_metre();
    if (gap >= nearest) continue;
    nearest = gap;
    view.settings.person = instance.person;
  }
}

std::optional<ShownOpening> opening_under(const ViewState& view, const ToolState& tools,
                                          Point pixel) {
  if (tools.tool != Tool::kExit || view.now->is_stacked()) return std::nullopt;
  return opening_near(view.now->scene(), view.now->visuals.storey(), view.camera.to_place(pixel),
                      scaled(kClickReach) / view.camera.pixels_per_metre());
}

void click(RunControl& run, const ViewState& view, ToolState& tools, Point pixel) {
  if (tools.tool == Tool::kSelect) tools.pick_at = pixel;
  if (tools.tool == Tool::kPath && !view.now->is_stacked()) tools.path.place(view, pixel);
  if (const auto opening = opening_under(view, tools, pixel)) run.edit(opening->toggled());
}

engine::Edit edit_from(const Snapshot& now, const ToolState& tools, const engine::Ring& outline) {
  const int floor = now.floor();
  if (tools.tool == Tool::kErase) return engine::EraseObstacle{floor, outline};
  if (tools.tool == Tool::kExit) return engine::AddExit{floor, outline};
  if (tools.tool != Tool::kCrowd) return engine::DrawObstacle{floor, outline};
  engine::AddCrowd crowd{floor, outline, tools.crowd_count, {}};
  if (tools.crowd_exit) crowd.exits.push_back(*tools.crowd_exit);
  return crowd;
}

void preview(const ViewState& view, const ToolState& tools, const engine::Ring& outline,
             Point span) {
  Colour colour = palette::kCaution;
  if (tools.tool == Tool::kErase) colour = palette::kText;
  if (tools.tool == Tool::kCrowd) colour = palette::kAccent;
  if (tools.tool == Tool::kExit) colour = palette::kOpenExit;
  std::vector<ImVec2> points;
  points.reserve(outline.size());
  for (const Point& corner : outline) points.push_back(as_vector(view.camera.to_pixel(corner)));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const int count = static_cast<int>(points.size());
  list.AddConvexPolyFilled(points.data(), count, faded(colour, 0.25F));
  list.AddPolyline(points.data(), count, colour, ImDrawFlags_Closed, scaled(2));

  std::string size = fmt::format("{:.2f} × {:.2f} m", std::abs(span.x), std::abs(span.y));
  if (tools.tool == Tool::kWall) size = fmt::format("{:.2f} m", length(span));
  if (tools.tool == Tool::kCrowd) {
    size += fmt::format(",  {:.1f} per m²", tools.crowd_count / std::abs(span.x * span.y));
  }
  ImGui::BeginTooltip();
  text(size);
  ImGui::EndTooltip();
}

void drag_tool(RunControl& run, const ViewState& view, const ToolState& tools, Point end,
               bool is_released) {
  const Point start = *tools.drag_start;
  const bool is_wall = tools.tool == Tool::kWall;
  if (is_wall && ImGui::GetIO().KeyShift) end = snap_angle(start, end);
  const engine::Ring outline =
      is_wall ? wall_outline(start, end, tools.wall_thickness) : box_outline(start, end);
  if (outline.empty()) return;
  if (is_released) return run.edit(edit_from(*view.now, tools, outline));
  preview(view, tools, outline, end - start);
}

}  // namespace

void handle_map(RunControl& run, ViewState& view, ToolState& tools) {
  // An unseen button lets ImGui decide when the mouse belongs to the plan.
  const Viewport& place = view.camera.viewport();
  ImGui::SetNextWindowBgAlpha(0);
  begin_panel("map", place, {0, 0});
  ImGui::InvisibleButton("plan", {place.width, place.height},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool is_hovered = ImGui::IsItemHovered();
  const bool is_held = ImGui::IsItemActive();
  ImGui::End();

  const ImGuiIO& io = ImGui::GetIO();
  const Point pixel = {io.MousePos.x, io.MousePos.y};
  const bool finds_paths = tools.tool == Tool::kPath && !view.now->is_stacked();
  if (!finds_paths) tools.path.held_end.reset();
  const bool holds_end = finds_paths && tools.path.drag_end(view, pixel, is_hovered);
  const bool draws = tools.tool != Tool::kSelect && tools.tool != Tool::kPath;
  const bool pans = !(draws || holds_end) || !io.MouseDown[ImGuiMouseButton_Left];
  if (is_hovered && io.MouseWheel != 0) view.zoom(std::pow(kZoomPerNotch, io.MouseWheel), pixel);
  if (is_held && pans && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    const Point moved = {io.MouseDelta.x, io.MouseDelta.y};
    if (view.now->is_stacked() && io.MouseDown[ImGuiMouseButton_Left] && !io.KeyShift) {
      view.orbit(moved * (100 / scaled(100)));
    } else {
      view.pan(moved);
    }
  }
  const Point under = view.camera.to_place(pixel);
  tools.pointer =
      (is_hovered || is_held) && !view.now->is_stacked() ? std::optional(under) : std::nullopt;

  if (is_hovered && !holds_end && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    tools.drag_start = under;
  }
  if (tools.drag_start) {
    const bool is_released = !io.MouseDown[ImGuiMouseButton_Left];
    const bool has_moved =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > scaled(4) * scaled(4);
    if (has_moved && draws) drag_tool(run, view, tools, under, is_released);
    if (!has_moved && is_released) click(run, view, tools, pixel);
    if (is_released) tools.drag_start.reset();
  } else if (is_hovered && opening_under(view, tools, pixel)) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  pick_person(view, tools);
}

}  // namespace footfall::render
