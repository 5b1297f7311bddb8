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

// Whether it is on a flight, or meets one that starts on its floor.
bool meets_flight(const Zone& side, SceneDraft& draft) {
  if (draft.floor(side.floor).flight) return true;
  return std::ranges::any_of(draft.scene().floors, [&](const Floor& other) {
    return other.flight && ends_on(*other.flight, side.floor) &&
           square_metres(intersect(side.area, other.walkable)) > 1e-6;
  });
}

// A door that nobody has to pass would make an evacuation look quicker than it is. `sides` are the
// two strips along it, and `grounds` their parts on its floor.
void check_in_the_way(const Field& line, const Door& door, std::span<const Zone> sides,
                      std::span<const Area> grounds, SceneDraft& draft) {
  for (const int side : {0, 1}) {
    if (!grounds[side].empty() || meets_flight(sides[side], draft)) continue;
    line.fail(
        "the door has ground on one side only, so nobody would pass it; draw some floor "
        "beyond it, and put the exit there");
  }
  for (const Exit& exit : draft.scene().exits) {
    const auto is_in_exit = [&](const Zone& side) {
      return square_metres(intersect(side.area, exit.area)) > 1e-6;
    };
    if (exit.floor != door.floor || !std::ranges::all_of(sides, is_in_exit)) continue;
    draft.warn(line,
               fmt::format(
                   "lies in exit {}, so people arrive before they pass it; move the exit beyond it",
                   in_quotes(exit.name)));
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
  const std::vector<int> floors = read_served_floors(entry, "lift", draft);
  const Field wkt = entry.require("area", kAreaExample);
  // It serves floors of different offsets, so it is in the scene's coordinates.
  const Area area = draft.read_area(wkt);
  std::vector<LiftStop> stops;
  for (const int floor : floors) {
    stops.push_back({floor, draft.clip_to_floor(area, floor)});
    draft.require_ground(wkt, stops.back().area, floor, "landing");
  }
  return stops;
}

// Floors that `order` leaves out come after the others, from the top down.
void read_evacuation_mode(const Field& entry, Lift& lift, const Scene& scene) {
  const auto discharge = entry.find("discharge");
  if (!discharge) {
    return entry.forbid("order",
                        "is for an evacuation lift; add discharge = \"FLOOR\", or remove it");
  }
  Words names;
  for (const LiftStop& stop : lift.stops) names.emplace_back(scene.floors[stop.floor].name);
  lift.discharge = resolve_name(*discharge, names, "floor of this lift");
  const auto is_new = [&](int stop) {
    return stop != lift.discharge && std::ranges::count(lift.order, stop) == 0;
  };
  if (const auto order = entry.find("order")) {
    for (const Field& name : order->items()) {
      const std::vector<std::size_t> found = find_names(name.text(), names);
      if (found.size() > 1) {
        std::copy_if(found.rbegin(), found.rend(), std::back_inserter(lift.order), is_new);
        continue;
      }
      const int stop = found.empty() ? resolve_name(name, names, "floor of this lift")
                                     : static_cast<int>(found[0]);
      if (!is_new(stop)) name.fail("is listed twice, or is the discharge floor; remove it");
      lift.order.push_back(stop);
    }
  }
  for (int stop = static_cast<int>(names.size()) - 1; stop >= 0; --stop) {
    if (is_new(stop)) lift.order.push_back(stop);
  }
}

}  // namespace

std::vector<Field> door_entries(const Field& root) {
  return root.entries("door", {"name", "floor", "line", "cut", "open", "one_way", "max_flow",
                               "service_time", "queue_when_shut"});
}

void read_doors(const Field& root, SceneDraft& draft) {
  const std::vector<Field> entries = door_entries(root);
  for (const Field& entry : entries) {
    const Field line = entry.require("line", "\"LINESTRING (10 0, 10 1)\"");
    const int floor = draft.floor_of(entry);
    Door door{.name = entry.name(),
              .place = entry.place(),
              .floor = floor,
              .line = draft.read_line(line, floor),
              .max_flow = entry.number_or("max_flow", 0, 0.001,
                                          kMostPassesPerStep / draft.scene().settings.dt, "1/s"),
              .service_time = {},
              .queues_when_shut = entry.flag_or("queue_when_shut", false),
              .is_open = entry.flag_or("open", true)};
    if (!draft.meets_floor(door.line, door.floor)) {
      line.fail(fmt::format(
          "the door lies off {}; draw it across the opening, or add cut = true to make one",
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
  std::vector<Zone> sides;
  for (const Door& door : draft.scene().doors) {
    sides.push_back({{}, door.floor, beside(door.line, 0.01, 0.05)});
    sides.push_back({{}, door.floor, beside(door.line, -0.05, -0.01)});
  }
  const std::vector<Area> grounds = draft.clip_to_floors(sides);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    check_in_the_way(entries[index].require("line", {}), draft.scene().doors[index],
                     std::span(sides).subspan(2 * index, 2),
                     std::span(grounds).subspan(2 * index, 2), draft);
  }
}

void read_lifts(const Field& root, SceneDraft& draft) {
  for (const Field& entry :
       root.entries("lift", {"name", "floors", "area", "capacity", "speed", "door_time",
                             "boarding_time", "open", "discharge", "order"})) {
    Lift lift{.name = entry.name(),
              .place = entry.place(),
              .stops = read_stops(entry, draft),
              .capacity = static_cast<int>(entry.number_or("capacity", 8, 1, 1000, "people")),
              .speed = entry.number_or("speed", 1.5, 0.01, 25, "m/s"),
              .door_time = entry.number_or("door_time", 3, 0, 600, "s"),
              .boarding_time = entry.number_or("boarding_time", 1, 0, 600, "s"),
              .is_open = entry.flag_or("open", true)};
    if (const auto capacity = entry.find("capacity")) static_cast<void>(capacity->whole_number());
    read_evacuation_mode(entry, lift, draft.scene());
    draft.scene().lifts.push_back(std::move(lift));
  }
}

}  // namespace footfall::engine
