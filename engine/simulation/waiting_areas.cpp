// Lays out the places to wait at a waypoint, and the ways round its walls.
#include "engine/simulation/waiting_areas.hpp"

#include <algorithm>
#include <span>

#include "engine/geometry/area.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/navigation/plan/outline.hpp"
#include "engine/scene/allowed_ground.hpp"

namespace footfall::engine {
namespace {

// Nobody chooses to wait within this distance of an opening narrower than the second (m).
constexpr double kKeptClear = 1.5;
constexpr double kNarrowWay = 2;
// With more corners than this, people make straight for their spot.
constexpr std::size_t kMostTurns = 400;
// A way round a wall may leave the area by this much (m).
constexpr double kSurroundings = 2;

Point to_point(kernels::Vec2 point) { return {point.x, point.y}; }

void keep_ways_clear(const Plan& plan, int floor, kernels::SpotRange& range,
                     std::vector<kernels::Vec2>& all) {
  std::vector<Segment> lines;
  const Point origin = plan.grid.origins[floor];
  for (const Opening& opening : plan.openings) {
    if (opening.is_there && opening.floor == floor && opening.kind == Opening::Kind::kGap &&
        opening.width < kNarrowWay) {
      lines.push_back({opening.line.a - origin, opening.line.b - origin});
    }
  }
  const EdgeIndex narrows(std::move(lines));
  const auto spots = std::span(all).subspan(range.first, range.end - range.first);
  const auto is_clear = [&](kernels::Vec2 spot) {
    return !narrows.nearest(to_point(spot), kKeptClear);
  };
  // A small area has no such choice.
  const auto clear = std::ranges::count_if(spots, is_clear);
  if (2 * clear < std::ssize(spots)) return;
  std::stable_partition(spots.begin(), spots.end(), is_clear);
  range.end = range.first + static_cast<std::int32_t>(clear);
}

// A body's width outside each corner that juts out.
std::vector<Point> turns_in(const Area& ground, const EdgeIndex& walls, double radius) {
  std::vector<Point> turns;
  for (const Corner& corner : corners_of(ground)) {
    if (!corner.juts_out()) continue;
    const Point outwards =
        unit_along({corner.before, corner.at}) + unit_along({corner.after, corner.at});
    if (length(outwards) < 1e-6) continue;
    const Point turn = corner.at + outwards * (2 * radius / length(outwards));
    if (walls.encloses(turn) && !walls.nearest(turn, radius)) turns.push_back(turn);
  }
  return turns;
}

// Between each two, by Floyd and Warshall's method.
std::vector<double> distances_between(std::span<const Point> turns, const EdgeIndex& walls) {
  const std::size_t count = turns.size();
  std::vector<double> distances(count * count);
  for (std::size_t pair = 0; pair < distances.size(); ++pair) {
    const Segment way{turns[pair / count], turns[pair % count]};
    distances[pair] = walls.crosses(way) ? kernels::kFar : length(way);
  }
  for (std::size_t via = 0; via < count; ++via) {
    for (std::size_t from = 0; from < count; ++from) {
      for (std::size_t to = 0; to < count; ++to) {
        double& known = distances[from * count + to];
        known = std::min(known, distances[from * count + via] + distances[via * count + to]);
      }
    }
  }
  return distances;
}

}  // namespace

void lay_out_waiting_area(const Scene& scene, const Navigation& navigation,
                          const Waypoint& waypoint, int body, kernels::Stay& stay,
                          FixtureTables& tables) {
  const Plan& plan = navigation.plan;
  keep_ways_clear(plan, waypoint.floor, stay.spots, tables.spots);

  const Body& size = navigation.bodies.classes[body];
  const Area ground = plan.grid.to_local(
      waypoint.floor,
      allowed_ground(scene, waypoint.floor,
                     navigation.bodies.capabilities[size.capability].forbidden_terrains,
                     clip(less_shut_doors(scene, waypoint.floor),
                          bounds(waypoint.area).grown(kSurroundings))));
  const EdgeIndex walls(ground);
  const std::vector<Point> turns = turns_in(ground, walls, size.radius);
  if (turns.empty() || turns.size() > kMostTurns) return;

  stay.walls.first = static_cast<std::int32_t>(tables.stay_walls.size());
  for (const Segment& wall : walls.edges()) tables.stay_walls.push_back(to_edge(wall));
  stay.walls.end = static_cast<std::int32_t>(tables.stay_walls.size());
  stay.turns.first = static_cast<std::int32_t>(tables.turns.size());
  for (const Point turn : turns) tables.turns.push_back(to_vec2(turn));
  stay.turns.end = static_cast<std::int32_t>(tables.turns.size());

  const std::vector<double> between = distances_between(turns, walls);
  stay.first_detour = static_cast<std::int32_t>(tables.detours.size());
  for (int spot = stay.spots.first; spot < stay.spots.end; ++spot) {
    const std::size_t first = tables.detours.size();
    tables.detours.resize(first + turns.size(), kernels::kFar);
    for (std::size_t last = 0; last < turns.size(); ++last) {
      const Segment way{turns[last], to_point(tables.spots[spot])};
      if (walls.crosses(way)) continue;
      for (std::size_t turn = 0; turn < turns.size(); ++turn) {
        float& detour = tables.detours[first + turn];
        detour =
            std::min(detour, static_cast<float>(between[last * turns.size() + turn] + length(way)));
      }
    }
  }
}

}  // namespace footfall::engine
