#include <fmt/core.h>

#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

std::string describe_activity(const Workspace& workspace) {
  const Snapshot& now = *workspace.now;
  if (workspace.is_loading()) return "Loading…";
  if (!now.is_loaded()) return "Nothing is open";
  if (now.is_catching_up) return "Returning to the moment of the edit…";
  if (now.is_finished) return "Ended";
  if (!workspace.controls.is_playing) return "Paused";
  const char* verb = now.live ? "Running" : "Replaying";
  const double asked = workspace.controls.speed;
  if (now.achieved_speed == 0 || asked < 1 || now.achieved_speed > 0.85 * asked) return verb;
  return fmt::format("{} at {:.{}f}×", verb, now.achieved_speed, now.achieved_speed < 10 ? 1 : 0);
}

void describe_machine(const Workspace& workspace) {
  const Snapshot& now = *workspace.now;
  std::string machine = "Replay";
  if (now.live) {
    machine = now.live->is_on_gpu
                  ? "GPU"
                  : fmt::format("CPU, {} thread{}", now.threads, now.threads == 1 ? "" : "s");
    machine = fmt::format("Seed {}  ·  {}", now.scene().settings.seed, machine) +
              describe_focus(now.frame());
  }
  if (workspace.is_running()) {
    machine = fmt::format("{:.0f} frames/s  ·  {}", workspace.frames_a_second, machine);
  }
  ImGui::SameLine(ImGui::GetWindowWidth() - text_size(Font::kSmall, machine).x - scaled(14));
  text(machine, palette::kDimText, Font::kSmall);
  if (now.live && !now.live->backend_reason.empty()) {
    tooltip("No GPU is used: " + now.live->backend_reason);
  }
}

}  // namespace

void show_status_bar(Workspace& workspace, const Viewport& place) {
  begin_panel("status", place, scaled(14, 6));
  text(describe_activity(workspace), palette::kText, Font::kSmall);
  if (workspace.now->is_loaded()) {
    if (workspace.pointer) {
      ImGui::SameLine(scaled(250));
      text(fmt::format("x {:.2f}   y {:.2f}", workspace.pointer->x, workspace.pointer->y),
           palette::kDimText, Font::kSmall);
    }
    describe_machine(workspace);
  }
  ImGui::End();
}

}  // namespace footfall::render
