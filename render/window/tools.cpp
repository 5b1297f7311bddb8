#include <array>

#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

struct ToolInfo {
  Tool tool;
  Icon icon;
  const char* name;
  const char* title;
  const char* key;
  const char* hint;
};

constexpr std::array<ToolInfo, 7> kTools = {{
    {Tool::kSelect, Icon::kSelect, "select", "Select a person, and pan", "V", ""},
    {Tool::kWall, Icon::kWall, "wall", "Draw a wall", "W", "Drag; Shift snaps the angle"},
    {Tool::kBox, Icon::kBox, "box", "Draw a box", "B", "Drag over the ground to block"},
    {Tool::kErase, Icon::kErase, "erase", "Erase walls", "E", "Drag over what should be walkable"},
    {Tool::kCrowd, Icon::kCrowd, "crowd", "Add a crowd", "A", "Drag where they start"},
    {Tool::kExit, Icon::kExit, "exit", "Exits and other ways", "X",
     "Drag to add an exit; click an exit, door, flight or lift to close or open it"},
    {Tool::kPath, Icon::kPath, "path", "Find a path", "P", ""},
}};

void choose_crowd_exit(Workspace& workspace) {
  const std::vector<engine::Exit>& exits = workspace.now->scene().exits;
  const std::optional<int> chosen = workspace.crowd_exit;
  ImGui::SetNextItemWidth(scaled(130));
  if (!ImGui::BeginCombo("##exit", chosen ? exits[*chosen].name.c_str() : "any exit")) return;
  const auto offer = [&](std::string_view name, std::optional<int> exit) {
    if (!row(name, chosen == exit)) return;
    workspace.crowd_exit = exit;
    ImGui::CloseCurrentPopup();
  };
  offer("any exit", std::nullopt);
  for (int i = 0; i < std::ssize(exits); ++i) offer(exits[i].name, i);
  ImGui::EndCombo();
}

void show_tool_options(Workspace& workspace, ImVec2 place) {
  const ToolInfo& info = kTools[static_cast<std::size_t>(workspace.tool)];
  begin_card("tool options", place, {0, 0}, scaled(12, 7));
  ImGui::AlignTextToFramePadding();
  text(info.title, palette::kText, Font::kStrong);
  ImGui::SameLine(0, scaled(14));
  if (workspace.tool == Tool::kWall) {
    ImGui::SetNextItemWidth(scaled(54));
    ImGui::InputFloat("m thick", &workspace.wall_thickness, 0, 0, "%.2f");
    workspace.wall_thickness = std::clamp(workspace.wall_thickness, 0.05F, 100.0F);
    ImGui::SameLine(0, scaled(14));
  } else if (workspace.tool == Tool::kCrowd) {
    ImGui::SetNextItemWidth(scaled(70));
    ImGui::InputInt("people, to", &workspace.crowd_count, 0);
    Probe::mark("crowd count");
    workspace.crowd_count = std::max(workspace.crowd_count, 1);
    ImGui::SameLine();
    choose_crowd_exit(workspace);
    ImGui::SameLine(0, scaled(14));
  }
  text(workspace.tool == Tool::kPath ? workspace.path_tool.summary() : info.hint,
       palette::kDimText);
  ImGui::End();
}

}  // namespace

void show_tools(Workspace& workspace) {
  const Viewport& map = workspace.camera.viewport();
  const ImVec2 corner = ImVec2(map.left, map.top) + scaled(12, 12);
  begin_card("tools", corner, {0, 0}, scaled(4, 4));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(0, 3));
  for (const ToolInfo& info : kTools) {
    if (!workspace.can_use(info.tool)) continue;
    const bool is_chosen = workspace.tool == info.tool;
    if (icon_button(info.name, info.icon, is_chosen ? Emphasis::kChosen : Emphasis::kQuiet)) {
      workspace.choose(info.tool);
    }
    tooltip(info.title, info.key);
  }
  ImGui::Separator();
  if (workspace.is_live()) {
    ImGui::BeginDisabled(!workspace.now->live->can_undo);
    if (icon_button("undo", Icon::kUndo)) workspace.undo();
    tooltip("Undo", "Ctrl+Z");
    ImGui::EndDisabled();
  }
  if (icon_button("fit", Icon::kFit)) workspace.fits_plan = true;
  tooltip("Fit the plan", "F");
  const bool is_stacked = workspace.controls.interest.is_stacked;
  if (icon_button("stacked", Icon::kStack, is_stacked ? Emphasis::kChosen : Emphasis::kQuiet)) {
    workspace.show_stacked(!is_stacked);
  }
  tooltip("All floors in 3D. Drag to orbit, and right drag to pan", "D");
  ImGui::PopStyleVar();
  ImGui::End();
  if (workspace.tool != Tool::kSelect) show_tool_options(workspace, corner + scaled(48, 0));
}

}  // namespace footfall::render
