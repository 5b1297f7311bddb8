// The side panel's View tab: floors, colourings, overlays and facts about the scene.
#include <fmt/core.h>

#include "engine/geometry/area.hpp"
#include "render/drawing/text.hpp"
#include "render/overlays/overlay.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

// Odd, so that whole rows show round the chosen one.
constexpr std::size_t kMostRows = 7;

void storey_row(ViewState& view, std::size_t index, std::int64_t most_heads) {
  const Visuals& visuals = view.now->visuals;
  const Storey& storey = visuals.building->storeys[index];
  const bool is_chosen = storey.floor == view.now->floor();
  if (row(view.now->scene().floors[storey.floor].name, is_chosen)) {
    view.settings.floor = storey.floor;
  }
  if (is_chosen && std::exchange(view.listed_floor, storey.floor) != storey.floor) {
    ImGui::SetScrollHereY();
  }
  tooltip(fmt::format("At {:g} m. The count includes the flights down from it", storey.elevation));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end = ImGui::GetItemRectMax() - scaled(9, 13);
  const std::int64_t heads = visuals.head_counts[index];
  draw_text(list, Font::kBody, end, heads > 0 ? palette::kText : palette::kDimText, grouped(heads),
            {1, 0.5F});
  if (heads == 0) return;
  const float bar = scaled(56) * static_cast<float>(heads) / static_cast<float>(most_heads);
  const ImVec2 start = end - scaled(110, 3);
  list.AddRectFilled(start, start + ImVec2(std::max(bar, scaled(2)), scaled(6)),
                     faded(palette::kAccent, 0.7F), scaled(1));
}

void list_storeys(ViewState& view) {
  const std::vector<std::int64_t>& counts = view.now->visuals.head_counts;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const auto rows = static_cast<float>(std::min(counts.size(), kMostRows));
  ImGui::BeginChild("floors", {0, rows * scaled(26)});
  const std::int64_t most_heads = *std::max_element(counts.begin(), counts.end());
  for (std::size_t index = counts.size(); index-- > 0;) storey_row(view, index, most_heads);
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

void spread_slider(ViewState& view) {
  Angle angle = view.camera.angle();
  text("Spread", palette::kDimText);
  ImGui::SameLine(0, scaled(12));
  const auto share = static_cast<float>(std::log(angle.spread) / std::log(kWidestSpread));
  const ImVec2 size(ImGui::GetContentRegionAvail().x - scaled(46), scaled(17));
  if (const auto held = slider("spread", share, size)) {
    angle.spread = std::pow(kWidestSpread, *held);
    view.camera.set_angle(angle);
  }
  tooltip("How much heights are stretched");
  ImGui::SameLine();
  text_on_right(fmt::format("{:.1f}×", angle.spread));
}

void show_floor_list(ViewState& view, ToolState& tools) {
  if (view.now->scene().floors.size() < 2) return;
  heading("Floors");
  for (const bool is_stacked : {false, true}) {
    const bool is_chosen = view.settings.is_stacked == is_stacked;
    if (choice_button(is_stacked ? "Stacked" : "Plan", is_chosen, is_stacked ? 1 : 0, 2)) {
      tools.show_stacked(is_stacked);
    }
    tooltip(is_stacked ? "All floors in 3D" : "One floor from above", "D");
  }
  if (view.now->is_stacked()) spread_slider(view);
  list_storeys(view);
}

void list_colourings(ViewState& view) {
  heading("Colour people by");
  for (std::size_t i = 0; i < kColourings.size(); ++i) {
    const ColouringInfo& info = kColourings[i];
    Colouring& chosen = view.settings.colouring;
    ImGui::BeginDisabled(!view.can_show(info.colouring));
    if (choice_button(info.title, chosen == info.colouring, i, 3)) chosen = info.colouring;
    ImGui::EndDisabled();
  }
}

void list_overlays(ViewState& view) {
  heading("Overlays");
  int number = 0;
  for (const Overlay& overlay : all_overlays()) {
    ++number;
    if (lacks_air(overlay, view.now->frame().air)) continue;
    const bool can_show = view.can_show(overlay);
    ImGui::BeginDisabled(!can_show);
    const bool is_clicked = labelled_switch(
        overlay.title, can_show && std::ranges::count(view.settings.overlays, &overlay) > 0,
        number <= 9 ? std::to_string(number) : "", overlay.name);
    const char* why_not = view.settings.is_stacked
                              ? "Overlays are drawn on the plan of one floor."
                              : "A replay holds no routes. Open the scene for this.";
    tooltip(can_show ? overlay.meaning : why_not);
    ImGui::EndDisabled();
    if (is_clicked) view.toggle(overlay);
  }
}

void offer_focus(RunControl& run) {
  if (!run.now->is_live()) return;
  heading("Level of detail");
  bool& is_on = run.controls.focuses_on_view;
  if (labelled_switch("Exact only in view", is_on, {}, "focus")) is_on = !is_on;
  tooltip(
      "People out of view move by expected times and never queue. It is faster, and approximate.");
}

std::string name_field(const engine::FieldSummary& field, const engine::Scene& scene) {
  std::string name = field.crowds.empty() ? "unused" : scene.crowds[field.crowds.front()].name;
  if (field.crowds.size() > 1) name += fmt::format(" and {} more", field.crowds.size() - 1);
  return fmt::format("{}, radius {:.2f} m", name, field.radius);
}

void list_fields(ViewState& view) {
  if (!view.now->is_live() || view.now->live->fields.size() < 2) return;
  const std::vector<engine::FieldSummary>& fields = view.now->live->fields;
  int& chosen = view.settings.field;
  if (chosen >= std::ssize(fields)) chosen = 0;
  heading("Show the routes of");
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##field", name_field(fields[chosen], view.now->scene()).c_str())) {
    return;
  }
  for (int i = 0; i < std::ssize(fields); ++i) {
    ImGui::PushID(i);
    if (row(name_field(fields[i], view.now->scene()), i == chosen)) {
      chosen = i;
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

void describe_scene(const Snapshot& now) {
  const engine::Area& walkable = now.scene().floors[now.floor()].walkable;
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
  if (now.warnings.empty()) return;
  heading("Warnings");
  for (const std::string& warning : now.warnings) paragraph(warning, palette::kCaution);
}

}  // namespace

void show_view_tab(RunControl& run, ViewState& view, ToolState& tools) {
  show_floor_list(view, tools);
  list_colourings(view);
  list_overlays(view);
  list_fields(view);
  offer_focus(run);
  describe_scene(*view.now);
}

}  // namespace footfall::render
