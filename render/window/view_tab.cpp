#include <fmt/core.h>

#include "engine/geometry/area.hpp"
#include "render/drawing/text.hpp"
#include "render/overlays/overlay.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

void list_colourings(Workspace& workspace) {
  heading("Colour people by");
  for (std::size_t i = 0; i < kColourings.size(); ++i) {
    const ColouringInfo& info = kColourings[i];
    Colouring& chosen = workspace.controls.interest.colouring;
    ImGui::BeginDisabled(info.colouring == Colouring::kExit && !workspace.is_live());
    if (choice_button(info.title, chosen == info.colouring, i, 3)) chosen = info.colouring;
    ImGui::EndDisabled();
  }
}

void list_overlays(Workspace& workspace) {
  heading("Overlays");
  int number = 0;
  for (const Overlay& overlay : all_overlays()) {
    const bool can_show = workspace.can_show(overlay);
    ImGui::BeginDisabled(!can_show);
    const bool is_clicked =
        labelled_switch(overlay.title, can_show && workspace.shows(overlay),
                        ++number <= 9 ? std::to_string(number) : "", overlay.name);
    const char* hindrance = workspace.controls.interest.is_stacked
                                ? "Overlays are drawn on the plan of one floor."
                                : "A replay holds no routes. Open the scene for this.";
    tooltip(can_show ? overlay.meaning : hindrance);
    ImGui::EndDisabled();
    if (is_clicked) workspace.toggle(overlay);
  }
}

void offer_focus(Workspace& workspace) {
  if (!workspace.is_live()) return;
  heading("Level of detail");
  bool& is_on = workspace.controls.focuses_on_view;
  if (labelled_switch("Exact only in view", is_on, {}, "focus")) is_on = !is_on;
  tooltip(
      "People out of view move by expected times and never queue. It is faster, and approximate.");
}

std::string name_field(const engine::FieldSummary& field, const engine::Scene& scene) {
  std::string name = field.crowds.empty() ? "unused" : scene.crowds[field.crowds.front()].name;
  if (field.crowds.size() > 1) name += fmt::format(" and {} more", field.crowds.size() - 1);
  return fmt::format("{}, radius {:.2f} m", name, field.radius);
}

void list_fields(Workspace& workspace) {
  if (!workspace.is_live() || workspace.now->live->fields.size() < 2) return;
  const std::vector<engine::FieldSummary>& fields = workspace.now->live->fields;
  int& chosen = workspace.controls.interest.field;
  if (chosen >= std::ssize(fields)) chosen = 0;
  heading("Show the routes of");
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##field", name_field(fields[chosen], workspace.now->scene()).c_str())) {
    return;
  }
  for (int i = 0; i < std::ssize(fields); ++i) {
    ImGui::PushID(i);
    if (row(name_field(fields[i], workspace.now->scene()), i == chosen)) {
      chosen = i;
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

void describe_scene(const Workspace& workspace) {
  const Snapshot& now = *workspace.now;
  const engine::Area& walkable = now.scene().floors[workspace.floor()].walkable;
  const Box plan = engine::bounds(walkable);
  heading(now.live ? "Scene" : "Replay");
  const std::filesystem::path named = now.path.has_filename() ? now.path : now.path.parent_path();
  fact(now.live ? "File" : "Folder", named.filename().string());
  tooltip(now.path.string());
  fact("People", grouped(now.frame().people));
  fact("Exits", grouped(std::ssize(now.scene().exits)));
  fact("Plan",
       fmt::format("{:.0f} × {:.0f} m", plan.high.x - plan.low.x, plan.high.y - plan.low.y));
  fact("Walkable", grouped(std::llround(engine::square_metres(walkable))) + " m²");
  if (!now.live || now.live->warnings.empty()) return;
  heading("Warnings");
  for (const std::string& warning : now.live->warnings) paragraph(warning, palette::kCaution);
}

}  // namespace

void show_view_tab(Workspace& workspace) {
  show_floor_list(workspace);
  list_colourings(workspace);
  list_overlays(workspace);
  list_fields(workspace);
  offer_focus(workspace);
  describe_scene(workspace);
}

}  // namespace footfall::render
