// What the readers share: reading shapes, finding files and keeping to the limits.
#include "engine/scene/reading/scene_draft.hpp"

#include <fmt/format.h>

#include "engine/base/memory.hpp"
#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/limits.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;

constexpr double kTraceOfRounding = 1e-6;  // square metres
// Finding the free memory takes longer than reading a room.
constexpr double kPeopleBetweenMemoryChecks = 1000;

Area unless_trace(Area area) {
  if (square_metres(area) < kTraceOfRounding) area.clear();
  return area;
}

}  // namespace

SceneDraft::SceneDraft(const fs::path& file) : folder_(file.parent_path()) {
  scene_.file = file.string();
  scene_.name = file.stem().string();
}

SceneDraft::SceneDraft(Scene scene)
    : scene_(std::move(scene)), folder_(fs::path(scene_.file).parent_path()) {}

void SceneDraft::apply(const Change& change) {
  engine::apply(change, scene_);
  if (const auto* reshaping = std::get_if<Reshaping>(&change)) outlines_.erase(reshaping->floor);
}

void SceneDraft::warn(const Field& field, std::string_view problem) {
  scene_.warnings.push_back(fmt::format("{}: {}", field.subject(), problem));
}

Area SceneDraft::read_area(const Field& wkt) {
  count_vertices(wkt, wkt_vertices(wkt.text()));
  try {
    return engine::read_area(wkt.text());
  } catch (const WktError& error) {
    wkt.fail_in_text(error.line(), error.what());
  }
}

Polyline SceneDraft::read_line(const Field& wkt) {
  count_vertices(wkt, wkt_vertices(wkt.text()));
  try {
    return read_polyline(wkt.text());
  } catch (const WktError& error) {
    wkt.fail_in_text(error.line(), error.what());
  }
}

Area SceneDraft::read_area(const Field& wkt, int floor_index) {
  return translated(read_area(wkt), offset(floor_index));
}

Polyline SceneDraft::read_line(const Field& wkt, int floor_index) {
  Polyline line = read_line(wkt);
  for (Point& point : line) point = point + offset(floor_index);
  return line;
}

Point SceneDraft::offset(int floor_index) const {
  const auto found = offsets_.find(floor_index);
  return found == offsets_.end() ? Point{} : found->second;
}

int SceneDraft::floor_of(const Field& entry) const {
  const auto name = entry.find("floor");
  return name ? resolve_name(*name, names_of(scene_.floors), "floor") : 0;
}

int SceneDraft::level_floor(const Field& name) const {
  const int index = resolve_name(name, names_of(scene_.floors), "floor");
  if (floor(index).flight) name.fail("not a level floor; add a [[floor]] as a landing");
  return index;
}

void SceneDraft::require_ground(const Field& wkt, const Area& ground, int floor_index,
                                std::string_view what, std::string_view remedy) const {
  if (!ground.empty()) return;
  wkt.fail(fmt::format("the {} lies off {}; {}", what, describe_floor(floor_index), remedy));
}

Area SceneDraft::area_on_floor(const Field& wkt, int floor_index, std::string_view what,
                               std::string_view remedy) {
  Area clipped = clip_to_floor(read_area(wkt, floor_index), floor_index);
  require_ground(wkt, clipped, floor_index, what, remedy);
  return clipped;
}

Area SceneDraft::require_area(const Field& entry, int floor_index, std::string_view what) {
  return area_on_floor(entry.require("area", kAreaExample), floor_index, what, kOverlapRemedy);
}

const Floor& SceneDraft::floor(int index) const {
  return scene_.floors[static_cast<std::size_t>(index)];
}

Words SceneDraft::storey_names() const {
  Words names;
  for (const Floor& floor : scene_.floors) {
    if (!floor.flight) names.emplace_back(floor.name);
  }
  for (const Staircase& staircase : scene_.staircases) {
    names.resize(names.size() - staircase.landings.size());
  }
  return names;
}

