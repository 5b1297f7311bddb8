// The side panel's Path tab: the planner, its options and its outcome.
#include <fmt/core.h>

#include <cctype>

#include "render/drawing/text.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

using engine::paths::kTessellationNames;
using engine::paths::Method;
using engine::paths::Tessellation;

constexpr std::array kOfferedCells = {0.05, 0.1, 0.25, 0.5, 1.0, 2.0};
constexpr double kWidestOfferedRadius = 2;

bool needs_squares(const engine::PathChoices& choices) { return choices.method() > Method::kAstar; }

std::string brief_time(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : 0);
}

// The engine words its messages to follow a prefix.
std::string as_sentence(std::string message) {
  message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  return message;
}

void describe_answer(const engine::PathAnswer& answer) {
  if (!answer.path.found) return paragraph(as_sentence(answer.failure), palette::kCaution);
  fact("Length", fmt::format("{:.2f} m", answer.path.length));
  fact("Nodes expanded", grouped(answer.path.expanded));
  fact("Time to search", brief_time(answer.path.micros / 1e6));
  fact("Time to prepare", brief_time(answer.preparing_seconds));
  tooltip("For the grid or the mesh and any graph, which are kept while only the ends move");
}

// Of one height, so that the controls below stay under the pointer as the outcome changes.
void show_path_outcome(ToolState& tools) {
  PathTool& path = tools.path;
  const PathResult* result = path.shown();
  std::string_view title = "Path";
  if (result != nullptr) title = result->answer->path.found ? "Path found" : "No path";
  heading(path.is_searching() ? "Searching…" : title);
  if (path.ends[0]) {
    ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(16));
    if (icon_button("clear path", Icon::kClose, Emphasis::kQuiet, 16)) path.clear();
    tooltip("Clear the path");
  }
  if (result != nullptr) {
    describe_answer(*result->answer);
  } else if (tools.tool != Tool::kPath && !path.request) {
    if (button("Pick two points")) tools.choose(Tool::kPath);
  } else if (!path.request) {
    paragraph("Click the start and then the goal. Drag either to move it.");
  }
  ImGui::SetCursorPosY(scaled(124));
}

void offer_planners(engine::PathChoices& choices, std::span<const std::string_view> names) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (choice_button(names[index], choices.planner == names[index], index, 4)) {
      choices.planner = names[index];
      if (needs_squares(choices)) choices.grid = Tessellation::kSquare;
    }
    tooltip(labels_for(names[index]).meaning);
  }
}

void choose_planner(engine::PathChoices& choices) {
  heading("Planner");
  offer_planners(choices, engine::paths::kMeshMethodNames);
  ImGui::Separator();
  offer_planners(choices, engine::paths::kMethodNames);
}

void choose_cell(std::optional<double>& chosen, const PathResult* result) {
  const auto name = [](std::optional<double> cell) {
    return cell ? fmt::format("{:g} m", *cell) : "auto";
  };
  std::string shown = name(chosen);
  if (!chosen && result != nullptr && !result->request.question.choices.cell &&
      result->answer->cell > 0) {
    shown += ", " + name(result->answer->cell);
  }
  ImGui::AlignTextToFramePadding();
  text("Cell");
  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(116));
  ImGui::SetNextItemWidth(scaled(116));
  if (!ImGui::BeginCombo("##cell", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
    return Probe::mark("cell");
  }
  const auto offer = [&](std::optional<double> cell) {
    if (!row(name(cell), chosen == cell)) return;
    chosen = cell;
    ImGui::CloseCurrentPopup();
  };
  offer(std::nullopt);
  for (const double cell : kOfferedCells) offer(cell);
  ImGui::EndCombo();
}

void choose_grid(engine::PathChoices& choices) {
  for (std::size_t index = 0; index < kTessellationNames.size(); ++index) {
    const auto grid = static_cast<Tessellation>(index);
    const bool is_barred = grid != Tessellation::kSquare && needs_squares(choices);
    ImGui::BeginDisabled(is_barred);
    if (choice_button(kTessellationNames[index], choices.grid == grid, index, 3)) {
      choices.grid = grid;
    }
    if (is_barred) tooltip("This planner needs squares.");
    ImGui::EndDisabled();
  }
}

