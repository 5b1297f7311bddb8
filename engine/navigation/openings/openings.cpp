// Lists a plan's openings: flights, gaps, doors and exits.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "engine/geometry/area.hpp"
#include "engine/navigation/openings/features.hpp"

namespace footfall::engine {
namespace {

constexpr std::uint64_t kEveryBody = ~std::uint64_t{0};
// A door that is drawn this near to a neck is that neck (m).
constexpr double kDoorReach = 0.6;
// Two flights this near to each other share a landing, and people take turns on it and for this far
// round it (m).
constexpr double kWidestLanding = 4;
constexpr double kBeyondLanding = 1.5;

// Gives each opening its number, and its edges to the kernels.
class OpeningList {
 public:
  OpeningList(const TileGrid& grid, std::span<const Opening> known, FoundOpenings& found)
      : grid_(grid), found_(found) {
    found.openings.assign(known.begin(), known.end());
    for (int number = 0; number < std::ssize(known); ++number) {
      found.openings[number].is_there = false;
      numbers_.emplace(key_of(known[number]), number);
    }
  }

  // `opening.line` is in local coordinates. Several body classes may bring the same one.
  int add(Opening opening) {
    const Point origin = grid_.origins[opening.floor];
    opening.line = {opening.line.a + origin, opening.line.b + origin};
    const auto [entry, is_new] = numbers_.emplace(key_of(opening), found_.openings.size());
    if (is_new) found_.openings.emplace_back();
    found_.openings[entry->second] = std::move(opening);
    return entry->second;
  }

  [[nodiscard]] kernels::OpeningEdge edge_of(int opening, const Segment& edge,
                                             std::uint64_t bodies) const {
    const auto interval = static_cast<std::uint32_t>(std::clamp(
        std::round(kernels::kTicksPerSecond / found_.openings[opening].capacity), 1.0, 4e9));
    return {to_edge(edge), bodies, opening, kNone, kNone, kNone, 0, false, interval, 0};
  }

  void add_edge(int surface, const kernels::OpeningEdge& edge) {
    found_.edges.push_back({surface, edge});
  }

 private:
  using Key = std::tuple<Opening::Kind, std::string, int, std::int64_t, std::int64_t, std::int64_t>;

  static Key key_of(const Opening& it) {
    const auto rounded = [](double metres) { return std::llround(metres * 997); };
    const Point middle = middle_of(it.line);
    return {it.kind, it.name, it.floor, rounded(middle.x), rounded(middle.y), rounded(it.width)};
  }

  const TileGrid& grid_;
  FoundOpenings& found_;
  std::map<Key, int> numbers_;
};

// Finds the gaps, doors and exits of one domain.
class DomainOpenings {
 public:
  DomainOpenings(const Scene& scene, const Domain& domain, Point origin, const Outline& outline,
                 double body_width, OpeningList& list)
      : scene_(scene),
        domain_(domain),
        origin_(origin),
        outline_(outline),
        body_width_(body_width),
        list_(list) {}

  void add_gaps_and_doors(std::span<const Neck> necks) {
    const std::vector<Segment> lines = merge_necks(outline_, necks, body_width_);
    const EdgeIndex index(lines);
    std::vector<const Door*> doors(lines.size());
    for (const Door& door : scene_.doors) {
      if (door.floor != domain_.surface || is_walled_up(door)) continue;
      Polyline line = door.line;
      for (Point& point : line) point = point - origin_;
      const std::vector<std::size_t> near = lines_along(index, line);
      if (near.size() == 1 && doors[near[0]] == nullptr && spans(lines[near[0]], line)) {
        doors[near[0]] = &door;
      } else {
        add_level(&door, line, walkable_length(line));
      }
    }
    for (std::size_t neck = 0; neck < lines.size(); ++neck) {
      add_level(doors[neck], {lines[neck].a, lines[neck].b}, length(lines[neck]));
    }
  }

