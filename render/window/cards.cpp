// What floats over the plan: messages, the chosen person's facts, and the tools.
#include <fmt/core.h>

#include <array>

#include "render/drawing/text.hpp"
#include "render/playback/ending.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

float message_width(const Viewport& map) {
  return std::clamp(map.width - scaled(180), scaled(200), scaled(620));
}

void show_load_error(RunControl& run, Dialogs& dialogs, ImVec2 place, float width) {
  ImGui::PushStyleColor(ImGuiCol_Border, palette::kClosedExit);
  begin_card("load error", place, {0.5F, 0}, scaled(16, 13));
  ImGui::PopStyleColor();
  text("The file could not be loaded", palette::kClosedExit, Font::kStrong);
  paragraph(run.now->load_error, palette::kText, width);
  paragraph(run.now->is_loaded()
                ? "The last good scene stays open. The file is tried again when it changes."
                : "It is tried again when it changes.",
            palette::kDimText, width);
  if (button("Try again")) dialogs.reload();
  ImGui::SameLine();
  if (button("Dismiss")) run.player.post(&Playback::dismiss_load_error);
  ImGui::End();
}

void show_outcome(const Snapshot& now, ImVec2 place) {
  const Ending ending = ending_of(now.visuals);
  begin_card("outcome", place, {0.5F, 0}, scaled(16, 12));
  text(ending.headline, ending.colour, Font::kStrong);
  for (const std::string& detail : ending.details) text(detail);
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

void show_notice(const Notice& notice, ImVec2 place, float width) {
  ImGui::PushStyleColor(ImGuiCol_Border,
                        notice.is_error ? palette::kClosedExit : palette::kOpenExit);
  begin_card("notice", place, {0.5F, 1}, scaled(14, 10));
  ImGui::PopStyleColor();
  paragraph(notice.text, palette::kText, width);
  ImGui::End();
}

const char* name_status(engine::Status status) {
  switch (status) {
    case engine::Status::kArrived:
      return "Out";
    case engine::Status::kNotAppeared:
      return "Yet to appear";
    case engine::Status::kNotStarted:
      return "Yet to start";
    case engine::Status::kWalking:
      return "Walking";
    case engine::Status::kHeldUp:
      return "Held up";
    case engine::Status::kWaiting:
      return "Waiting";
    case engine::Status::kInLift:
      return "In a lift";
    case engine::Status::kNoRoute:
      return "No route";
    case engine::Status::kOvercome:
      return "Overcome";
    case engine::Status::kAwaitingHelp:
      return "Waiting for help";
    case engine::Status::kSheltered:
      return "In a refuge";
    case engine::Status::kRefugeFull:
      return "At a full refuge";
  }
  return "";
}

void way_fact(std::string_view name, const engine::Polyline& way, Colour colour) {
  if (way.size() < 2) return;
  double metres = 0;
  for (std::size_t i = 1; i < way.size(); ++i) metres += length(way[i] - way[i - 1]);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(start + scaled(0, 7), start + scaled(14, 9), colour);
  ImGui::SetCursorScreenPos(start + scaled(20, 0));
  fact(name, fmt::format("{:.1f} m", metres));
}

std::string name_of(const engine::WeighedWay& way, const engine::Scene& scene) {
  if (way.exit) return scene.exits[*way.exit].name;
  if (way.waypoint) return scene.waypoints[*way.waypoint].name;
  if (way.lift) return scene.lifts[*way.lift].name;
  if (way.is_bank || !way.opening) return "Gates";
  return way.opening->name.empty() ? fmt::format("Gap of {:.1f} m", way.opening->width)
                                   : way.opening->name;
}

void weighed_ways(const engine::PersonReport& person, const engine::Scene& scene) {
  if (person.ways.size() < 2) return;
  text("Ways weighed", palette::kText, Font::kStrong);
  for (const engine::WeighedWay& way : person.ways) {
    fact(name_of(way, scene), (way.is_chosen ? "chosen, " : "") + clock_time(way.time));
  }
}

void dose_facts(const engine::Fate& fate, const engine::AirView& air) {
  const engine::Dose& dose = fate.dose;
  if (air.has_smoke) {
    fact("Exposure", fmt::format("{:.1f} s/m", fate.exposure));
    fact("Least visibility", dose.least_visibility < engine::kClearVisibility
                                 ? fmt::format("{:.1f} m", dose.least_visibility)
                                 : "clear");
  }
  if (air.has_gases) fact("Dose of gases", fmt::format("{:.3f}", dose.fed));
  if (dose.highest_temperature) {
    fact("Dose of heat", fmt::format("{:.3f}", dose.heat));
    fact("Hottest air", fmt::format("{:.0f} °C", *dose.highest_temperature));
  }
  if (dose.incapacitated_time) fact("Overcome at", clock_time(*dose.incapacitated_time));
}

void live_facts(const engine::PersonReport& person, const engine::Scene& scene) {
  fact("Free speed", fmt::format("{:.2f} m/s", person.free_speed));
  fact("State", name_status(person.status));
  fact("Start", clock_time(person.start_time));
  fact("Walked", fmt::format("{:.1f} m", person.distance));
  if (person.waypoint) fact("Waypoint", scene.waypoints[*person.waypoint].name);
  if (person.goal) fact("Goal", fmt::format("{:.1f}, {:.1f}", person.goal->x, person.goal->y));
  if (person.exit) fact("Exit", scene.exits[*person.exit].name);
  if (person.exit_time) fact("Left at", clock_time(*person.exit_time));
  way_fact("Abstract route", person.abstract_route, palette::kAbstractRoute);
  way_fact("Way by the field", person.field_way, palette::kFieldWay);
  weighed_ways(person, scene);
}

struct ToolInfo {
  Tool tool;
  Icon icon;
  const char* name;
  const char* title;
  const char* key;
  const char* hint;
};

constexpr std::array<ToolInfo, 7> kTools = {{
    {Tool::kSelect, Icon::kSelect, "select", "Select a person, and pan", "V", ""},
    {Tool::kWall, Icon::kWall, "wall", "Draw a wall", "W", "Drag; Shift snaps the angle"},
    {Tool::kBox, Icon::kBox, "box", "Draw a box", "B", "Drag over the ground to block"},
    {Tool::kErase, Icon::kErase, "erase", "Erase walls", "E", "Drag over what should be walkable"},
    {Tool::kCrowd, Icon::kCrowd, "crowd", "Add a crowd", "A", "Drag where they start"},
    {Tool::kExit, Icon::kExit, "exit", "Exits and other ways", "X",
     "Drag to add an exit; click an exit, door, flight or lift to close or open it"},
    {Tool::kPath, Icon::kPath, "path", "Find a path", "P", ""},
}};

void choose_crowd_exit(const Snapshot& now, ToolState& tools) {
  const std::vector<engine::Exit>& exits = now.scene().exits;
  const std::optional<int> chosen = tools.crowd_exit;
  ImGui::SetNextItemWidth(scaled(130));
  if (!ImGui::BeginCombo("##exit", chosen ? exits[*chosen].name.c_str() : "any exit")) return;
  const auto offer = [&](std::string_view name, std::optional<int> exit) {
    if (!row(name, chosen == exit)) return;
    tools.crowd_exit = exit;
    ImGui::CloseCurrentPopup();
  };
  offer("any exit", std::nullopt);
  for (int i = 0; i < std::ssize(exits); ++i) offer(exits[i].name, i);
  ImGui::EndCombo();
}

void show_tool_options(const Snapshot& now, ToolState& tools, ImVec2 place) {
  const ToolInfo& info = kTools[static_cast<std::size_t>(tools.tool)];
  begin_card("tool options", place, {0, 0}, scaled(12, 7));
  ImGui::AlignTextToFramePadding();
  text(info.title, palette::kText, Font::kStrong);
  ImGui::SameLine(0, scaled(14));
  if (tools.tool == Tool::kWall) {
    ImGui::SetNextItemWidth(scaled(54));
    ImGui::InputFloat("m thick", &tools.wall_thickness, 0, 0, "%.2f");
    tools.wall_thickness = std::clamp(tools.wall_thickness, 0.05F, 100.0F);
    ImGui::SameLine(0, scaled(14));
  } else if (tools.tool == Tool::kCrowd) {
    ImGui::SetNextItemWidth(scaled(70));
    ImGui::InputInt("people, to", &tools.crowd_count, 0);
    Probe::mark("crowd count");
    tools.crowd_count = std::max(tools.crowd_count, 1);
    ImGui::SameLine();
    choose_crowd_exit(now, tools);
    ImGui::SameLine(0, scaled(14));
  }
  text(tools.tool == Tool::kPath ? tools.path.summary() : info.hint, palette::kDimText);
  ImGui::End();
}

}  // namespace

