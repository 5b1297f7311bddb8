// Spreads each hazard over the lattice, by a search in which a link is shut while its door is.
#include "engine/simulation/air/hazard_spread.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>
#include <unordered_map>

#include "engine/base/memory.hpp"
#include "engine/geometry/area.hpp"
#include "engine/navigation/containers.hpp"
#include "engine/navigation/plan/outline.hpp"

namespace footfall::engine {
namespace {

using kernels::kFar;

// Smoke that leaves after a door has shut is searched for again. After so many times, what has got
// through keeps up with its hazard.
constexpr int kMostSearches = 4;

Box reach_of(const Scene& scene, const Hazard& hazard) {
  return bounds(hazard.area)
      .grown(std::min(hazard.reach, hazard.spread * scene.settings.max_time) + 1);
}

// Touching counts, so that nothing gets through a wall's corner.
bool meet(const Segment& link, const Segment& wall) {
  const auto parts = [](const Segment& line, const Segment& ends) {
    return cross(line.b - line.a, ends.a - line.a) * cross(line.b - line.a, ends.b - line.a) <= 0;
  };
  return parts(link, wall) && parts(wall, link) && overlap(segment_box(link), segment_box(wall));
}

// The links of the lattice that smoke can take, within a box.
class SmokeLattice {
 public:
  SmokeLattice(const Scene& scene, const TileGrid& grid, const SmokeBarriers& barriers,
               const Box& box)
      : scene_(scene),
        grid_(grid),
        barriers_(barriers),
        box_(box),
        is_ready_(scene.floors.size()) {}

  // Calls visit(node, metres, switches), where the last are those of a door on the link, or null.
  template <typename Visit>
  void for_each_link(NodeRef from, Visit visit) {
    prepare(grid_.tiles[from.tile].surface);
    const unsigned marks = marks_[from.tile][from.node];
    const auto door_to = [&](NodeRef to) {
      return (marks & kIsByDoor) != 0 ? door_between(from, to) : nullptr;
    };
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      const NodeRef to = grid_.neighbour(from, direction);
      if (((marks >> direction) & 1) != 0 || to.tile == kNone) continue;
      visit(to, grid_.cell * (direction % 2 == 0 ? 1 : std::numbers::sqrt2), door_to(to));
    }
    if ((marks & kHasJoin) == 0) return;
    for (const NodeRef to : joins_[from]) {
      prepare(grid_.tiles[to.tile].surface);
      const std::vector<double>* door = door_between(from, to);
      visit(to, length(point_of(to) - point_of(from)),
            door != nullptr ? door : door_between(to, from));
    }
  }

 private:
  // The bits below these are for the directions in which a wall lies.
  static constexpr unsigned kIsByDoor = 1U << kernels::kDirections;
  static constexpr unsigned kHasJoin = kIsByDoor << 1;

  [[nodiscard]] Point point_of(NodeRef at) const {
    const int row = at.node / kTileSide;
    return grid_.point_in(at.tile, at.node % kTileSide, row);
  }

  template <typename Visit>
  void for_each_node_near(int surface, const Segment& line, Visit visit) const {
    for_each_square_near(line, 2 * grid_.cell, grid_.low(surface), grid_.cell, [&](int x, int y) {
      const NodeRef at = grid_.node_in(surface, {x, y});
      if (at.tile != kNone) visit(at);
    });
  }

  const std::vector<double>* door_between(NodeRef from, NodeRef to) const {
    const auto near = doors_.find(from);
    if (near == doors_.end()) return nullptr;
    for (const auto& [switches, line] : near->second) {
      if (meet({point_of(from), point_of(to)}, line)) return switches;
    }
    return nullptr;
  }

  void add_wall(int surface, const Segment& wall) {
    for_each_node_near(surface, wall, [&](NodeRef at) {
      const Point point = point_of(at);
      for (int direction = 0; direction < kernels::kDirections; ++direction) {
        const Point step{grid_.cell * kernels::step_x(direction),
                         grid_.cell * kernels::step_y(direction)};
        if (meet({point, point + step}, wall)) marks_[at.tile][at.node] |= 1U << direction;
      }
    });
  }

  void add_door(int surface, std::span<const Segment> edges, const std::vector<double>& switches) {
    for (const Segment& drawn : edges) {
      const Segment line = grid_.to_local(surface, drawn);
      for_each_node_near(surface, line, [&](NodeRef at) {
        marks_[at.tile][at.node] |= kIsByDoor;
        doors_[at].emplace_back(&switches, line);
      });
    }
  }

