#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

// Odd, so that whole rows show round the chosen one.
constexpr std::size_t kMostRows = 7;

void storey_row(Workspace& workspace, std::size_t index, std::int64_t most_heads) {
  const Sight& sight = workspace.now->sight;
  const Storey& storey = sight.building->storeys[index];
  const bool is_chosen = storey.floor == workspace.floor();
  if (row(workspace.now->scene().floors[storey.floor].name, is_chosen)) {
    workspace.show_floor(storey.floor);
  }
  if (is_chosen && std::exchange(workspace.listed_floor, storey.floor) != storey.floor) {
    ImGui::SetScrollHereY();
  }
  tooltip(fmt::format("At {:g} m. The count includes the flights down from it", storey.elevation));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end = ImGui::GetItemRectMax() - scaled(9, 13);
  const std::int64_t heads = sight.head_counts[index];
  draw_text(list, Font::kBody, end, heads > 0 ? palette::kText : palette::kDimText, grouped(heads),
            {1, 0.5F});
  if (heads == 0) return;
  const float bar = scaled(56) * static_cast<float>(heads) / static_cast<float>(most_heads);
  const ImVec2 start = end - scaled(110, 3);
  list.AddRectFilled(start, start + ImVec2(std::max(bar, scaled(2)), scaled(6)),
                     faded(palette::kAccent, 0.7F), scaled(1));
}

void list_storeys(Workspace& workspace) {
  const std::vector<std::int64_t>& counts = workspace.now->sight.head_counts;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const auto rows = static_cast<float>(std::min(counts.size(), kMostRows));
  ImGui::BeginChild("floors", {0, rows * scaled(26)});
  const std::int64_t most_heads = *std::max_element(counts.begin(), counts.end());
  for (std::size_t index = counts.size(); index-- > 0;) storey_row(workspace, index, most_heads);
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

void spread_slider(Workspace& workspace) {
  Angle angle = workspace.camera.angle();
  text("Spread", palette::kDimText);
  ImGui::SameLine(0, scaled(12));
  const auto share = static_cast<float>(std::log(angle.spread) / std::log(kWidestSpread));
  const ImVec2 size(ImGui::GetContentRegionAvail().x - scaled(46), scaled(17));
  if (const auto held = slider("spread", share, size)) {
    angle.spread = std::pow(kWidestSpread, *held);
    workspace.camera.set_angle(angle);
  }
  tooltip("How much heights are stretched");
  ImGui::SameLine();
  text_on_right(fmt::format("{:.1f}×", angle.spread));
}

}  // namespace

void show_floor_list(Workspace& workspace) {
  if (workspace.now->scene().floors.size() < 2) return;
  heading("Floors");
  for (const bool is_stacked : {false, true}) {
    const bool is_chosen = workspace.controls.interest.is_stacked == is_stacked;
    if (choice_button(is_stacked ? "Stacked" : "Plan", is_chosen, is_stacked ? 1 : 0, 2)) {
      workspace.show_stacked(is_stacked);
    }
    tooltip(is_stacked ? "All floors in 3D" : "One floor from above", "D");
  }
  if (workspace.is_stacked()) spread_slider(workspace);
  list_storeys(workspace);
}

}  // namespace footfall::render