void show_messages(RunControl& run, Dialogs& dialogs, const Viewport& map, Tool tool) {
  const Snapshot& now = *run.now;
  const float middle = map.left + map.width / 2;
  const ImVec2 top(middle, map.top + scaled(tool == Tool::kSelect ? 12 : 60));
  if (run.is_loading()) {
    begin_card("loading", {middle, map.top + map.height / 2}, {0.5F, 0.5F}, scaled(22, 14));
    text("Loading…");
    ImGui::End();
  } else if (!now.load_error.empty()) {
    show_load_error(run, dialogs, top, message_width(map));
  } else if (now.is_live() && now.is_finished && !now.live->state_hash.empty()) {
    show_outcome(now, top);
  } else if (!now.is_loaded()) {
    draw_text(*ImGui::GetBackgroundDrawList(), Font::kBody, {middle, map.top + map.height / 2},
              palette::kDimText, "Drop a scene or a run's folder here, or press Ctrl+O",
              {0.5F, 0.5F});
  }
  if (run.shows_notice())
    show_notice(now.notice, {middle, map.top + map.height - scaled(48)}, message_width(map));
}

void show_person(ViewState& view) {
  if (!view.now->visuals.person || !view.settings.person) return;
  const engine::PersonReport& person = *view.now->visuals.person;
  const engine::Scene& scene = view.now->scene();
  const Viewport& map = view.camera.viewport();
  ImGui::SetNextWindowSize({scaled(232), 0});
  begin_card("person", ImVec2(map.left + map.width, map.top) + scaled(-12, 12), {1, 0},
             scaled(13, 11));
  text("Person " + std::to_string(person.person + 1), palette::kText, Font::kStrong);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(18));
  if (icon_button("deselect", Icon::kClose, Emphasis::kQuiet, 18)) {
    view.settings.person.reset();
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(8, 4));
  if (person.crowd < std::ssize(scene.crowds)) fact("Crowd", scene.crowds[person.crowd].name);
  if (scene.floors.size() > 1) fact("Floor", scene.floors[person.floor].name);
  fact("At", fmt::format("{:.2f}, {:.2f}", person.position.x, person.position.y));
  if (view.now->is_live()) fact("Radius", fmt::format("{:.2f} m", person.radius));
  fact("Speed", fmt::format("{:.2f} m/s", person.speed));
  if (const auto& fates = view.now->visuals.fates)
    dose_facts(fates->people.at(person.person), view.now->frame().air);
  if (view.now->is_live()) live_facts(person, scene);
  ImGui::PopStyleVar();
  ImGui::End();
}