  // The edge has this surface on its left.
  void add_join(int surface, int beyond, const Segment& edge) {
    const Point along = unit_along(edge);
    // Far enough that the middle of the cell is on the same side.
    const Point aside = Point{-along.y, along.x} * (0.75 * grid_.cell);
    const int places = std::max(floor_int(length(edge) / grid_.cell) - 1, 1);
    for (int place = 1; place <= places; ++place) {
      const Point point = edge.a + (edge.b - edge.a) * (place / (places + 1.0));
      const NodeRef from = grid_.node_at(surface, point + aside);
      const NodeRef to = grid_.node_at(beyond, point - aside);
      if (from.tile == kNone || to.tile == kNone) continue;
      marks_[from.tile][from.node] |= kHasJoin;
      joins_[from].push_back(to);
    }
  }

  void prepare(int surface) {
    if (is_ready_[surface]) return;
    is_ready_[surface] = true;
    for_each_edge((*barriers_.ground)[surface], [&](const Segment& wall) {
      if (overlap(segment_box(wall), box_)) add_wall(surface, grid_.to_local(surface, wall));
    });
    for (int door = 0; door < std::ssize(scene_.doors); ++door) {
      if (scene_.doors[door].floor != surface || barriers_.switches[door].empty()) continue;
      add_door(surface, polyline_edges(scene_.doors[door].line), barriers_.switches[door]);
    }
    for (const auto& [floor, walls, switches] : barriers_.former_walls) {
      if (floor == surface) add_door(surface, walls, switches);
    }
    for (int other = 0; other < std::ssize(scene_.floors); ++other) {
      const std::optional<Flight>& flight = scene_.floors[other].flight;
      if (!flight) continue;
      for (const FlightEnd& end : {flight->lower, flight->upper}) {
        const Segment edge = grid_.to_local(surface, end.edge);
        if (surface == end.floor) add_join(surface, other, edge);
        if (surface == other) add_join(surface, end.floor, reversed(edge));
      }
    }
  }

  const Scene& scene_;
  const TileGrid& grid_;
  const SmokeBarriers& barriers_;
  Box box_;
  std::vector<bool> is_ready_;  // by surface
  std::unordered_map<int, std::array<std::uint16_t, kTileNodes>> marks_;
  std::map<NodeRef, std::vector<NodeRef>> joins_;
  std::map<NodeRef, std::vector<std::pair<const std::vector<double>*, Segment>>> doors_;
};

struct Front {
  kernels::SmokeLag lag{kFar, kFar};
  float distance = 0;  // m
};
using Fronts = std::map<int, std::array<Front, kTileNodes>>;  // by tile

// Dijkstra's algorithm, for the smoke that leaves the hazard's area at the time `from`.
Fronts search(SmokeLattice& lattice, std::span<const NodeRef> sources, double spread, double reach,
              double from) {
  Fronts fronts;
  MinHeap<std::pair<float, NodeRef>> open;
  const auto offer = [&](NodeRef at, const Front& front) {
    Front& known = fronts[at.tile][at.node];
    if (front.lag.delay >= known.lag.delay) return;
    known = front;
    if (reach > 0) open.emplace(front.lag.delay, at);
  };
  for (const NodeRef at : sources) offer(at, {{0, kFar}, 0});
  while (!open.empty()) {
    const auto [delay, at] = open.take();
    const Front here = fronts[at.tile][at.node];
    if (delay > here.lag.delay) continue;
    lattice.for_each_link(at, [&](NodeRef to, double metres, const std::vector<double>* switches) {
      if (here.distance + metres > reach) return;
      double passes = from + here.lag.delay;
      double until = here.lag.until;
      if (switches != nullptr) {
        auto next = std::ranges::upper_bound(*switches, passes);
        if (const bool is_shut = (next - switches->begin()) % 2 == 1; is_shut) {
          if (next == switches->end()) return;
          passes = *next++;
        }
        if (next != switches->end()) until = std::min(until, *next - (passes - from));
      }
      offer(to, {{static_cast<float>(passes - from + metres / spread), static_cast<float>(until)},
                 static_cast<float>(here.distance + metres)});
    });
  }
  return fronts;
}

// The last time before there is any smoke.
double onset_of(const std::vector<TimedValue>& course) {
  const auto thick =
      std::ranges::find_if(course, [](const TimedValue& it) { return it.value > 0; });
  return (thick == course.begin() ? *thick : thick[-1]).time;
}

using PatchLags = std::pair<kernels::SmokePatch, std::array<kernels::SmokeLag, kTileNodes>>;

void add_patches(const Scene& scene, const TileGrid& grid, const SmokeBarriers& barriers,
                 const Hazard& hazard, kernels::SmokePatch patch,
                 std::multimap<int, PatchLags>& by_tile) {
  const Box box = reach_of(scene, hazard);
  const double nodes =
      std::min((box.high.x - box.low.x) * (box.high.y - box.low.y) / (grid.cell * grid.cell),
               static_cast<double>(grid.tiles.size()) * kTileNodes);
  require_memory(nodes * 48, fmt::format("{}: the hazard", hazard.place), "lower its `reach`");
  SmokeLattice lattice(scene, grid, barriers, box);
  const std::vector<NodeRef> sources =
      nodes_inside(grid, hazard.floor, grid.to_local(hazard.floor, hazard.area));
  const double reach = std::min(hazard.reach, hazard.spread * scene.settings.max_time);
  double from = onset_of(hazard.extinction);
  for (int searches = 1; searches <= kMostSearches; ++searches) {
    patch.from = static_cast<float>(from);
    float first_cut = kFar;
    for (const auto& [tile, fronts] : search(lattice, sources, hazard.spread, reach, from)) {
      auto& lags = by_tile.emplace(tile, PatchLags{patch, {}})->second.second;
      for (int node = 0; node < kTileNodes; ++node) {
        lags[node] = {fronts[node].lag.delay,
                      searches < kMostSearches ? fronts[node].lag.until : kFar};
        first_cut = std::min(first_cut, lags[node].until);
      }
    }
    if (first_cut >= hazard.extinction.back().time) return;
    // Late enough to find the door shut, whatever the rounding.
    from = first_cut + 0.01;
  }
}

// Returns its index, or kNone.
int add_mixture(const Hazard& hazard, std::vector<kernels::Mixture>& mixtures) {
  if (!hazard.temperature && hazard.gases.empty()) return kNone;
  kernels::Mixture& mixture = mixtures.emplace_back();
  mixture.values[kernels::kOxygen] = kernels::kCleanOxygen;
  std::ranges::transform(hazard.gases, mixture.values,
                         [](double it) { return static_cast<float>(it); });
  mixture.values[kernels::kExtinction] = static_cast<float>(
      std::max(std::ranges::max(hazard.extinction, {}, &TimedValue::value).value, 1e-20));
  mixture.values[kernels::kTemperature] = static_cast<float>(hazard.temperature.value_or(0));
  mixture.has_temperature = hazard.temperature ? 1 : 0;
  return static_cast<int>(mixtures.size()) - 1;
}

}  // namespace

