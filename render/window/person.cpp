#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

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

void live_facts(const engine::PersonReport& person, const engine::Scene& scene) {
  fact("Free speed", fmt::format("{:.2f} m/s", person.free_speed));
  fact("State", name_status(person.status));
  fact("Start", clock_time(person.start_time));
  fact("Walked", fmt::format("{:.1f} m", person.distance));
  if (!scene.hazards.empty()) fact("Exposure", fmt::format("{:.1f} s/m", person.exposure));
  if (person.waypoint) fact("Waypoint", scene.waypoints[*person.waypoint].name);
  if (person.goal) fact("Goal", fmt::format("{:.1f}, {:.1f}", person.goal->x, person.goal->y));
  if (person.exit) fact("Exit", scene.exits[*person.exit].name);
  if (person.exit_time) fact("Left at", clock_time(*person.exit_time));
  way_fact("Abstract route", person.abstract_route, palette::kAbstractRoute);
  way_fact("Way by the field", person.field_way, palette::kFieldWay);
  weighed_ways(person, scene);
}

}  // namespace

void show_person(Workspace& workspace) {
  if (!workspace.now->sight.person || !workspace.controls.interest.person) return;
  const engine::PersonReport& person = *workspace.now->sight.person;
  const engine::Scene& scene = workspace.now->scene();
  const Viewport& map = workspace.camera.viewport();
  ImGui::SetNextWindowSize({scaled(232), 0});
  begin_card("person", ImVec2(map.left + map.width, map.top) + scaled(-12, 12), {1, 0},
             scaled(13, 11));
  text("Person " + std::to_string(person.person + 1), palette::kText, Font::kStrong);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(18));
  if (icon_button("deselect", Icon::kClose, Emphasis::kQuiet, 18)) {
    workspace.controls.interest.person.reset();
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(8, 4));
  if (person.crowd < std::ssize(scene.crowds)) fact("Crowd", scene.crowds[person.crowd].name);
  if (scene.floors.size() > 1) fact("Floor", scene.floors[person.floor].name);
  fact("At", fmt::format("{:.2f}, {:.2f}", person.position.x, person.position.y));
  if (workspace.is_live()) fact("Radius", fmt::format("{:.2f} m", person.radius));
  fact("Speed", fmt::format("{:.2f} m/s", person.speed));
  if (workspace.is_live()) live_facts(person, scene);
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace footfall::render
