#include "importer/suggestions.hpp"

namespace footfall::importer {
namespace {

constexpr double kSuggestedWidth = 1.2;
constexpr double kFloorPerPerson = 10;
constexpr double kMostSuggestedPeople = 200;

// Before the middle of the longest outer wall that has room before it.
Area beside_a_wall(const Part& part) {
  std::vector<Segment> edges;
  for_each_edge(Area{{part.ground.front().front()}},
                [&](const Segment& edge) { edges.push_back(edge); });
  std::ranges::stable_sort(edges, {}, [](const Segment& edge) { return -length(edge.b - edge.a); });
  edges.resize(std::min<std::size_t>(edges.size(), 20));
  for (const Segment& edge : edges) {
    const Point centre = (edge.a + edge.b) * 0.5;
    const Point half = (edge.b - edge.a) * (kSuggestedWidth / 2 / length(edge.b - edge.a));
    const Segment door{centre - half, centre + half};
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
