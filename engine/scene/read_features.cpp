#include <fmt/format.h>

#include <set>

#include "engine/scene/limits.hpp"
#include "engine/scene/read_entries.hpp"
#include "engine/scene/words.hpp"

// What is drawn on a floor: terrain, exits and measuring lines.
namespace footfall::engine {
namespace {

constexpr double kSlowestTerrain = 0.05;
constexpr double kFastestTerrain = 2;
constexpr std::string_view kAreaExample = "\"POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))\"";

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

bool meets_floor(const Polyline& line, const EdgeIndex& outline) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Segment piece{line[i - 1], line[i]};
    if (outline.encloses((piece.a + piece.b) * 0.5) || outline.crosses(piece)) return true;
  }
  return false;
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
    if (factor) terrain.speed_factor = factor->number(kSlowestTerrain, kFastestTerrain, "");
    factors.insert(terrain.speed_factor);
    if (factors.size() > kMostSpeedFactors) {
      factor.value_or(entry).fail(fmt::format(
          "past the limit of {} different speed factors; round them", kMostSpeedFactors));
    }
    const Field area = entry.require("area", kAreaExample);
    terrain.area = draft.clip_to_floor(draft.read_area(area), terrain.floor);
    if (terrain.area.empty()) {
      draft.warn(area, fmt::format("has no effect, as it lies off {}; check its coordinates",
                                   draft.describe_floor(terrain.floor)));
    } else {
      draft.scene().terrains.push_back(std::move(terrain));
    }
  }
}

void read_exits(const Field& root, SceneDraft& draft) {
  for (const Field& entry : root.entries("exit", {"name", "floor", "area"})) {
    const int floor = draft.floor_of(entry);
    const Field area = entry.require("area", kAreaExample);
    Area clipped = draft.clip_to_floor(draft.read_area(area), floor);
    if (clipped.empty()) {
      area.fail(
          fmt::format("the exit lies off {}; move or extend it so that it overlaps ground "
                      "where people can stand",
                      draft.describe_floor(floor)));
    }
    draft.scene().exits.push_back({entry.name(), entry.place(), floor, std::move(clipped)});
  }
}

void read_measures(const Field& root, SceneDraft& draft) {
  for (const Field& entry : root.entries("measure", {"name", "floor", "line", "area"})) {
    if (const auto area = entry.find("area")) {
      area->fail("measuring an area is not supported in this version; give a \"line\" instead");
    }
    const int floor = draft.floor_of(entry);
    const Field wkt = entry.require("line", "\"LINESTRING (5 0, 5 10)\"");
    Polyline line = draft.read_line(wkt);
    if (!meets_floor(line, draft.outline(floor))) {
      draft.warn(wkt, fmt::format("nobody can cross it, as it lies off {}; check its coordinates",
                                  draft.describe_floor(floor)));
    }
    draft.scene().measures.push_back({entry.name(), entry.place(), floor, std::move(line)});
  }
}

}  // namespace footfall::engine
