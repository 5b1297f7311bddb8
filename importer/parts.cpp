// Splits the floor into connected parts, checks their zones, and suggests missing ones.
#include "importer/parts.hpp"

#include <map>
#include <utility>

#include "engine/geometry/shapes.hpp"

namespace footfall::importer {
namespace {

constexpr double kStepsPerMetre = 10'000;
constexpr double kSmallestPart = 2;  // m2; a smaller nook counts with the ground that it adjoins
constexpr double kZoneReach = 0.3;

// Widens a zone that has no room for a person. Returns whether it can then be used.
bool fit_to_ground(Zone& zone, const Storey& storey, Notes& notes) {
  if (!zone.positions.empty()) return true;
  if (zone.area.empty()) {
    notes.warn("Skipped {}, which has no area.", zone.name);
    return false;
  }
  const Point centre = middle(bounds(zone.area));
  const auto has_ground = [&](const Area& area) {
    const Area covered = intersect(area, storey.ground);
    if (zone.use == Use::kExit || covered.empty()) return square_metres(covered) > 1e-3;
    const Area near = clip(storey.ground, bounds(covered).grown(1));
    return square_metres(intersect(covered, grow(near, -kBodyRadius))) > 0.01;
  };
  zone.area = rounded(zone.area, kStepsPerMetre);
  if (has_ground(zone.area)) return true;
  zone.area = rounded(offset(zone.area, kZoneReach), kStepsPerMetre);
  if (has_ground(zone.area)) {
    notes.warn("Widened {} at {} by {} m, as nobody could have stood in it.", zone.name,
               point_text(centre), kZoneReach);
    return true;
  }
  notes.warn("Skipped {} at {}, which lies off the floor.", zone.name, point_text(centre));
  return false;
}

// One polygon is several parts where it narrows to less than a body.
void split_for_bodies(const Area& ground, std::size_t storey, std::vector<Part>& parts) {
  Area cores = grow(ground, -kBodyRadius + 1e-4);
  if (cores.empty()) return;
  std::ranges::stable_sort(cores, {},
                           [](const Polygon& core) { return -square_metres(Area{core}); });
  const auto add = [&](const Area& own, const Area& core) {
    parts.push_back({storey, own, core, square_metres(own), interior_point(core)});
  };
  std::vector<Area> others;
  for (const Polygon& core : std::span(cores).subspan(1)) {
    Area own = grow(Area{core}, kBodyRadius - 1e-3);
    if (square_metres(own) < kSmallestPart) continue;
    add(own, {core});
    others.push_back(std::move(own));
  }
  // The largest part is what is left, less the slivers in the corners of the others.
  Area rest = subtract(ground, unite(others));
  const Point inside = interior_point(Area{cores.front()});
  std::erase_if(rest, [&](const Polygon& polygon) { return !contains(Area{polygon}, inside); });
  add(rest, {cores.front()});
}

void find_ways_out(const Plan& plan, std::vector<Part>& parts) {
  const auto parts_at = [&](const Zone& zone) {
    std::vector<Part*> met;
    for (Part& part : parts) {
      if (part.meets(zone)) met.push_back(&part);
    }
    return met;
  };
  const auto parts_before = [&](const Stair::End& end) {
    return parts_at({Use::kWaypoint, {}, end.storey, strip(end.edge, 0.01, 0.05)});
  };
  std::multimap<Part*, Part*> reached_from;
  for (const Stair& stair : plan.stairs) {
    const std::vector<Part*> heads = parts_before(stair.upper);
    for (Part* foot : parts_before(stair.lower)) {
      for (Part* head : heads) {
        if (stair.direction != "up") reached_from.emplace(foot, head);
        if (stair.direction != "down") reached_from.emplace(head, foot);
      }
    }
  }
  std::vector<Part*> pending;
  for (const Zone& zone : plan.zones) {
    if (zone.use == Use::kExit) append(pending, parts_at(zone));
  }
  while (!pending.empty()) {
    Part* const part = pending.back();
    pending.pop_back();
    if (std::exchange(part->has_way_out, true)) continue;
    const auto [first, last] = reached_from.equal_range(part);
    for (auto way = first; way != last; ++way) pending.push_back(way->second);
  }
}

constexpr double kSuggestedWidth = 1.2;
constexpr double kFloorPerPerson = 10;
constexpr double kMostSuggestedPeople = 200;

// An exit at the middle of the longest outer wall that has room in front of it.
Area beside_a_wall(const Part& part) {
  std::vector<Segment> edges;
  for_each_edge(Area{{part.ground.front().front()}},
                [&](const Segment& edge) { edges.push_back(edge); });
  std::ranges::stable_sort(edges, {}, [](const Segment& edge) { return -length(edge); });
  edges.resize(std::min<std::size_t>(edges.size(), 20));
  for (const Segment& edge : edges) {
    const Segment door = centred(middle_of(edge), edge.b - edge.a, kSuggestedWidth);
    const Area approach = strip(door, 0.3, 1);
    if (square_metres(intersect(approach, part.core)) > 0.9 * square_metres(approach)) {
      return strip(door, 0.01, 0.5);
    }
  }
  return rectangle(Box{part.inside, part.inside}.grown(kBodyRadius));
}

std::vector<Area> exits_for(const Part& part, const Storey& storey) {
  std::vector<Area> exits;
  for (const Segment& doorway : storey.doorways) {
    const Area threshold = strip(doorway, -0.3, 0.3);
    if (!intersect(threshold, part.core).empty()) exits.push_back(threshold);
  }
  if (exits.empty()) exits.push_back(beside_a_wall(part));
  return exits;
}

// A simple outline round this part and no other.
Area outline_of(const Part& part, const std::vector<Part>& parts) {
  Polygon polygon = grow(part.core, 0.09).front();
  const auto is_empty = [&](const Ring& hole) {
    return std::ranges::none_of(parts, [&](const Part& other) {
      return other.storey == part.storey && contains(Area{{hole}}, other.inside);
    });
  };
  polygon.erase(std::remove_if(polygon.begin() + 1, polygon.end(), is_empty), polygon.end());
  return simplified({polygon}, 0.09);
}

}  // namespace

bool Part::meets(const Zone& zone) const {
  if (zone.storey != storey) return false;
  if (!zone.positions.empty()) return contains(ground, zone.positions.front());
  if (!overlap(bounds(zone.area), bounds(ground))) return false;
  const Area shared = intersect(zone.area, ground);
  // Not only in a nook that is too tight to enter.
  return square_metres(shared) > 1e-3 && !intersect(grow(shared, kBodyRadius), core).empty();
}

void snap_and_fit_zones(Plan& plan, Notes& notes) {
  double vertices = 0;
  for (Storey& storey : plan.storeys) {
    storey.ground = rounded(storey.ground, kStepsPerMetre);
    for_each_edge(storey.ground, [&](const Segment&) { ++vertices; });
  }
  require_vertices(vertices);
  std::set<std::string> dropped;
  for (Zone& zone : plan.zones) {
    if (!fit_to_ground(zone, plan.storeys[zone.storey], notes)) dropped.insert(zone.name);
  }
  const auto is_dropped = [&](const std::string& name) { return dropped.contains(name); };
  std::erase_if(plan.zones, [&](const Zone& zone) { return is_dropped(zone.name); });
  for (Zone& zone : plan.zones) {
    if (std::erase_if(zone.via, is_dropped) + std::erase_if(zone.exits, is_dropped) == 0) continue;
    notes.warn("The journey of {} has lost a skipped area.", zone.name);
  }
}

std::vector<Part> find_parts(const Plan& plan, Notes& notes) {
  std::vector<Part> parts;
  for (std::size_t storey = 0; storey < plan.storeys.size(); ++storey) {
    std::vector<Area> flights;
    for (const Stair& stair : plan.stairs) {
      if (stair.lower.storey == storey || stair.upper.storey == storey)
        flights.push_back(stair.footprint());
    }
    for (const Polygon& polygon : subtract(plan.storeys[storey].ground, unite(flights))) {
      split_for_bodies({polygon}, storey, parts);
    }
  }
  if (parts.empty()) {
    reject("it shows no floor with room for a person. Check --scale, and which layers are used.");
  }
  std::ranges::stable_sort(parts, {}, [](const Part& part) { return -part.size; });
  find_ways_out(plan, parts);
  const auto trapped =
      static_cast<std::size_t>(std::ranges::count(parts, false, &Part::has_way_out));
  if (parts.size() > 1 && trapped > 0) {
    notes.warn(
        "The floor is in {} disconnected parts, {}. Doors may be drawn shut{}.", parts.size(),
        trapped == parts.size() ? "none with an exit" : fmt::format("{} with no way out", trapped),
        plan.storeys.size() > 1 ? ", or stairs be missing" : "");
  }
  return parts;
}

std::vector<std::string> list_parts(const Plan& plan, const std::vector<Part>& parts) {
  constexpr std::size_t kMostListedParts = 20;
  std::vector<std::string> lines;
  double rest = 0;
  for (const Part& part : parts) {
    if (lines.size() == kMostListedParts) {
      rest += part.size;
      continue;
    }
    lines.push_back(fmt::format(
        "part {}: {:.1f} m2 round {}{}, {}", lines.size() + 1, part.size, point_text(part.inside),
        plan.storeys.size() > 1 ? " on " + plan.storeys[part.storey].name : "",
        part.has_way_out ? "with a way out" : "with no exit"));
  }
  if (rest > 0) {
    lines.push_back(fmt::format("and {} of {:.1f} m2 in all",
                                counted(parts.size() - lines.size(), "smaller part"), rest));
  }
  return lines;
}

std::vector<Zone> suggest_zones(const Plan& plan, const std::vector<Part>& parts) {
  Plan extended = plan;
  const bool has_people = std::ranges::any_of(plan.zones, &Zone::holds_people);
  for (const Part& part : parts) {
    const auto starts_here = [&](const Zone& zone) {
      return zone.holds_people() && part.meets(zone);
    };
    const bool needs_exit =
        has_people ? std::ranges::any_of(plan.zones, starts_here) : &part == parts.data();
    if (part.has_way_out || !needs_exit) continue;
    for (const Area& area : exits_for(part, plan.storeys[part.storey])) {
      extended.add(Use::kExit, part.storey, rounded(area, 100));
    }
  }
  if (!has_people) {
    const Part& largest = parts.front();
    const bool is_alone = std::ranges::count(parts, largest.storey, &Part::storey) == 1;
    const double people =
        std::min(std::ceil(square_metres(largest.core) / kFloorPerPerson), kMostSuggestedPeople);
    extended
        .add(Use::kCrowd, largest.storey,
             is_alone ? Area() : rounded(outline_of(largest, parts), 100))
        .keys = {fmt::format("count = {:.0f}", people)};
  }
  return {extended.zones.begin() + static_cast<std::ptrdiff_t>(plan.zones.size()),
          extended.zones.end()};
}

}  // namespace footfall::importer
