// Writes the window's state and the places of its controls to a file.
#include "render/window/probe.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <cstdlib>

#include "engine/base/output_file.hpp"
#include "render/overlays/overlay.hpp"
#include "render/window/workspace.hpp"

namespace footfall::render {
namespace {

// Why there is none, or its length, the nodes expanded, and how much is drawn.
std::string describe_path(const PathResult& result) {
  const Path& path = result.answer->path;
  if (!path.found) return result.answer->failure;
  return fmt::format("{} {} {} {} {}", path.length, path.expanded,
                     result.under_people->rasters.size(), result.over_people->strokes.size() / 2,
                     result.under_people->strokes.size() / 2);
}

std::string describe_state(const Workspace& workspace, bool is_idle) {
  std::string text;
  const auto add = [&text](std::string_view name, const auto& value) {
    std::string shown = fmt::format("{}", value);
    std::replace(shown.begin(), shown.end(), '\n', ' ');
    text += fmt::format("{}\t{}\n", name, shown);
  };
  const Snapshot& now = *workspace.run.now;
  add("frames", ImGui::GetFrameCount());
  add("idle", is_idle);
  add("paused", !now.controls.is_playing);
  add("loads", now.loads);
  add("saves", now.saves);
  add("load_error", now.load_error);
  add("notice", now.notice.text);
  if (!now.is_loaded()) return text;

  const Point zero = workspace.view.camera.to_pixel({});
  add("camera", fmt::format("{} {} {}", zero.x, zero.y, workspace.view.camera.pixels_per_metre()));
  add("scene", now.scene().name);
  add("floor", now.floor());
  add("stacked", now.is_stacked());
  add("turn", workspace.view.camera.angle().turn);
  add("time", fmt::format("{:.2f}", now.frame().time));
  add("people", now.frame().people);
  add("arrived", now.frame().arrived);
  add("finished", now.is_finished);
  std::string overlays;
  for (const Overlay* overlay : now.controls.settings.overlays) overlays += overlay->name;
  add("overlays", overlays);
  add("person", now.visuals.person ? now.visuals.person->person + 1 : 0);
  const PathResult* path = workspace.tools.path.shown();
  const bool is_settled = path != nullptr && path->request == workspace.tools.path.request;
  add("path", is_settled                     ? describe_path(*path)
              : workspace.tools.path.request ? "searching"
                                             : "none");
  if (!now.live) return text;
  add("focus", describe_focus(now.frame()).empty() ? "all" : "some");
  add("unsaved", now.live->has_unsaved_edits);
  add("events", now.live->timeline.size());
  add("state_hash", now.live->state_hash);
  return text;
}

}  // namespace

Probe::Probe() {
  const char* file = std::getenv("FOOTFALL_VIEW_PROBE");
  if (file == nullptr) return;
  file_ = file;
  ImGui::GetIO().UserData = this;
}

Probe::~Probe() { ImGui::GetIO().UserData = nullptr; }

void Probe::mark(std::string_view name) {
  auto* probe = static_cast<Probe*>(ImGui::GetIO().UserData);
  if (probe == nullptr || !ImGui::IsItemVisible()) return;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  probe->controls_ += fmt::format("control {}\t{} {} {} {}\n", name, low.x, low.y, high.x, high.y);
}

void Probe::finish_frame(const Workspace& workspace, bool is_idle) {
  if (file_.empty()) return;
  // A window that sizes itself takes a frame or two to settle.
  const bool has_settled = controls_ == controls_before_;
  controls_before_ = std::exchange(controls_, {});
  engine::Replacement file(file_);
  file.write(describe_state(workspace, is_idle) + (has_settled ? controls_before_ : ""));
  file.publish();
}

}  // namespace footfall::render