// The cell shares a row with a switch, so that the tab fits a small window.
void choose_cells(PathTool& path) {
  engine::PathChoices& choices = path.choices;
  const bool is_on_cells = choices.method().has_value();
  if (!is_on_cells && choices.planner != "waypoints") return;
  if (is_on_cells) choose_grid(choices);
  const float top = ImGui::GetCursorPosY();
  ImGui::SetCursorPosY(top + ImGui::GetStyle().FramePadding.y);
  bool& is_on = is_on_cells ? choices.smooths : choices.has_waypoint_grid;
  if (labelled_switch(is_on_cells ? "Smooth" : "On a grid", is_on)) is_on = !is_on;
  tooltip(is_on_cells ? "Pull the path taut, so that it runs at any angle"
                      : "Waypoints a cell apart, in place of those from the triangles");
  ImGui::SetCursorPos({ImGui::GetContentRegionMax().x - scaled(150), top});
  ImGui::BeginDisabled(!choices.lays_cells());
  choose_cell(choices.cell, path.shown());
  ImGui::EndDisabled();
  if (choices.method() != Method::kHaa) return;
  if (labelled_switch("Low quality", choices.is_low_quality)) {
    choices.is_low_quality = !choices.is_low_quality;
  }
  tooltip("A smaller graph, and longer paths");
}

void choose_radius(const Snapshot& now, PathTool& path) {
  const double radius = path.choices.radius;
  ImGui::AlignTextToFramePadding();
  text("Radius");
  ImGui::SameLine();
  const ImVec2 size(ImGui::GetContentRegionAvail().x - scaled(78), ImGui::GetFrameHeight());
  const auto share = static_cast<float>(std::min(radius / kWidestOfferedRadius, 1.0));
  if (const auto held = slider("radius", share, size)) {
    path.set_radius(now, std::round(*held * kWidestOfferedRadius * 20) / 20);
  }
  ImGui::SameLine(0, scaled(6));
  ImGui::SetNextItemWidth(scaled(54));
  double typed = radius;
  if (ImGui::InputDouble("##radius", &typed, 0, 0, "%.2f", ImGuiInputTextFlags_EnterReturnsTrue) &&
      std::isfinite(typed)) {
    path.set_radius(now, std::clamp(typed, 0.0, 100.0));
  }
  ImGui::SameLine(0, scaled(5));
  text("m", palette::kDimText);
}

void choose_terrains(std::set<std::string>& barred, const engine::Scene& scene) {
  if (scene.terrain_kinds.empty()) return;
  heading("Allowed terrains");
  ImGui::PushID("terrains");
  for (const std::string& kind : std::set(scene.terrain_kinds.begin(), scene.terrain_kinds.end())) {
    if (labelled_switch(kind, !barred.contains(kind)) && barred.erase(kind) == 0) {
      barred.insert(kind);
    }
  }
  ImGui::PopID();
}

void choose_layers(PathTool& path, bool is_stacked) {
  heading("Show");
  ImGui::BeginDisabled(is_stacked);
  if (labelled_switch("Expanded nodes", path.shows_expanded)) {
    path.shows_expanded = !path.shows_expanded;
  }
  const PathResult* result = path.shown();
  for (std::size_t index = 0; result != nullptr && index < result->answer->levels.size(); ++index) {
    const engine::paths::LevelOutline& level = result->answer->levels[index];
    if (labelled_switch(fmt::format("Level {}", index + 1), !path.hidden_levels[index],
                        fmt::format("{:.4g} m clusters", level.side))) {
      path.hidden_levels.flip(index);
    }
    tooltip(fmt::format("{} × {} clusters, with {} transitions", level.across, level.down,
                        grouped(std::ssize(level.transitions))));
  }
  for (std::size_t layer = 0; result != nullptr && layer < kSketchLayers; ++layer) {
    const PlannerLabels& labels = labels_for(result->request.question.choices.planner);
    if (has_layer(*result->answer, labels, static_cast<SketchLayer>(layer)) &&
        labelled_switch(labels.layers[layer], !path.hidden_layers[layer])) {
      path.hidden_layers.flip(layer);
    }
  }
  ImGui::EndDisabled();
}

}  // namespace

void show_path_tab(const Snapshot& now, ToolState& tools) {
  PathTool& path = tools.path;
  show_path_outcome(tools);
  choose_planner(path.choices);
  ImGui::Separator();
  choose_cells(path);
  choose_radius(now, path);
  choose_terrains(path.choices.barred_kinds, now.scene());
  choose_layers(path, now.is_stacked());
  if (const PathResult* result = path.shown();
      result != nullptr && !result->answer->warning.empty()) {
    paragraph(as_sentence(result->answer->warning), palette::kCaution);
  }
}

}  // namespace footfall::render
