// Reads what is drawn on a floor: terrain, exits, waypoints, hazards, measures and zones.
#include <fmt/format.h>

#include <set>

#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kSlowestTerrain = 0.05;
constexpr double kFastestTerrain = 2;
constexpr double kThickestSmoke = 100;

// A terrain with no kind is a kind of its own.
int read_kind(const Field& entry, std::vector<std::string>& kinds) {
  const Field field = entry.find("kind").value_or(entry.require("name", {}));
  if (trim(field.text()).empty()) field.fail("a kind cannot be blank; write one like \"grass\"");
  if (const auto known = find_name(field.text(), Words(kinds.begin(), kinds.end()))) {
    return static_cast<int>(*known);
  }
  if (kinds.size() == kMostTerrainKinds) {
    field.fail(fmt::format("past the limit of {} kinds of terrain; give similar ones one \"kind\"",
                           kMostTerrainKinds));
  }
  kinds.push_back(field.text());
  return static_cast<int>(kinds.size()) - 1;
}

std::vector<Zone> read_zone_list(const Field& root, std::string_view list, SceneDraft& draft) {
  std::vector<Zone> zones;
  for (const Field& entry : root.entries(list, {"name", "floor", "area"})) {
    const int floor = draft.floor_of(entry);
    const Field wkt = entry.require("area", kAreaExample);
    Area area = draft.read_area(wkt, floor);
    if (draft.clip_to_floor(area, floor).empty()) {
      wkt.fail(fmt::format("the {} lies off {}; move or extend it so that it overlaps that", list,
                           draft.describe_floor(floor)));
    }
    zones.push_back({entry.name(), floor, std::move(area)});
  }
  return zones;
}

}  // namespace

void read_terrains(const Field& root, SceneDraft& draft) {
  std::set<double> factors;
  for (const Field& entry :
       root.entries("terrain", {"name", "floor", "kind", "area", "speed_factor"})) {
    Terrain terrain{.name = entry.name(),
                    .place = entry.place(),
                    .floor = draft.floor_of(entry),
                    .kind = read_kind(entry, draft.scene().terrain_kinds),
                    .area = {}};
    const auto factor = entry.find("speed_factor");
    if (factor && draft.floor(terrain.floor).flight) {
      factor->fail("a flight sets people's speed itself; remove it, or name a level floor");
    }
    if (factor) terrain.speed_factor = factor->number(kSlowestTerrain, kFastestTerrain, "");
    factors.insert(terrain.speed_factor);
    if (factors.size() > kMostSpeedFactors) {
      factor.value_or(entry).fail(fmt::format(
          "past the limit of {} different speed factors; round them", kMostSpeedFactors));
    }
    const Field area = entry.require("area", kAreaExample);
    terrain.area = draft.clip_to_floor(draft.read_area(area, terrain.floor), terrain.floor);
    if (terrain.area.empty()) {
      draft.warn(area, fmt::format("has no effect, as it lies off {}; check its coordinates",
                                   draft.describe_floor(terrain.floor)));
    } else {
      draft.scene().terrains.push_back(std::move(terrain));
    }
  }
}

void read_exits(const Field& root, SceneDraft& draft) {
  for (const Field& entry :
       root.entries("exit", {"name", "floor", "area", "open", "width", "familiarity"})) {
    const int floor = draft.floor_of(entry);
    Exit exit{entry.name(), entry.place(), floor, draft.require_area(entry, floor, "exit"),
              entry.flag_or("open", true)};
    if (const auto width = entry.find("width")) {
      exit.width = width->number(2 * kSmallestRadius, kWidestScene, "m");
    }
    exit.familiarity = entry.number_or("familiarity", 1, 0, 1, "");
    draft.scene().exits.push_back(std::move(exit));
  }
}

void read_waypoints(const Field& root, SceneDraft& draft) {
  for (const Field& entry :
       root.entries("waypoint", {"name", "floor", "area", "wait", "until", "every"})) {
    const int floor = draft.floor_of(entry);
    const auto wait = entry.find("wait");
    draft.scene().waypoints.push_back(
        {entry.name(), entry.place(), floor, draft.require_area(entry, floor, "waypoint"),
         wait ? read_distribution(*wait, kLegalTime, draft.scene().warnings)
              : constant_distribution(0),
         entry.number_or("until", 0, 0, kLongestTime, "s"),
         entry.number_or("every", 0, draft.scene().settings.dt, kLongestTime, "s")});
  }
}

void read_hazards(const Field& root, SceneDraft& draft) {
  for (const Field& entry : root.entries("hazard", {"name", "floor", "area", "extinction", "spread",
                                                    "reach", "temperature", "gases"})) {
    const int floor = draft.floor_of(entry);
    Hazard hazard{entry.name(),
                  entry.place(),
                  floor,
                  draft.require_area(entry, floor, "hazard"),
                  {},
                  entry.number_or("spread", 0, 0.001, 100, "m/s"),
                  entry.number_or("reach", 50, 0, kWidestScene, "m")};
    if (hazard.spread == 0)
      entry.forbid("reach", "limits the spreading; add \"spread\", or remove it");
    const Field extinction = entry.require("extinction", "[[30, 0], [120, 4]]");
    const auto read = [](const Field& value) { return value.number(0, kThickestSmoke, "1/m"); };
    if (extinction.value().type == Value::Type::kList) {
      for (const auto& [time, value] : extinction.timed_values()) {
        hazard.extinction.push_back({time, read(value)});
      }
    } else {
      hazard.extinction.push_back({0, read(extinction)});
    }
    read_mixture(entry, hazard);
    draft.scene().hazards.push_back(std::move(hazard));
  }
}

void read_measures(const Field& root, SceneDraft& draft) {
  for (const Field& entry : root.entries("measure", {"name", "floor", "line", "area"})) {
    const int floor = draft.floor_of(entry);
    if (const auto area = entry.find("area")) {
      if (entry.find("line")) area->fail("a measure has a \"line\" or an \"area\"; remove one");
      draft.scene().measuring_areas.push_back(
          {entry.name(), floor, draft.require_area(entry, floor, "measuring area")});
      continue;
    }
    const Field wkt = entry.require("line", "\"LINESTRING (5 0, 5 10)\"");
    draft.scene().measures.push_back(
        {entry.name(), entry.place(), floor, draft.read_line(wkt, floor)});
  }
}

void read_zones(const Field& root, SceneDraft& draft) {
  draft.scene().regions = read_zone_list(root, "region", draft);
  draft.scene().focus = read_zone_list(root, "focus", draft);
  if (draft.scene().focus.empty()) return;
  draft.warn(root.require("focus", {}).items().front(),
             "people outside the focus are only approximated, and never queue there; remove every "
             "[[focus]] for an evacuation time");
}

}  // namespace footfall::engine