  void add_exit(int index, const Area& area) {
    const Exit& exit = scene_.exits[index];
    const std::vector<ExitDoor> doors = find_exit_doors(area, outline_, body_width_);
    const auto add = [&](const Segment& line, const ExitDoor& door,
                         std::span<const Segment> edges) {
      double capacity = 0;
      for (const double width : door.widths)
        capacity += level_capacity(scene_.settings.profile, width);
      const int opening = list_.add(
          {Opening::Kind::kExit, exit.name, domain_.surface, line, width_of(door), capacity});
      for (const Segment& edge : edges) {
        kernels::OpeningEdge line_in = list_.edge_of(opening, edge, domain_.bodies);
        line_in.exit = index;
        list_.add_edge(domain_.surface, line_in);
      }
    };
    if (exit.width) {
      const Point middle = interior_point(area);
      add(doors.empty() ? Segment{middle, middle} : ends_of(doors.front().edge),
          {{}, {*exit.width}}, EdgeIndex(area).edges());
      return;
    }
    for (const ExitDoor& door : doors) add(ends_of(door.edge), door, polyline_edges(door.edge));
  }

 private:
  static std::vector<std::size_t> lines_along(const EdgeIndex& index, const Polyline& door) {
    std::vector<std::size_t> near;
    for (const Segment& edge : polyline_edges(door)) {
      index.for_each_near(segment_box(edge).grown(kDoorReach), [&](std::size_t number) {
        const Segment& line = index.edges()[number];
        if (length(edge) > 0 && distance(edge, middle_of(line)) <= kDoorReach &&
            std::abs(dot(unit_along(line), unit_along(edge))) > 0.7 &&
            std::ranges::count(near, number) == 0) {
          near.push_back(number);
        }
      });
    }
    return near;
  }

  // Whether all who pass the door pass the neck too.
  [[nodiscard]] bool spans(const Segment& neck, const Polyline& door) const {
    return std::abs(walkable_length(door) - length(neck)) < body_width_;
  }

  [[nodiscard]] double walkable_length(const Polyline& line) const {
    double sum = 0;
    for (const Segment& edge : polyline_edges(line)) {
      const Point along = edge.b - edge.a;
      std::vector<double> cuts{0, 1};
      outline_.index().for_each_near(segment_box(edge), [&](std::size_t number) {
        const Segment& wall = outline_.index().edges()[number];
        const double turn = cross(along, wall.b - wall.a);
        if (turn == 0) return;
        cuts.push_back(std::clamp(cross(wall.a - edge.a, wall.b - wall.a) / turn, 0.0, 1.0));
      });
      std::ranges::sort(cuts);
      for (std::size_t end = 1; end < cuts.size(); ++end) {
        if (outline_.index().encloses(edge.a + along * (0.5 * (cuts[end - 1] + cuts[end])))) {
          sum += (cuts[end] - cuts[end - 1]) * length(edge);
        }
      }
    }
    return sum;
  }

  void add_level(const Door* door, const Polyline& line, double width) {
    if (width <= body_width_) return;
    const double capacity = level_capacity(scene_.settings.profile, width);
    Opening found{Opening::Kind::kGap, "", domain_.surface, ends_of(line), width, capacity};
    if (door != nullptr) {
      found.kind = Opening::Kind::kDoor;
      found.name = door->name;
      found.holds_when_shut = door->queues_when_shut;
      if (door->max_flow > 0) found.capacity = std::min(capacity, door->max_flow);
    }
    const int opening = list_.add(std::move(found));
    for (const Segment& edge : polyline_edges(line)) {
      list_.add_edge(domain_.surface, list_.edge_of(opening, edge, domain_.bodies));
    }
  }

