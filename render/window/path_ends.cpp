// The marks at the start and the goal of the path tool's path, and placing them.

#include "render/window/footing.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

constexpr float kEndMarkRadius = 9;  // in pixels

std::optional<std::size_t> end_under(const Workspace& workspace, Point pixel) {
  std::optional<std::size_t> found;
  double nearest = scaled(kEndMarkRadius + 3);
  for (std::size_t index = 0; index < workspace.path_tool.ends.size(); ++index) {
    const std::optional<Point>& end = workspace.path_tool.ends[index];
    if (!end) continue;
    const double gap = length(workspace.camera.to_pixel(*end) - pixel);
    if (gap > nearest) continue;
    nearest = gap;
    found = index;
  }
  return found;
}

Point footing_under(const Workspace& workspace, Point pixel) {
  return find_footing(workspace.now->scene().floors[workspace.floor()].walkable,
                      workspace.camera.to_place(pixel), workspace.path_tool.choices.radius,
                      scaled(kEndMarkRadius) / workspace.camera.pixels_per_metre());
}

}  // namespace

void place_path_end(Workspace& workspace, Point pixel) {
  workspace.path_tool.place(footing_under(workspace, pixel));
}

void set_path_radius(Workspace& workspace, double radius) {
  PathTool& path = workspace.path_tool;
  if (std::exchange(path.choices.radius, radius) >= radius) return;
  const engine::Area& ground = workspace.now->scene().floors[workspace.floor()].walkable;
  for (std::optional<Point>& end : path.ends) {
    if (end) end = find_footing(ground, *end, radius, 0);
  }
}

bool drag_path_end(Workspace& workspace, Point pixel, bool is_hovered) {
  PathTool& path = workspace.path_tool;
  if (workspace.tool != Tool::kPath || workspace.is_stacked()) {
    path.held_end.reset();
    return false;
  }
  if (const auto end = is_hovered ? end_under(workspace, pixel) : std::nullopt) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) path.held_end = end;
  }
  if (!path.held_end) return false;
  if (ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > scaled(2) * scaled(2)) {
    path.ends[*path.held_end] = footing_under(workspace, pixel);
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) path.held_end.reset();
  return true;
}

void mark_path_ends(const Workspace& workspace) {
  const Camera& camera = workspace.camera;
  const Viewport& map = camera.viewport();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect({map.left, map.top}, {map.left + map.width, map.top + map.height});
  const auto body =
      static_cast<float>(workspace.path_tool.choices.radius * camera.pixels_per_metre());
  for (std::size_t index = 0; index < workspace.path_tool.ends.size(); ++index) {
    const std::optional<Point>& end = workspace.path_tool.ends[index];
    if (!end) continue;
    const ImVec2 centre = as_vector(camera.to_pixel(*end, workspace.now->sight.storey().elevation));
    if (!workspace.is_stacked()) {
      list.AddCircleFilled(centre, body, faded(kPathColour, 0.15F), 48);
      list.AddCircle(centre, body, kPathColour, 48, scaled(1));
    }
    list.AddCircleFilled(centre, scaled(kEndMarkRadius + 2), palette::kVoid, 32);
    list.AddCircleFilled(centre, scaled(kEndMarkRadius), kPathColour, 32);
    draw_text(list, Font::kStrong, centre, palette::kVoid, index == 0 ? "S" : "G", {0.5F, 0.5F});
  }
  list.PopClipRect();
}

}  // namespace footfall::render
