// The side panel's Exits and Events tabs.
#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

void exit_row(RunControl& run, std::optional<int>& pointed_exit, int index) {
  const Snapshot& now = *run.now;
  const engine::Exit& exit = now.scene().exits[index];
  const std::size_t sample = now.history->sample_at(now.frame().time);

  ImGui::TableNextColumn();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 end = start + ImVec2(ImGui::GetWindowWidth(), scaled(22));
  if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(start, end, false)) {
    pointed_exit = index;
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
    run.edit(engine::SwitchOpening{{engine::Switchable::Kind::kExit, index}, !exit.is_open});
  }
}

void list_other_openings(RunControl& run) {
  constexpr std::array kTitles = {"Exits", "Doors", "Flights", "Lifts"};  // as Switchable::Kind
  const engine::Scene& scene = run.now->scene();
  auto kind = engine::Switchable::Kind::kExit;
  for (const ShownOpening& shown : openings_on(scene, run.now->visuals.storey())) {
    if (shown.opening.kind == engine::Switchable::Kind::kExit) continue;
    const std::string_view title = kTitles[static_cast<std::size_t>(shown.opening.kind)];
    if (std::exchange(kind, shown.opening.kind) != shown.opening.kind) {
      heading(title);
      if (scene.floors.size() > 1) {
        ImGui::SameLine();
        text_on_right(scene.floors[run.now->floor()].name, palette::kDimText);
      }
    }
    text(shown.name, shown.is_open ? palette::kText : palette::kClosedExit);
    if (!run.now->is_live()) continue;
    ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(30));
    if (toggle_switch(fmt::format("{} {}", title, shown.name), shown.is_open)) {
      run.edit(shown.toggled());
    }
  }
}

}  // namespace

void show_exits_tab(RunControl& run, std::optional<int>& pointed_exit) {
  ImGui::Dummy({0, 0});
  if (!ImGui::BeginTable("exits", 4)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("out", ImGuiTableColumnFlags_WidthFixed, scaled(54));
  ImGui::TableSetupColumn("flow", ImGuiTableColumnFlags_WidthFixed, scaled(42));
  ImGui::TableSetupColumn("open", ImGuiTableColumnFlags_WidthFixed, scaled(42));
  ImGui::TableNextColumn();
  text("Exit", palette::kDimText);
  for (const char* title : {"Out", "per s", run.now->is_live() ? "Open" : ""}) {
    ImGui::TableNextColumn();
    text_on_right(title, palette::kDimText);
  }
  for (int i = 0; i < std::ssize(run.now->scene().exits); ++i) exit_row(run, pointed_exit, i);
  ImGui::EndTable();
  list_other_openings(run);
}

void show_events_tab(RunControl& run, Dialogs& dialogs) {
  const LiveState& live = *run.now->live;
  const float width = std::floor((ImGui::GetContentRegionAvail().x - scaled(6)) / 2);
  ImGui::Dummy({0, 0});
  ImGui::BeginDisabled(!live.can_undo);
  if (button("Undo", Emphasis::kNormal, width)) run.undo();
  tooltip("Take back the last edit, and return to its moment", "Ctrl+Z");
  ImGui::SameLine(0, scaled(6));
  if (button("Discard edits", Emphasis::kNormal, width)) dialogs.discard_edits();
  tooltip("Take back every edit, and return to the start");
  ImGui::EndDisabled();

  heading("Timeline");
  if (live.timeline.empty()) {
    return paragraph(
        "No events yet. Each edit and each change of a parameter becomes one, and a saved scene "
        "repeats them at the same times.");
  }
  for (const engine::TimelineEntry& entry : live.timeline) {
    const float start = ImGui::GetCursorPosX();
    text(clock_time(entry.time), entry.is_edit ? palette::kAccent : palette::kDimText);
    tooltip(entry.is_edit ? "Your edit" : "From the scene's file");
    ImGui::SameLine(start + scaled(62));
    paragraph(entry.summary, entry.has_happened ? palette::kText : palette::kDimText);
  }
}

}  // namespace footfall::render
