#include <array>

#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

struct TabInfo {
  Tab tab;
  const char* name;
  bool is_in_replay;
  void (*show)(Workspace& workspace);
};

constexpr std::array<TabInfo, 5> kTabs = {{{Tab::kView, "View", true, show_view_tab},
                                           {Tab::kModel, "Model", false, show_model_tab},
                                           {Tab::kExits, "Exits", true, show_exits_tab},
                                           {Tab::kEvents, "Events", false, show_events_tab},
                                           {Tab::kPath, "Path", true, show_path_tab}}};

}  // namespace

void show_side_panel(Workspace& workspace, const Viewport& place) {
  begin_panel("side", place, {0, 0});
  workspace.pointed_exit.reset();
  const float width = std::floor((place.width - scaled(28 + 8)) / kTabs.size());
  ImGui::SetCursorPos(scaled(14, 10));
  for (const TabInfo& info : kTabs) {
    const bool applies = info.is_in_replay || workspace.is_live();
    if (!applies && workspace.tab == info.tab) workspace.tab = Tab::kView;
    if (info.tab != Tab::kView) ImGui::SameLine(0, scaled(2));
    ImGui::BeginDisabled(!applies);
    if (button(info.name, workspace.tab == info.tab ? Emphasis::kChosen : Emphasis::kQuiet,
               width)) {
      workspace.tab = info.tab;
    }
    ImGui::EndDisabled();
  }

  const TabInfo& shown = kTabs[static_cast<std::size_t>(workspace.tab)];
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(16, 2));
  ImGui::BeginChild(shown.name, {0, 0}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  shown.show(workspace);
  ImGui::Dummy(scaled(0, 6));
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace footfall::render