  const Scene& scene_;
  const Domain& domain_;
  Point origin_;
  const Outline& outline_;
  double body_width_;
  OpeningList& list_;
};

// By floor.
std::vector<std::vector<FlightMouth>> mouths_of(const Scene& scene, const TileGrid& grid) {
  std::vector<std::vector<FlightMouth>> mouths(scene.floors.size());
  for (int surface = 0; surface < std::ssize(scene.floors); ++surface) {
    const auto& flight = scene.floors[surface].flight;
    if (!flight) continue;
    const Segment lower = grid.to_local(surface, flight->lower.edge);
    const Segment upper = grid.to_local(surface, flight->upper.edge);
    mouths[flight->lower.floor].push_back({surface, lower, upper});
    mouths[flight->upper.floor].push_back({surface, upper, lower});
  }
  return mouths;
}

// People are counted as they step onto the flight. Its edge is also listed on flights that end
// nearby, as people from those take turns with people from the floor.
void add_flight_end(const Scene& scene, const TileGrid& grid, int floor, const FlightMouth& mouth,
                    std::span<const FlightMouth> on_floor, OpeningList& list) {
  constexpr std::array kKinds{Opening::Kind::kStair, Opening::Kind::kRamp,
                              Opening::Kind::kEscalator};
  const Floor& surface = scene.floors[mouth.flight];
  const Flight& flight = *surface.flight;
  const bool is_lower = flight.lower.floor == floor;
  const auto& [lower, upper] =
      is_lower ? std::pair(mouth.edge, mouth.far_edge) : std::pair(mouth.far_edge, mouth.edge);
  const double rise =
      scene.floors[flight.upper.floor].elevation - scene.floors[flight.lower.floor].elevation;
  const int opening = list.add({kKinds[static_cast<std::size_t>(flight.kind)],
                                surface.name,
                                mouth.flight,
                                {(lower.a + upper.b) * 0.5, (lower.b + upper.a) * 0.5},
                                shape_of(flight).clear_width(),
                                flight_capacity(scene.settings.profile, flight, rise)});
  kernels::OpeningEdge edge = list.edge_of(opening, mouth.edge, kEveryBody);
  edge.flight = mouth.flight;
  edge.room = flight_room(square_metres(surface.walkable));

  std::vector<int> feeders;
  for (const FlightMouth& other : on_floor) {
    const double apart =
        std::max(distance(mouth.edge, other.edge.a), distance(mouth.edge, other.edge.b));
    if (other.flight == mouth.flight || apart > kWidestLanding + length(other.edge)) continue;
    feeders.push_back(other.flight);
    edge.merge = 2 * grid.surfaces[mouth.flight].flight + (is_lower ? 0 : 1);
    edge.merge_reach = std::max(edge.merge_reach, static_cast<float>(apart + kBeyondLanding));
  }
  list.add_edge(floor, edge);
  for (const int feeder : feeders) list.add_edge(feeder, edge);
}

double narrowest_body(const Bodies& bodies, std::uint64_t classes) {
  double radius = kLargestRadius;
  for (int body = 0; body < std::ssize(bodies.classes); ++body) {
    if (((classes >> body) & 1) != 0)
      radius = std::min<double>(radius, bodies.classes[body].radius);
  }
  return 2 * radius;
}

}  // namespace

FoundOpenings find_openings(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                            std::span<const Domain> domains, std::span<const Opening> known) {
  FoundOpenings found;
  OpeningList list(grid, known, found);
  const std::vector<std::vector<FlightMouth>> mouths = mouths_of(scene, grid);
  for (int floor = 0; floor < std::ssize(mouths); ++floor) {
    for (const FlightMouth& mouth : mouths[floor]) {
      add_flight_end(scene, grid, floor, mouth, mouths[floor], list);
    }
  }
  for (const Domain& domain : domains) {
    if (domain.area.empty()) continue;
    std::vector<Segment> flight_edges;
    for (const FlightMouth& mouth : mouths[domain.surface]) flight_edges.push_back(mouth.edge);
    if (const auto& flight = scene.floors[domain.surface].flight) {
      for (const Segment& edge : {flight->lower.edge, flight->upper.edge}) {
        flight_edges.push_back(grid.to_local(domain.surface, Segment{edge.b, edge.a}));
      }
    }
    const Outline outline(domain.area, std::move(flight_edges));
    const std::vector<Neck> necks = find_necks(outline);
    DomainOpenings openings(scene, domain, grid.origins[domain.surface], outline,
                            narrowest_body(bodies, domain.bodies), list);
    openings.add_gaps_and_doors(necks);
    for (int exit = 0; exit < std::ssize(scene.exits); ++exit) {
      if (scene.exits[exit].floor != domain.surface) continue;
      openings.add_exit(exit, grid.to_local(domain.surface, scene.exits[exit].area));
    }
    add_bends(domain, outline, necks, mouths[domain.surface], found.bends);
  }
  return found;
}

}  // namespace footfall::engine