void show_tools(RunControl& run, ViewState& view, ToolState& tools) {
  const Viewport& map = view.camera.viewport();
  const ImVec2 corner = ImVec2(map.left, map.top) + scaled(12, 12);
  begin_card("tools", corner, {0, 0}, scaled(4, 4));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(0, 3));
  for (const ToolInfo& info : kTools) {
    if (!tools.can_use(info.tool)) continue;
    const bool is_chosen = tools.tool == info.tool;
    if (icon_button(info.name, info.icon, is_chosen ? Emphasis::kChosen : Emphasis::kQuiet)) {
      tools.choose(info.tool);
    }
    tooltip(info.title, info.key);
  }
  ImGui::Separator();
  if (view.now->is_live()) {
    ImGui::BeginDisabled(!view.now->live->can_undo);
    if (icon_button("undo", Icon::kUndo)) run.undo();
    tooltip("Undo", "Ctrl+Z");
    ImGui::EndDisabled();
  }
  if (icon_button("fit", Icon::kFit)) view.fits_plan = true;
  tooltip("Fit the plan", "F");
  const bool is_stacked = view.settings.is_stacked;
  if (icon_button("stacked", Icon::kStack, is_stacked ? Emphasis::kChosen : Emphasis::kQuiet)) {
    tools.show_stacked(!is_stacked);
  }
  tooltip("All floors in 3D. Drag to orbit, and right drag to pan", "D");
  ImGui::PopStyleVar();
  ImGui::End();
  if (tools.tool != Tool::kSelect) show_tool_options(*view.now, tools, corner + scaled(48, 0));
}

}  // namespace footfall::render