bool SmokeBarriers::follow(const Scene& scene) {
  std::vector<Box> reaches;
  for (const Hazard& hazard : scene.hazards) {
    if (hazard.spread > 0) reaches.push_back(reach_of(scene, hazard));
  }
  if (reaches.empty()) return false;
  bool matters = false;
  switches.resize(scene.doors.size());
  for (std::size_t door = 0; door < switches.size(); ++door) {
    if (scene.doors[door].is_open == (switches[door].size() % 2 == 0)) continue;
    switches[door].push_back(scene.changed_at);
    Box box;
    for (const Point point : scene.doors[door].line) box.add(point);
    matters =
        matters || std::ranges::any_of(reaches, [&](const Box& it) { return overlap(it, box); });
  }
  std::vector<Area> now;
  for (std::size_t floor = 0; floor < scene.floors.size(); ++floor) {
    const Area& walkable = scene.floors[floor].walkable;
    now.push_back(ground ? (*ground)[floor] : walkable);
    const Area added = now.back() == walkable ? Area() : subtract(walkable, now.back());
    if (added.empty()) continue;
    FormerWalls& former =
        former_walls.emplace_back(FormerWalls{static_cast<int>(floor), {}, {0, scene.changed_at}});
    for_each_edge(added, [&](const Segment& edge) { former.walls.push_back(edge); });
    now.back() = unite(std::array{now.back(), walkable});
    matters = true;
  }
  if (!ground || matters) ground = std::make_shared<std::vector<Area>>(std::move(now));
  return matters;
}

HazardSpread spread_hazards(const Scene& scene, const TileGrid& grid,
                            const SmokeBarriers& barriers) {
  HazardSpread spread;
  std::multimap<int, PatchLags> by_tile;
  for (const Hazard& hazard : scene.hazards) {
    const auto first = static_cast<std::int32_t>(spread.courses.size());
    for (const auto& [time, value] : hazard.extinction)
      spread.courses.push_back(to_vec2({time, value}));
    add_patches(scene, grid, barriers, hazard,
                {first, static_cast<std::int32_t>(spread.courses.size()), 0, 0,
                 add_mixture(hazard, spread.mixtures)},
                by_tile);
  }
  for (const auto& [tile, entry] : by_tile) {
    const auto index = static_cast<std::int32_t>(spread.patches.size());
    spread.first_patch.resize(tile + 1, index);
    spread.patches.emplace_back(entry.first).first_lag = index;
    spread.lags.insert(spread.lags.end(), entry.second.begin(), entry.second.end());
  }
  spread.first_patch.resize(grid.tiles.size() + 1,
                            static_cast<std::int32_t>(spread.patches.size()));
  return spread;
}

}  // namespace footfall::engine
