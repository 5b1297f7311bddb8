#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/playback/playback.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

float message_width(const Viewport& map) {
  return std::clamp(map.width - scaled(180), scaled(200), scaled(620));
}

void show_load_error(Workspace& workspace, ImVec2 place) {
  ImGui::PushStyleColor(ImGuiCol_Border, palette::kClosedExit);
  begin_card("load error", place, {0.5F, 0}, scaled(16, 13));
  ImGui::PopStyleColor();
  text("The file could not be loaded", palette::kClosedExit, Font::kStrong);
  const float width = message_width(workspace.camera.viewport());
  paragraph(workspace.now->load_error, palette::kText, width);
  paragraph(workspace.now->is_loaded()
                ? "The last good scene stays open. The file is tried again when it changes."
                : "It is tried again when it changes.",
            palette::kDimText, width);
  if (button("Try again")) workspace.reload();
  ImGui::SameLine();
  if (button("Dismiss")) workspace.player.post(&Playback::dismiss_load_error);
  ImGui::End();
}

void show_outcome(const Snapshot& now, ImVec2 place) {
  const std::int64_t inside = now.frame().people - now.frame().arrived;
  begin_card("outcome", place, {0.5F, 0}, scaled(16, 12));
  if (inside == 0) {
    text("Everyone is out by " + clock_time(now.frame().time), palette::kOpenExit, Font::kStrong);
  } else {
    text(fmt::format("Time is up at {}, with {} still inside", clock_time(now.frame().time),
                     grouped(inside)),
         palette::kCaution, Font::kStrong);
  }
  text("state_hash", palette::kDimText);
  ImGui::SameLine();
  text(now.live->state_hash);
  if (ImGui::IsItemClicked()) ImGui::SetClipboardText(now.live->state_hash.c_str());
  if (now.live->has_departed_from_scene) {
    text("Approximate: people out of view were not simulated.", palette::kCaution);
  } else {
    tooltip("Click to copy. \"footfall run\" of the saved scene gives the same.");
  }
  ImGui::End();
}

void show_notice(const Workspace& workspace, ImVec2 place) {
  const Notice& notice = workspace.now->notice;
  ImGui::PushStyleColor(ImGuiCol_Border,
                        notice.is_error ? palette::kClosedExit : palette::kOpenExit);
  begin_card("notice", place, {0.5F, 1}, scaled(14, 10));
  ImGui::PopStyleColor();
  paragraph(notice.text, palette::kText, message_width(workspace.camera.viewport()));
  ImGui::End();
}

}  // namespace

bool is_notice_shown(const Workspace& workspace) {
  const Notice& notice = workspace.now->notice;
  return !notice.text.empty() && seconds_since(workspace.notice_since) < (notice.is_error ? 10 : 4);
}

void show_messages(Workspace& workspace) {
  const Snapshot& now = *workspace.now;
  const Viewport& map = workspace.camera.viewport();
  const float middle = map.left + map.width / 2;
  const ImVec2 top(middle, map.top + scaled(workspace.tool == Tool::kSelect ? 12 : 60));
  if (workspace.is_loading()) {
    begin_card("loading", {middle, map.top + map.height / 2}, {0.5F, 0.5F}, scaled(22, 14));
    text("Loading…");
    ImGui::End();
  } else if (!now.load_error.empty()) {
    show_load_error(workspace, top);
  } else if (workspace.is_live() && now.is_finished && !now.live->state_hash.empty()) {
    show_outcome(now, top);
  } else if (!now.is_loaded()) {
    draw_text(*ImGui::GetBackgroundDrawList(), Font::kBody, {middle, map.top + map.height / 2},
              palette::kDimText, "Drop a scene or a run's folder here, or press Ctrl+O",
              {0.5F, 0.5F});
  }
  if (is_notice_shown(workspace))
    show_notice(workspace, {middle, map.top + map.height - scaled(48)});
}

}  // namespace footfall::render
