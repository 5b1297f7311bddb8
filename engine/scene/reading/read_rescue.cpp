// Reads refuges, and who is fetched by whom.
#include <fmt/format.h>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

// A wheelchair counts as four people, and is given 0.9 m by 1.4 m.
constexpr double kRefugeAreaPerPerson = 0.9 * 1.4 / 4;  // m2
constexpr double kMostHelpers = 8;

// Of an evacuation chair. The speed up is ours.
constexpr double kChairSpeed = 1.5;  // m/s
constexpr double kChairSpeedDown = 0.83;
constexpr double kChairSpeedUp = 0.4;
constexpr Distribution kChairPreparation{
    .kind = Distribution::Kind::kUniform, .first = 30, .second = 80, .min = 30, .max = 80};

// Their team decides where they go, and when.
void require_plain_journey(const Field& field, const Crowd& crowd, std::string_view who) {
  if (crowd.via.empty() && !crowd.goals && !crowd.group_size && crowd.group.empty() &&
      !crowd.behaviours && crowd.planner.empty() &&
      !std::holds_alternative<Emission>(crowd.start)) {
    return;
  }
  field.fail(fmt::format(
      "{} must be a crowd or a room with no via, goals, group, behaviours or planner; remove those",
      who));
}

void link_to_team(const Field& name, Crowd& crowd, Scene& scene) {
  Assistance& assistance = *crowd.assistance;
  assistance.team = resolve_name(name, names_of(scene.crowds), "crowd");
  Crowd& team = scene.crowds[assistance.team];
  if (team.assistance) name.fail("those people need help themselves; name another crowd");
  if (std::cmp_less(headcount(team), assistance.helpers)) {
    name.fail(fmt::format("that team of {} is too small for `helpers = {}`; change one of the two",
                          headcount(team), assistance.helpers));
  }
  if (!scene.focus.empty()) name.fail("teams cannot be approximated; remove every [[focus]]");
  require_plain_journey(name, crowd, "those who are fetched");
  require_plain_journey(name, team, "the team");
  team.is_team = true;
}

}  // namespace

void read_refuges(const Field& root, SceneDraft& draft) {
  std::vector<Waypoint>& waypoints = draft.scene().waypoints;
  for (const Field& entry : root.entries("refuge", {"name", "floor", "area", "capacity"})) {
    if (std::ranges::count(draft.scene().exits, entry.name(), &Exit::name) > 0) {
      entry.fail("an exit has this name already; rename one of the two");
    }
    const int floor = draft.floor_of(entry);
    Area area = draft.require_area(entry, floor, "refuge");
    const double fitting = std::floor(square_metres(area) / kRefugeAreaPerPerson + 1e-6);
    const double capacity =
        entry.number_or("capacity", std::clamp(fitting, 1.0, 1e9), 1, 1e9, "people");
    if (const auto given = entry.find("capacity")) static_cast<void>(given->whole_number());
    waypoints.push_back({entry.name(), entry.place(), floor, std::move(area),
                         constant_distribution(0), kLongestTime, 0, static_cast<int>(capacity)});
  }
}

void read_own_refuges(const Field& entry, const Field& names, Crowd& crowd, const Scene& scene) {
  entry.forbid("exits", "cannot be given with \"refuges\"; remove one of the two");
  const int first = first_refuge(scene);
  const Words known = names_of(std::span(scene.waypoints).subspan(first));
  for (const Field& name : names.items()) {
    crowd.refuges.push_back(first + resolve_name(name, known, "refuge"));
  }
  if (crowd.refuges.empty()) names.fail("names no refuge; list one, or remove the key");
  std::ranges::sort(crowd.refuges);
  crowd.refuges.erase(std::unique(crowd.refuges.begin(), crowd.refuges.end()), crowd.refuges.end());
}

void read_assistance(const Field& entry, Crowd& crowd, std::vector<std::string>& warnings) {
  if (!entry.find("assisted_by")) {
    for (const std::string_view key : {"helpers", "preparation"}) {
      entry.forbid(key, "is for people who are fetched; add assisted_by = \"TEAM\", or remove it");
    }
    return;
  }
  const auto preparation = entry.find("preparation");
  if (const auto given = entry.find("helpers")) static_cast<void>(given->whole_number());
  crowd.assistance = {
      0, static_cast<int>(entry.number_or("helpers", 2, 1, kMostHelpers, "people")),
      preparation ? read_distribution(*preparation, kLegalTime, warnings) : kChairPreparation};
  if (!entry.find("speed")) crowd.speed = constant_distribution(kChairSpeed);
  crowd.has_own_speed = true;
  if (!crowd.speed_down) crowd.speed_down = constant_distribution(kChairSpeedDown);
  if (!crowd.speed_up) crowd.speed_up = constant_distribution(kChairSpeedUp);
  crowd.access = {entry.flag_or("stairs", true), entry.flag_or("escalators", false),
                  entry.flag_or("lifts", false)};
}

void read_teams(const Field& root, SceneDraft& draft) {
  Scene& scene = draft.scene();
  for (const std::string_view list : {"crowd", "room", "source"}) {
    for (const Field& entry :
         root.entries(list, with_member_keys({"count", "density", "positions", "load", "rate",
                                              "start", "end", "random", "schedule"}))) {
      const auto team = entry.find("assisted_by");
      if (!team) continue;
      // A room may have nobody in it.
      const auto crowd = std::ranges::find(scene.crowds, entry.place(), &Crowd::place);
      if (crowd != scene.crowds.end()) link_to_team(*team, *crowd, scene);
    }
  }
}

}  // namespace footfall::engine
