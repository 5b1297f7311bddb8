#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/window/openings.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

void exit_row(Workspace& workspace, int index) {
  const Snapshot& now = *workspace.now;
  const engine::Exit& exit = now.scene().exits[index];
  const std::size_t sample = now.history->sample_at(now.frame().time);

  ImGui::TableNextColumn();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 end = start + ImVec2(ImGui::GetWindowWidth(), scaled(22));
  if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(start, end, false)) {
    workspace.pointed_exit = index;
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, palette::kControl);
  }
  ImGui::GetWindowDrawList()->AddCircleFilled(start + scaled(6, 8), scaled(4),
                                              palette::category(index), 12);
  ImGui::Dummy(scaled(10, 17));
  ImGui::SameLine();
  text(exit.name, exit.is_open ? palette::kText : palette::kClosedExit);
  ImGui::TableNextColumn();
  text_on_right(grouped(now.history->left_by(index, sample)));
  ImGui::TableNextColumn();
  text_on_right(fmt::format("{:.1f}", now.history->flow(index, sample)));
  ImGui::TableNextColumn();
  if (!now.live) return;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + scaled(12));
  if (toggle_switch("exit " + exit.name, exit.is_open)) {
    workspace.edit(engine::SwitchOpening{{engine::Switchable::Kind::kExit, index}, !exit.is_open});
  }
}

void list_other_openings(Workspace& workspace) {
  constexpr std::array kTitles = {"Exits", "Doors", "Flights", "Lifts"};  // as Switchable::Kind
  const engine::Scene& scene = workspace.now->scene();
  auto kind = engine::Switchable::Kind::kExit;
  for (const ShownOpening& shown : openings_on(scene, workspace.now->sight.storey())) {
    if (shown.opening.kind == engine::Switchable::Kind::kExit) continue;
    const std::string_view title = kTitles[static_cast<std::size_t>(shown.opening.kind)];
    if (std::exchange(kind, shown.opening.kind) != shown.opening.kind) {
      heading(title);
      if (scene.floors.size() > 1) {
        ImGui::SameLine();
        text_on_right(scene.floors[workspace.floor()].name, palette::kDimText);
      }
    }
    text(shown.name, shown.is_open ? palette::kText : palette::kClosedExit);
    if (!workspace.is_live()) continue;
    ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(30));
    if (toggle_switch(fmt::format("{} {}", title, shown.name), shown.is_open)) {
      workspace.edit(shown.toggled());
    }
  }
}

}  // namespace

void show_exits_tab(Workspace& workspace) {
  ImGui::Dummy({0, 0});
  if (!ImGui::BeginTable("exits", 4)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("out", ImGuiTableColumnFlags_WidthFixed, scaled(54));
  ImGui::TableSetupColumn("flow", ImGuiTableColumnFlags_WidthFixed, scaled(42));
  ImGui::TableSetupColumn("open", ImGuiTableColumnFlags_WidthFixed, scaled(42));
  ImGui::TableNextColumn();
  text("Exit", palette::kDimText);
  for (const char* title : {"Out", "per s", workspace.is_live() ? "Open" : ""}) {
    ImGui::TableNextColumn();
    text_on_right(title, palette::kDimText);
  }
  for (int i = 0; i < std::ssize(workspace.now->scene().exits); ++i) exit_row(workspace, i);
  ImGui::EndTable();
  list_other_openings(workspace);
}

}  // namespace footfall::render
