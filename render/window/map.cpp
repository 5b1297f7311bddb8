// The mouse over the plan: panning, zooming, orbiting, picking and drawing.

#include <fmt/core.h>

#include "render/window/openings.hpp"
#include "render/window/panels.hpp"
#include "render/window/sketch.hpp"

namespace footfall::render {
namespace {

constexpr double kZoomPerNotch = 1.25;

constexpr float kClickReach = 8;  // in pixels
constexpr double kBodyHeight = 1.6;

// From the frame on show, so that the pick is who the user saw there.
void pick_person(Workspace& workspace) {
  const Bodies& bodies = *workspace.now->sight.bodies;
  if (!workspace.pick_at || bodies.frame->device_instances) return;
  const Point pixel = *std::exchange(workspace.pick_at, {});
  const Camera& camera = workspace.camera;
  const float lag = workspace.now->lag();
  double nearest = scaled(kClickReach);
  workspace.controls.interest.person.reset();
  for (std::size_t i = 0; i < bodies.instances().size(); ++i) {
    const engine::Instance& instance = bodies.instances()[i];
    if (instance.radius == 0 || instance.floor != bodies.floor) continue;
    const auto [place, height] = bodies.spot_of(i, lag);
    const engine::Segment body{
        camera.to_pixel(place, height),
        camera.to_pixel(place, height + kBodyHeight / camera.angle().spread)};
    const double gap = distance(body, pixel) - instance.radius * camera.pixels_per_metre();
    if (gap >= nearest) continue;
    nearest = gap;
    workspace.controls.interest.person = instance.person;
  }
}

std::optional<ShownOpening> opening_under(const Workspace& workspace, Point pixel) {
  if (workspace.tool != Tool::kExit || workspace.is_stacked()) return std::nullopt;
  return opening_near(workspace.now->scene(), workspace.now->sight.storey(),
                      workspace.camera.to_place(pixel),
                      scaled(kClickReach) / workspace.camera.pixels_per_metre());
}

void click(Workspace& workspace, Point pixel) {
  if (workspace.tool == Tool::kSelect) workspace.pick_at = pixel;
  if (workspace.tool == Tool::kPath && !workspace.is_stacked()) place_path_end(workspace, pixel);
  if (const auto opening = opening_under(workspace, pixel)) workspace.edit(opening->toggled());
}

engine::Edit edit_from(const Workspace& workspace, const engine::Ring& outline) {
  const int floor = workspace.floor();
  if (workspace.tool == Tool::kErase) return engine::EraseObstacle{floor, outline};
  if (workspace.tool == Tool::kExit) return engine::AddExit{floor, outline};
  if (workspace.tool != Tool::kCrowd) return engine::DrawObstacle{floor, outline};
  engine::AddCrowd crowd{floor, outline, workspace.crowd_count, {}};
  if (workspace.crowd_exit) crowd.exits.push_back(*workspace.crowd_exit);
  return crowd;
}

void preview(const Workspace& workspace, const engine::Ring& outline, Point span) {
  Colour colour = palette::kCaution;
  if (workspace.tool == Tool::kErase) colour = palette::kText;
  if (workspace.tool == Tool::kCrowd) colour = palette::kAccent;
  if (workspace.tool == Tool::kExit) colour = palette::kOpenExit;
  std::vector<ImVec2> points;
  points.reserve(outline.size());
  for (const Point& corner : outline)
    points.push_back(as_vector(workspace.camera.to_pixel(corner)));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const int count = static_cast<int>(points.size());
  list.AddConvexPolyFilled(points.data(), count, faded(colour, 0.25F));
  list.AddPolyline(points.data(), count, colour, ImDrawFlags_Closed, scaled(2));

  std::string size = fmt::format("{:.2f} × {:.2f} m", std::abs(span.x), std::abs(span.y));
  if (workspace.tool == Tool::kWall) size = fmt::format("{:.2f} m", length(span));
  if (workspace.tool == Tool::kCrowd) {
    size += fmt::format(",  {:.1f} per m²", workspace.crowd_count / std::abs(span.x * span.y));
  }
  ImGui::BeginTooltip();
  text(size);
  ImGui::EndTooltip();
}

void drag_tool(Workspace& workspace, Point end, bool is_released) {
  const Point start = *workspace.drag_start;
  const bool is_wall = workspace.tool == Tool::kWall;
  if (is_wall && ImGui::GetIO().KeyShift) end = snap_angle(start, end);
  const engine::Ring outline =
      is_wall ? sketch_wall(start, end, workspace.wall_thickness) : sketch_box(start, end);
  if (outline.empty()) return;
  if (is_released) return workspace.edit(edit_from(workspace, outline));
  preview(workspace, outline, end - start);
}

}  // namespace

void handle_map(Workspace& workspace) {
  // An unseen button lets ImGui decide when the mouse belongs to the plan.
  const Viewport& place = workspace.camera.viewport();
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
  const bool holds_end = drag_path_end(workspace, pixel, is_hovered);
  const bool draws = workspace.tool != Tool::kSelect && workspace.tool != Tool::kPath;
  const bool pans = !(draws || holds_end) || !io.MouseDown[ImGuiMouseButton_Left];
  if (is_hovered && io.MouseWheel != 0)
    workspace.zoom(std::pow(kZoomPerNotch, io.MouseWheel), pixel);
  if (is_held && pans && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    const Point moved = {io.MouseDelta.x, io.MouseDelta.y};
    if (workspace.is_stacked() && io.MouseDown[ImGuiMouseButton_Left] && !io.KeyShift) {
      workspace.orbit(moved * (100 / scaled(100)));
    } else {
      workspace.pan(moved);
    }
  }
  const Point under = workspace.camera.to_place(pixel);
  workspace.pointer =
      (is_hovered || is_held) && !workspace.is_stacked() ? std::optional(under) : std::nullopt;

  if (is_hovered && !holds_end && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    workspace.drag_start = under;
  }
  if (workspace.drag_start) {
    const bool is_released = !io.MouseDown[ImGuiMouseButton_Left];
    const bool has_moved =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > scaled(4) * scaled(4);
    if (has_moved && draws) drag_tool(workspace, under, is_released);
    if (!has_moved && is_released) click(workspace, pixel);
    if (is_released) workspace.drag_start.reset();
  } else if (is_hovered && opening_under(workspace, pixel)) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  pick_person(workspace);
}

}  // namespace footfall::render
