// Samples each measuring line against the ground that people can reach.
#include "engine/scene/blind_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"

namespace footfall::engine {
namespace {

// A line this near to some ground lies along its edge (m).
constexpr double kEdgeNearness = 1e-3;
// More of a line than this in an exit is a way past it, and not just its end (m).
constexpr double kLongestInExit = 0.6;
constexpr double kSampleSpacing = 0.05;
constexpr double kMostSamples = 2000;  // to a segment

bool is_ever_shut(int exit, std::span<const Event> events) {
  const auto shuts_it = [&](const Change& change) {
    const auto* switched = std::get_if<Switch>(&change);
    return switched != nullptr && !switched->is_open &&
           std::ranges::any_of(switched->openings, [&](const Switchable& it) {
             return it.kind == Switchable::Kind::kExit && it.index == exit;
           });
  };
  return std::ranges::any_of(
      events, [&](const Event& it) { return std::ranges::any_of(it.changes, shuts_it); });
}

// Whether everyone who steps into it leaves.
bool takes_everyone(const Scene& scene, int exit, std::span<const Event> events) {
  const auto leaves_there = [&](const Crowd& it) {
    return it.via.empty() && it.exit_shares.empty() && std::ranges::binary_search(it.exits, exit);
  };
  return std::ranges::all_of(scene.crowds, leaves_there) && !is_ever_shut(exit, events);
}

// Where people come onto a floor.
struct Entries {
  std::vector<Area> areas;
  std::vector<Point> points;
};

Entries entries_of(const Scene& scene, int floor) {
  Entries entries;
  for (const Crowd& crowd : scene.crowds) {
    if (crowd.floor != floor) continue;
    if (const auto* it = std::get_if<Scatter>(&crowd.start)) entries.areas.push_back(it->area);
    if (const auto* it = std::get_if<Emission>(&crowd.start)) entries.areas.push_back(it->area);
    if (const auto* it = std::get_if<GivenPositions>(&crowd.start)) {
      for (const GivenPosition& row : it->rows) entries.points.push_back(row.point);
    }
  }
  for (const Floor& other : scene.floors) {
    if (!other.flight) continue;
    if (&other == &scene.floors[floor]) entries.areas.push_back(other.walkable);
    for (const FlightEnd& end : {other.flight->lower, other.flight->upper}) {
      if (end.floor == floor) entries.areas.push_back(strip(end.edge, 0, kSampleSpacing));
    }
  }
  for (const Lift& lift : scene.lifts) {
    for (const LiftStop& stop : lift.stops) {
      if (stop.floor == floor) entries.areas.push_back(stop.area);
    }
  }
  return entries;
}

// The parts of a floor on which people can be.
struct ReachableGround {
  EdgeIndex ground;
  EdgeIndex exits;
};

ReachableGround reachable_ground_on(const Scene& scene, int floor, std::span<const Event> events) {
  std::vector<Area> exits;
  for (int exit = 0; exit < std::ssize(scene.exits); ++exit) {
    if (scene.exits[exit].floor == floor && takes_everyone(scene, exit, events)) {
      exits.push_back(scene.exits[exit].area);
    }
  }
  const Area all_exits = unite(exits);
  Area parts = subtract(scene.floors[floor].walkable, all_exits);
  const Entries entries = entries_of(scene, floor);
  const auto is_empty_of_people = [&](const Polygon& part) {
    const EdgeIndex outline(Area{part});
    const Box box = bounds({part});
    const auto holds = [&](Point it) { return outline.encloses(it); };
    const auto meets = [&](const Area& it) {
      return overlap(box, bounds(it)) && !intersect(it, {part}).empty();
    };
    return std::ranges::none_of(entries.points, holds) &&
           std::ranges::none_of(entries.areas, meets);
  };
  if (parts.size() > 1) std::erase_if(parts, is_empty_of_people);
  return {EdgeIndex(parts), EdgeIndex(all_exits)};
}

}  // namespace

std::vector<std::string> blind_line_warnings(const Scene& scene, std::span<const Event> events) {
  std::vector<std::string> warnings;
  std::map<int, ReachableGround> floors;
  for (const Measure& measure : scene.measures) {
    if (!floors.contains(measure.floor)) {
      floors.emplace(measure.floor, reachable_ground_on(scene, measure.floor, events));
    }
    const auto& [ground, exits] = floors.at(measure.floor);
    bool is_reached = false;
    double in_exits = 0;
    for (std::size_t end = 1; end < measure.line.size(); ++end) {
      const Segment piece{measure.line[end - 1], measure.line[end]};
      const int samples =
          static_cast<int>(std::min(length(piece) / kSampleSpacing, kMostSamples)) + 1;
      for (int sample = 0; sample < samples; ++sample) {
        const Point at = piece.a + (piece.b - piece.a) * ((sample + 0.5) / samples);
        if (ground.encloses(at) || ground.nearest(at, kEdgeNearness)) {
          is_reached = true;
        } else if (exits.encloses(at) || exits.nearest(at, kEdgeNearness)) {
          in_exits += length(piece) / samples;
        }
      }
    }
    if (in_exits > (is_reached ? kLongestInExit : 0)) {
      warnings.push_back(fmt::format(
          "{}: {:.1f} m of it lies inside an exit, where people have left before they cross it; "
          "move it to the exit's near edge, or before that",
          measure.place, in_exits));
    } else if (!is_reached) {
      warnings.push_back(
          fmt::format("{}: nobody can cross it, as it lies off the ground that people can reach on "
                      "floor {}, or "
                      "beyond an exit; check its coordinates",
                      measure.place, in_quotes(scene.floors[measure.floor].name)));
    }
  }
  return warnings;
}

}  // namespace footfall::engine
