// Groups surfaces into storeys, fits the camera to them, and finds their walls.
#include "render/drawing/building.hpp"

#include "engine/geometry/area.hpp"

namespace footfall::render {
namespace {

// A landing has up to this many square metres, or more between broad flights.
constexpr double kLandingArea = 40;
constexpr double kLandingAreaPerWidthSquared = 3;
// In a small house, every floor is small.
constexpr double kLandingShareOfLargestFloor = 0.25;

// The shares of a surface that may lie over or under the rest of a plan.
constexpr double kMostOverlapOfOwnFlight = 0.5;
constexpr double kMostOverlap = 0.02;

constexpr double kHeadroom = 1.8;  // for people, who are not stretched

class StoreyFinder {
 public:
  explicit StoreyFinder(const engine::Scene& scene)
      : floors_(scene.floors), downs_(floors_.size()), ups_(floors_.size()) {
    for (int surface = 0; surface < std::ssize(floors_); ++surface) {
      const engine::Floor& floor = floors_[surface];
      areas_.push_back(engine::square_metres(floor.walkable));
      if (!floor.flight) continue;
      downs_[floor.flight->upper.floor].push_back(surface);
      ups_[floor.flight->lower.floor].push_back(surface);
    }
    largest_area_ = *std::max_element(areas_.begin(), areas_.end());
  }

  [[nodiscard]] std::vector<Storey> find() const {
    std::vector<Storey> storeys;
    std::vector<bool> is_shown(floors_.size());
    const auto add = [&](int floor) {
      storeys.push_back(storey_on(floor));
      for (const int surface : storeys.back().surfaces) is_shown[surface] = true;
    };
    for (int floor = 0; floor < std::ssize(floors_); ++floor) {
      if (!floors_[floor].flight && !is_landing(floor)) add(floor);
    }
    // What the others have no room for needs a plan of its own.
    const auto is_hidden = [&](int surface) { return !is_shown[surface]; };
    for (int floor = 0; floor < std::ssize(floors_); ++floor) {
      if (!is_landing(floor)) continue;
      if (is_hidden(floor) || std::ranges::any_of(downs_[floor], is_hidden)) add(floor);
    }
    std::ranges::stable_sort(storeys, {}, &Storey::elevation);
    return storeys;
  }

 private:
  [[nodiscard]] bool is_landing(int floor) const {
    if (downs_[floor].empty() || ups_[floor].empty()) return false;
    const engine::Segment& edge = floors_[downs_[floor].front()].flight->upper.edge;
    const double broad = kLandingAreaPerWidthSquared * dot(edge.b - edge.a, edge.b - edge.a);
    return areas_[floor] <= std::max(kLandingArea, broad) &&
           areas_[floor] <= kLandingShareOfLargestFloor * largest_area_;
  }

  bool add_if_clear(Storey& storey, int surface, double most_overlap) const {
    if (storey.shows(surface)) return false;
    const engine::Area& ground = floors_[surface].walkable;
    const Box box = engine::bounds(ground);
    double overlap = 0;
    for (const int other : storey.surfaces) {
      if (is_empty(common_part(box, engine::bounds(floors_[other].walkable)))) continue;
      overlap += engine::square_metres(engine::intersect(floors_[other].walkable, ground));
    }
    if (overlap > most_overlap * areas_[surface]) return false;
    storey.surfaces.push_back(surface);
    return true;
  }

  // On from a flight, by way of landings, for as long as the plan has room.
  void follow(Storey& storey, int flight, bool goes_down) const {
    const engine::Flight& ends = *floors_[flight].flight;
    const int floor = goes_down ? ends.lower.floor : ends.upper.floor;
    if (!is_landing(floor) || !add_if_clear(storey, floor, kMostOverlap)) return;
    for (const int next : goes_down ? downs_[floor] : ups_[floor]) {
      if (add_if_clear(storey, next, kMostOverlap)) follow(storey, next, goes_down);
    }
  }

  // The ways down come first, as they would be seen from the floor.
  [[nodiscard]] Storey storey_on(int floor) const {
    Storey storey{floor, floors_[floor].elevation, {floor}, {}, {}};
    storey.surfaces.insert(storey.surfaces.end(), downs_[floor].begin(), downs_[floor].end());
    for (const int flight : ups_[floor]) add_if_clear(storey, flight, kMostOverlapOfOwnFlight);
    for (const int flight : downs_[floor]) follow(storey, flight, true);
    for (const int flight : ups_[floor]) {
      if (storey.shows(flight)) follow(storey, flight, false);
    }
    storey.floor_bounds = engine::bounds(floors_[floor].walkable);
    for (const int surface : storey.surfaces) {
      const Box box = engine::bounds(floors_[surface].walkable);
      storey.bounds.add(box.low);
      storey.bounds.add(box.high);
    }
    return storey;
  }

