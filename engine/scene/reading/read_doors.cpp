// Reads doors and lifts.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

// A line that stops this short of a wall is taken to reach it (m).
constexpr double kDoorSlack = 0.5;
constexpr double kIntoWall = 0.002;
// So many people may pass one capped door in a step.
constexpr double kMostPassesPerStep = 8;

void lengthen_to_wall(Point& end, Point before, const EdgeIndex& outline) {
  const Point way = (end - before) * (1 / length(end - before));
  Box box;
  box.add(end);
  double nearest = kDoorSlack + 1;
  outline.for_each_near(box.grown(kDoorSlack), [&](std::size_t index) {
    const auto [a, b] = outline.edges()[index];
    const double slant = cross(way, b - a);
    if (slant <= 0) return;  // a wall that the line would leave, and not meet
    const double ahead = cross(a - end, b - a) / slant;
    const double along = cross(a - end, way) / slant;
    if (along >= -1e-9 && along <= 1 + 1e-9 && ahead > -kIntoWall)
      nearest = std::min(nearest, ahead);
  });
  if (nearest <= kDoorSlack) end = end + way * (nearest + kIntoWall);
}

Area beside(const Polyline& line, double from, double to) {
  std::vector<Area> strips;
  for (std::size_t end = 1; end < line.size(); ++end)
    strips.push_back(strip({line[end - 1], line[end]}, from, to));
  return unite(strips);
}

// The floor's own ground, or that of a flight which starts there.
bool has_ground(const Area& area, int floor, SceneDraft& draft) {
  if (!draft.clip_to_floor(area, floor).empty()) return true;
  if (draft.floor(floor).flight) return true;
  return std::ranges::any_of(draft.scene().floors, [&](const Floor& other) {
    return other.flight && ends_on(*other.flight, floor) &&
           square_metres(intersect(area, other.walkable)) > 1e-6;
  });
}

// A door that nobody has to pass would make an evacuation look quicker than it is.
void check_in_the_way(const Field& line, const Door& door, SceneDraft& draft) {
  if (!has_ground(beside(door.line, 0.01, 0.05), door.floor, draft) ||
      !has_ground(beside(door.line, -0.05, -0.01), door.floor, draft)) {
    line.fail(
        "the door has ground on one side only, so nobody would pass it; draw some floor "
        "beyond it, and put the exit there");
  }
  for (const Exit& exit : draft.scene().exits) {
    if (exit.floor != door.floor) continue;
    if (square_metres(intersect(beside(door.line, 0.01, 0.05), exit.area)) > 1e-6 &&
        square_metres(intersect(beside(door.line, -0.05, -0.01), exit.area)) > 1e-6) {
      draft.warn(
          line,
          fmt::format(
              "lies in exit {}, so people arrive before they pass it; move the exit beyond it",
              in_quotes(exit.name)));
    }
  }
  const EdgeIndex& outline = draft.outline(door.floor);
  for (const Point end : {door.line.front(), door.line.back()}) {
    const auto meets = [&](const Door& other) {
      if (&other == &door || other.floor != door.floor) return false;
      for (std::size_t to = 1; to < other.line.size(); ++to) {
        if (distance({other.line[to - 1], other.line[to]}, end) < kSmallestRadius) return true;
      }
      return false;
    };
    if (!outline.encloses(end) || outline.nearest(end, kSmallestRadius) ||
        door.line.front() == door.line.back() || std::ranges::any_of(draft.scene().doors, meets)) {
      continue;
    }
    draft.warn(line, fmt::format("ends in the open at ({:.9g}, {:.9g}), so people can walk round "
                                 "it; draw it from wall to wall",
                                 end.x, end.y));
    return;
  }
}

std::vector<LiftStop> read_stops(const Field& entry, SceneDraft& draft) {
  std::vector<int> floors;
  const Field listed = entry.require("floors", R"(["ground", "upper"])");
  for (const Field& name : listed.items()) floors.push_back(draft.level_floor(name));
  const auto elevation = [&](int floor) { return draft.floor(floor).elevation; };
  std::ranges::stable_sort(floors, {}, elevation);
  if (floors.size() < 2) listed.fail("a lift needs two floors or more; list them");
  std::vector<LiftStop> stops;
  for (const int floor : floors) {
    if (std::ranges::count(floors, floor) > 1) {
      listed.fail(fmt::format("lists {} twice; remove one", in_quotes(draft.floor(floor).name)));
    }
    stops.push_back({floor, draft.require_area(entry, floor, "landing")});
  }
  return stops;
}

}  // namespace

void read_doors(const Field& root, SceneDraft& draft) {
  const std::vector<Field> entries = root.entries(
      "door",
      {"name", "floor", "line", "open", "one_way", "max_flow", "service_time", "queue_when_shut"});
  for (const Field& entry : entries) {
    const Field line = entry.require("line", "\"LINESTRING (10 0, 10 1)\"");
    Door door{.name = entry.name(),
              .place = entry.place(),
              .floor = draft.floor_of(entry),
              .line = draft.read_line(line),
              .max_flow = entry.number_or("max_flow", 0, 0.001,
                                          kMostPassesPerStep / draft.scene().settings.dt, "1/s"),
              .service_time = {},
              .queues_when_shut = entry.flag_or("queue_when_shut", false),
              .is_open = entry.flag_or("open", true)};
    if (!draft.meets_floor(door.line, door.floor)) {
      line.fail(fmt::format("the door lies off {}; draw it across the opening",
                            draft.describe_floor(door.floor)));
    }
    door.line.erase(std::unique(door.line.begin(), door.line.end()), door.line.end());
    lengthen_to_wall(door.line.front(), door.line[1], draft.outline(door.floor));
    lengthen_to_wall(door.line.back(), door.line.end()[-2], draft.outline(door.floor));
    if (const auto way = entry.find("one_way")) {
      if (way->value().type == Value::Type::kOther) {
        way->fail(R"(say which way, looking along the line: "left-to-right" or "right-to-left")");
      }
      door.one_way = way->choice({"left-to-right", "right-to-left"}) == 0 ? 1 : -1;
    }
    if (const auto time = entry.find("service_time")) {
      if (door.max_flow > 0) time->fail("cannot be given with \"max_flow\"; remove one of the two");
      door.service_time = read_distribution(*time, kLegalTime, draft.scene().warnings);
    }
    draft.scene().doors.push_back(std::move(door));
  }
  for (std::size_t index = 0; index < entries.size(); ++index) {
    check_in_the_way(entries[index].require("line", {}), draft.scene().doors[index], draft);
  }
}

void read_lifts(const Field& root, SceneDraft& draft) {
  for (const Field& entry : root.entries("lift", {"name", "floors", "area", "capacity", "speed",
                                                  "door_time", "boarding_time", "open"})) {
    Lift lift{.name = entry.name(),
              .place = entry.place(),
              .stops = read_stops(entry, draft),
              .capacity = static_cast<int>(entry.number_or("capacity", 8, 1, 1000, "people")),
              .speed = entry.number_or("speed", 1.5, 0.01, 25, "m/s"),
              .door_time = entry.number_or("door_time", 3, 0, 600, "s"),
              .boarding_time = entry.number_or("boarding_time", 1, 0, 600, "s"),
              .is_open = entry.flag_or("open", true)};
    if (const auto capacity = entry.find("capacity")) static_cast<void>(capacity->whole_number());
    draft.scene().lifts.push_back(std::move(lift));
  }
}

}  // namespace footfall::engine