const EdgeIndex& SceneDraft::outline(int floor_index) {
  return outlines_.try_emplace(floor_index, floor(floor_index).walkable).first->second;
}

bool SceneDraft::meets_floor(const Polyline& line, int floor_index) {
  const EdgeIndex& edges = outline(floor_index);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Segment piece{line[i - 1], line[i]};
    const Point middle = middle_of(piece);
    // It may lie along the outline, where a flight starts.
    if (edges.encloses(middle) || edges.crosses(piece) || edges.nearest(middle, 1e-3)) return true;
  }
  return false;
}

Area SceneDraft::clip_to_floor(const Area& area, int floor_index) const {
  return unless_trace(intersect(area, floor(floor_index).walkable));
}

std::vector<Area> SceneDraft::clip_to_floors(std::span<const Zone> zones) const {
  std::map<int, std::vector<std::size_t>> by_floor;
  for (std::size_t zone = 0; zone < zones.size(); ++zone)
    by_floor[zones[zone].floor].push_back(zone);
  std::vector<Area> grounds(zones.size());
  for (const auto& [index, own] : by_floor) {
    std::vector<Area> drawn;
    drawn.reserve(own.size());
    for (const std::size_t zone : own) drawn.push_back(zones[zone].area);
    std::vector<Area> parts = intersect_each(drawn, floor(index).walkable);
    for (std::size_t i = 0; i < own.size(); ++i)
      grounds[own[i]] = unless_trace(std::move(parts[i]));
  }
  return grounds;
}

std::string SceneDraft::describe_floor(int index) const {
  const Box box = bounds(floor(index).walkable);
  return fmt::format(
      "the walkable area of floor {}, which spans ({:.9g}, {:.9g}) to ({:.9g}, {:.9g})",
      in_quotes(floor(index).name), box.low.x, box.low.y, box.high.x, box.high.y);
}

fs::path SceneDraft::locate(const Field& file) const {
  std::string name = file.text();
  if (trim(name).empty() || name.find('\0') != std::string::npos) {
    file.fail("not the name of a file; give its path from the scene's folder");
  }
  return locate_file(folder_, std::move(name));
}

void SceneDraft::count_vertices(const Field& source, std::int64_t vertices) {
  vertices_ += vertices;
  if (vertices_ > kMostVertices) {
    source.fail(
        fmt::format("this brings the scene to {} polygon vertices, past the limit of {} "
                    "million; simplify the geometry",
                    vertices_, kMostVertices / 1'000'000));
  }
}

void SceneDraft::count_people(const Field& source, double people) {
  people_ += people;
  if (people_ > people_with_memory_ + kPeopleBetweenMemoryChecks) {
    require_memory(people_ * kBytesPerPerson,
                   fmt::format("{}: the scene's {:.12g} people", source.subject(), people_),
                   "use fewer people, or a machine with more memory");
    people_with_memory_ = people_;
  }
  if (people_ > kMostPeople) {
    source.fail(fmt::format("past the limit of {} people; use fewer", kMostPeople));
  }
}

fs::path locate_file(const fs::path& folder, std::string name) {
  // A scene written on Windows separates folders with backslashes.
  if (std::error_code ignored; !fs::exists(folder / name, ignored)) {
    std::ranges::replace(name, '\\', '/');
  }
  return folder / name;
}

bool is_goals_file(std::string_view text) {
  const std::string words = lower_case(trim(text));
  return words != "anywhere" && !words.ends_with(')') && !words.ends_with(" empty");
}

std::int64_t wkt_vertices(std::string_view wkt) {
  // A ring has as many commas as vertices, and the commas between rings follow a bracket.
  std::int64_t vertices = 0;
  char previous = 0;
  for (const char c : wkt) {
    if (c == ',' && previous != ')') ++vertices;
    if (c > ' ') previous = c;
  }
  return vertices;
}

}  // namespace footfall::engine