  const std::vector<engine::Floor>& floors_;
  std::vector<std::vector<int>> downs_;  // the flights from each floor
  std::vector<std::vector<int>> ups_;
  std::vector<double> areas_;
  double largest_area_ = 0;
};

using engine::Segment;

// In metres. A scene's edge may miss its floor by a little.
constexpr double kFit = 0.002;

// Adds the parts of an edge along which none of the gaps lies.
void add_unless_open(const Segment& edge, const std::vector<Segment>& gaps,
                     std::vector<Segment>& walls) {
  const double span = length(edge.b - edge.a);
  const Point along = (edge.b - edge.a) * (1 / span);
  const auto at = [&](double metres) { return edge.a + along * metres; };
  std::vector<std::pair<double, double>> open;
  for (const Segment& gap : gaps) {
    const double a = std::clamp(dot(gap.a - edge.a, along), 0.0, span);
    const double b = std::clamp(dot(gap.b - edge.a, along), 0.0, span);
    if (a != b && distance(gap, at(a)) < kFit && distance(gap, at(b)) < kFit) {
      open.emplace_back(std::min(a, b), std::max(a, b));
    }
  }
  if (open.empty()) return walls.push_back(edge);
  std::sort(open.begin(), open.end());
  open.emplace_back(span, span);
  double reached = 0;
  for (const auto& [from, to] : open) {
    if (from > reached + kFit) walls.push_back({at(reached), at(from)});
    reached = std::max(reached, to);
  }
}

}  // namespace

Building::Building(const engine::Scene& scene)
    : storeys(StoreyFinder(scene).find()), storey_indices(scene.floors.size()) {
  for (int index = 0; index < std::ssize(storeys); ++index) {
    for (const int surface : storeys[index].surfaces) storey_indices[surface] = index;
  }
  for (int index = 0; index < std::ssize(storeys); ++index)
    storey_indices[storeys[index].floor] = index;
  for (const engine::Floor& floor : scene.floors) {
    Relief& relief = reliefs.emplace_back(Relief{floor.elevation, floor.elevation});
    if (!floor.flight) continue;
    const auto [lower, upper] = std::pair(floor.flight->lower, floor.flight->upper);
    relief = {scene.floors[lower.floor].elevation, scene.floors[upper.floor].elevation, lower.edge,
              upper.edge};
  }
}

// The more storeys, the flatter the look, so that less of each lies behind the next.
Angle stacked_angle(const Building& building) {
  const auto count = static_cast<double>(building.storeys.size());
  Angle angle{.turn = 22 * kDegree, .tilt = std::clamp(36 - 2 * count, 12.0, 32.0) * kDegree};
  const double rise = building.storeys.back().elevation - building.storeys.front().elevation;
  if (rise <= 0) return angle;
  double depths = 0;
  for (const Storey& storey : building.storeys) {
    const Point size = storey.floor_bounds.high - storey.floor_bounds.low;
    depths += size.y / std::cos(angle.turn);
  }
  const double clear_gap = depths / count * std::tan(angle.tilt);
  angle.spread = std::clamp(1.1 * clear_gap * (count - 1) / rise, 1.0, kWidestSpread);
  return angle;
}

void fit_stack(Camera& camera, const Building& building, Point margin) {
  std::vector<Point3> points;
  for (const Storey& storey : building.storeys) {
    for (const Point corner : corners(storey.floor_bounds)) {
      points.push_back({corner, storey.elevation});
      points.push_back({corner, storey.elevation + kHeadroom / camera.angle().spread});
    }
  }
  for (const Relief& relief : building.reliefs) {
    if (relief.low == relief.high) continue;
    points.insert(points.end(), {{relief.foot.a, relief.low},
                                 {relief.foot.b, relief.low},
                                 {relief.head.a, relief.high},
                                 {relief.head.b, relief.high}});
  }
  camera.fit(points, margin);
}

std::vector<Segment> walls_of(const engine::Scene& scene, int surface, FarEnds far_ends) {
  const engine::Floor& floor = scene.floors[surface];
  std::vector<Segment> gaps;
  for (const engine::Floor& other : scene.floors) {
    if (!other.flight) continue;
    const engine::Flight& flight = *other.flight;
    if (flight.lower.floor != surface && flight.upper.floor != surface) continue;
    for (const engine::FlightEnd& end : {flight.lower, flight.upper}) {
      if (end.floor == surface || far_ends == FarEnds::kOpen) gaps.push_back(end.edge);
    }
  }
  if (floor.flight) {
    for (const engine::FlightEnd& end : {floor.flight->lower, floor.flight->upper}) {
      // An end is open only where there is ground in front of it.
      std::vector<Segment> rim;
      engine::for_each_edge(scene.floors[end.floor].walkable,
                            [&](const Segment& edge) { rim.push_back(edge); });
      std::vector<Segment> blind;
      add_unless_open(end.edge, rim, blind);
      add_unless_open(end.edge, blind, gaps);
    }
  }
  std::vector<Segment> walls;
  engine::for_each_edge(floor.walkable,
                        [&](const Segment& edge) { add_unless_open(edge, gaps, walls); });
  return walls;
}

}  // namespace footfall::render
