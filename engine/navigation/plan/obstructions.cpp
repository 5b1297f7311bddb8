// Lists the walls, gap blockers and passages, and opens walls where flights join floors.
#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/navigation/plan/build_steps.hpp"
#include "engine/scene/changes.hpp"

namespace footfall::engine {
namespace {

// A wall this near to an edge lies along it (m).
constexpr double kAlongEdge = 0.0015;
// The walls of one surface do not act on the other, so each opening ends in a stub this long (m).
constexpr double kPost = 0.02;
// A centre crosses an edge at least this far from the mouth of a slot (m), so that it does not land
// on the gap blocker there.
constexpr double kClearOfSlot = 0.03;

// The metres along `edge` that a wall covers, if it runs the same way on the same line.
std::optional<EdgePart> overlap_of(const Segment& edge, const Segment& wall) {
  const Point way = unit_along(edge);
  const double first = dot(wall.a - edge.a, way);
  const double last = dot(wall.b - edge.a, way);
  const double from = std::max(first, 0.0);
  const double to = std::min(last, length(edge));
  if (to - from < kAlongEdge) return std::nullopt;
  for (const double at : {from, to}) {
    const Point point = wall.a + (wall.b - wall.a) * ((at - first) / (last - first));
    if (std::abs(cross(way, point - edge.a)) > kAlongEdge) return std::nullopt;
  }
  return EdgePart{from, to};
}

// The part of a wall that is less than `depth` before the edge. Its x is along the edge, and its y
// is the distance from it.
std::optional<Segment> part_before(const Segment& edge, const Segment& wall, double depth) {
  const Point way = unit_along(edge);
  const auto seen = [&](Point point) {
    return Point{dot(point - edge.a, way), cross(way, point - edge.a)};
  };
  Point near = seen(wall.a);
  Point far = seen(wall.b);
  if (near.y > far.y) std::swap(near, far);
  if (near.y > depth || far.y <= kAlongEdge) return std::nullopt;
  const auto at_depth = [&](double y) {
    return near + (far - near) * ((y - near.y) / (far.y - near.y));
  };
  return Segment{near.y < 0 ? at_depth(0) : near, far.y > depth ? at_depth(depth) : far};
}

// Where the area's outline runs along the edge.
EdgeParts walls_along(const Segment& edge, const Area& area) {
  EdgeParts found;
  for_each_edge(area, [&](const Segment& wall) {
    if (const auto part = overlap_of(edge, wall)) found.push_back(*part);
  });
  return join_parts(std::move(found), 1e-6);
}

// The lines at which people leave the lattice: the two ends of each flight, and one-way doors.
class Passages {
 public:
  Passages(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
           std::span<const Domain> domains)
      : scene_(scene),
        bodies_(bodies),
        grid_(grid),
        domains_(scene.floors.size()),
        joins_(scene.floors.size()) {
    for (const Domain& domain : domains) domains_[domain.surface].push_back(&domain);
    for (int surface = 0; surface < std::ssize(scene.floors); ++surface) {
      const Floor& floor = scene.floors[surface];
      if (!floor.flight) continue;
      add_join(floor, floor.flight->lower, surface, true);
      add_join(floor, floor.flight->upper, surface, false);
    }
  }

  // Adds the wall, less any part of it that is open to a surface beyond.
  void add_wall(const Obstruction& wall, std::vector<Obstruction>& all) const {
    std::vector<const FlightJoin*> met;
    for (const FlightJoin& join : joins_[wall.surface]) {
      if (overlap_of(join.edge, wall.segment)) met.push_back(&join);
    }
    if (met.empty()) return all.push_back(wall);

    const Point start = wall.segment.a;
    const Point way = unit_along(wall.segment);
    const double size = length(wall.segment.b - start);
    const auto classes = static_cast<int>(bodies_.classes.size());
    for (int body = 0; body <= classes; ++body) {
      const std::uint64_t bit = body < classes ? 1ULL << body : 0;
      if (body < classes ? (wall.bodies & bit) == 0 : !wall.hides) continue;
      EdgeParts gaps{{size, size}};
      for (const FlightJoin* join : met) {
        const double shift = dot(join->edge.a - start, way);
        for (const EdgePart& open : join->open[body])
          gaps.push_back({open.from + shift, open.to + shift});
      }
      std::ranges::sort(gaps, {}, &EdgePart::from);
      double done = 0;
      for (const EdgePart& gap : gaps) {
        const double to = std::min(gap.from, size);
        if (to - done > kAlongEdge) {
          all.push_back({{start + way * done, to == size ? wall.segment.b : start + way * to},
                         wall.surface,
                         bit,
                         true,
                         bit == 0});
        }
        done = std::max(done, gap.to);
      }
    }
  }

  // Adds the passages themselves.
  void add_thresholds(std::vector<Obstruction>& all) const {
    const auto classes = static_cast<int>(bodies_.classes.size());
    for (const std::vector<FlightJoin>& joins : joins_) {
      for (const FlightJoin& join : joins) {
        const Point way = unit_along(join.edge);
        std::uint64_t users = 0;
        for (int body = 0; body < classes; ++body) {
          for (const EdgePart& open : join.open[body]) {
            users |= 1ULL << body;
            for (const double at : {open.from, open.to}) {
              const Point foot = join.edge.a + way * at;
              all.push_back({{foot, foot + Point{way.y, -way.x} * kPost},
                             join.surface,
                             1ULL << body,
                             true,
                             false});
              block_round_post(join, foot, body, all);
            }
          }
        }
        if (const std::uint64_t free = users & ~join.barred; free != 0) {
          all.push_back({join.edge, join.surface, free, false, false, true, join.beyond});
        }
        if (const std::uint64_t barred = users & join.barred; barred != 0) {
          all.push_back({join.edge, join.surface, barred, false, false, true, kNone});
        }
        all.push_back({join.edge, join.surface, 0, false, false, true, join.beyond});
      }
    }

    const std::uint64_t everyone = every_body(bodies_);
    for (const Door& door : scene_.doors) {
      if (door.one_way == 0 || everyone == 0 || is_walled_up(door)) continue;
      for (const Segment& drawn : polyline_edges(door.line)) {
        const Segment edge = grid_.to_local(door.floor, drawn);
        all.push_back({door.one_way > 0 ? edge : reversed(edge), door.floor, everyone, false, false,
                       true, door.floor});
      }
    }
  }

 private:
  // One end of a flight, seen from one of its two surfaces.
  struct FlightJoin {
    Segment edge;  // with this surface on its left
    int surface;
    int beyond;
    std::uint64_t barred;         // the classes that may not cross it
    std::vector<EdgeParts> open;  // for each body class, and last for sight
  };

  [[nodiscard]] const Area& ground_of(int surface, int body) const {
    for (const Domain* domain : domains_[surface]) {
      if (body < std::ssize(bodies_.classes) && ((domain->bodies >> body) & 1) != 0) {
        return domain->area;
      }
    }
    return domains_[surface].front()->area;
  }

  [[nodiscard]] bool is_flight_edge(int surface, const Segment& wall) const {
    for (int other = 0; other < std::ssize(scene_.floors); ++other) {
      const auto& flight = scene_.floors[other].flight;
      if (!flight) continue;
      for (const FlightEnd* end : {&flight->lower, &flight->upper}) {
        const Segment edge = grid_.to_local(surface, end->edge);
        if (surface != other && surface != end->floor) continue;
        if (overlap_of(surface == other ? reversed(edge) : edge, wall)) return true;
      }
    }
    return false;
  }

  // Where on the edge a centre would overlap a wall of this surface, or enter a slot between the
  // two that is too narrow for the body.
  [[nodiscard]] EdgeParts cramped_along(const Segment& edge, EdgePart open, int surface,
                                        int body) const {
    const double radius = bodies_.classes[body].radius;
    const auto wall_clearance = [&](Point end) {
      return std::max(std::sqrt(std::max(radius * radius - end.y * end.y, 0.0)), kClearOfSlot);
    };
    EdgeParts cramped;
    for_each_edge(ground_of(surface, body), [&](const Segment& wall) {
      const std::optional<Segment> part = part_before(edge, wall, 2 * radius + kWidthRounding);
      if (!part) return;
      const auto [a, b] = *part;
      if (std::max(a.x, b.x) < open.from + kAlongEdge ||
          std::min(a.x, b.x) > open.to - kAlongEdge || is_flight_edge(surface, wall)) {
        return;
      }
      cramped.push_back({std::min(a.x - wall_clearance(a), b.x - wall_clearance(b)),
                         std::max(a.x + wall_clearance(a), b.x + wall_clearance(b))});
    });
    return cramped;
  }

  // A slot between an edge and a wall that faces it has a gap blocker, and may hold no node, so
  // whoever stepped into it would be trapped. The edge is therefore a wall there. That wall stops a
  // radius short of the slot's mouth, so that centres still cross wherever they have room.
  [[nodiscard]] EdgeParts without_slots(const FlightJoin& join, EdgePart open, int body) const {
    const double radius = bodies_.classes[body].radius;
    const double width = length(join.edge);
    EdgeParts cramped = cramped_along(join.edge, open, join.surface, body);
    for (const EdgePart& beyond : cramped_along(
             reversed(join.edge), {width - open.to, width - open.from}, join.beyond, body)) {
      cramped.push_back({width - beyond.to, width - beyond.from});
    }
    std::ranges::sort(cramped, {}, &EdgePart::from);
    cramped.push_back({open.to, open.to});

    EdgeParts kept;
    double clear_from = open.from;
    for (const EdgePart& next : cramped) {
      EdgePart wide{clear_from - radius, next.from + radius};
      if (wide.from < open.from + kPost) wide.from = open.from;
      if (wide.to > open.to - kPost) wide.to = open.to;
      clear_from = std::max(clear_from, next.to);
      if (wide.to - wide.from <= 2 * radius + kWidthRounding) continue;
      // Before a thin pillar the wall shrinks to a post.
      if (!kept.empty() && wide.from < kept.back().to + kPost) {
        const double middle = 0.5 * (wide.from + kept.back().to);
        kept.back().to = middle - 0.5 * kPost;
        wide.from = middle + 0.5 * kPost;
      }
      kept.push_back(wide);
    }
    std::erase_if(
        kept, [&](const EdgePart& it) { return it.to - it.from <= 2 * radius + kWidthRounding; });
    // With no part left, the only way on, if any, leads sideways round a post, and the gap blockers
    // decide.
    return kept.empty() ? EdgeParts{open} : kept;
  }

  void add_join(const Floor& floor, const FlightEnd& end, int surface, bool is_lower) {
    const Flight& flight = *floor.flight;
    const Segment edge = grid_.to_local(surface, end.edge);
    const double width = length(edge);
    const auto unless = [&](bool is_allowed) { return is_allowed ? 0 : every_body(bodies_); };
    FlightJoin onto{
        edge,
        end.floor,
        surface,
        unless(may_enter(flight, end) && (is_lower ? flight.goes_up : flight.goes_down)),
        {}};
    if (!flight.is_draining || !end.is_landing) {
      onto.barred |= bodies_.aware_of(closure_of(scene_, {Switchable::Kind::kFlight, surface}));
    }
    FlightJoin off{reversed(edge),
                   surface,
                   end.floor,
                   unless(is_lower ? flight.goes_down : flight.goes_up),
                   {}};
    // The last turn of the loop is for sight, which passes like a body of no width.
    for (int body = 0; body <= std::ssize(bodies_.classes); ++body) {
      const double radius = body < std::ssize(bodies_.classes) ? bodies_.classes[body].radius : 0;
      EdgeParts& forwards = onto.open.emplace_back();
      EdgeParts& backwards = off.open.emplace_back();
      // A body must get its centre onto the flight before it meets the floor's wall at the far end.
      // A straight flight is convex, so it gets no gap blocker where it is too narrow.
      if (length(run_of(flight)) < radius + 0.1 ||
          shape_of(flight).clear_width() <= 2 * radius + kWidthRounding)
        continue;
      const EdgeParts on_flight = walls_along(off.edge, ground_of(surface, body));
      for (const EdgePart& level : walls_along(edge, ground_of(end.floor, body))) {
        for (const EdgePart& sloped : on_flight) {
          const EdgePart both{std::max(level.from, width - sloped.to),
                              std::min(level.to, width - sloped.from)};
          if (both.to - both.from <= 2 * radius + kWidthRounding) continue;
          for (const EdgePart& open :
               radius > 0 ? without_slots(onto, both, body) : EdgeParts{both}) {
            forwards.push_back(open);
            backwards.push_back({width - open.to, width - open.from});
          }
        }
      }
    }
    joins_[end.floor].push_back(std::move(onto));
    joins_[surface].push_back(std::move(off));
  }

  // The floor's own gap blockers take the edge for a wall. So where an obstacle closes in on it,
  // they miss the gap between that obstacle and the end of the opening.
  void block_round_post(const FlightJoin& join, Point post, int body,
                        std::vector<Obstruction>& all) const {
    if (scene_.floors[join.surface].flight) return;
    const double width = 2.0 * bodies_.classes[body].radius + kWidthRounding;
    for (const Corner& corner : corners_of(ground_of(join.surface, body))) {
      const std::optional<Segment> gap = gap_to(corner, post, width);
      if (!gap) continue;
      const auto is_open_there = [&](const FlightJoin& other) {
        const double at = dot(gap->b - other.edge.a, unit_along(other.edge));
        return distance(other.edge, gap->b) < kAlongEdge &&
               std::ranges::any_of(other.open[body], [&](const EdgePart& open) {
                 return at > open.from + kAlongEdge && at < open.to - kAlongEdge;
               });
      };
      const bool is_in_front = cross(unit_along(join.edge), gap->b - post) > kAlongEdge;
      if (is_in_front && std::ranges::none_of(joins_[join.surface], is_open_there)) {
        all.push_back({*gap, join.surface, 1ULL << body, false, false});
      }
    }
  }

  const Scene& scene_;
  const Bodies& bodies_;
  const TileGrid& grid_;
  std::vector<std::vector<const Domain*>> domains_;  // by surface
  std::vector<std::vector<FlightJoin>> joins_;       // by surface
};

void add_gap_blockers(const Domain& domain, const Bodies& bodies, std::vector<Obstruction>& all) {
  const auto wider_than = [&](double gap) {
    std::uint64_t mask = 0;
    for (int body = 0; body < std::ssize(bodies.classes); ++body) {
      if (2 * bodies.classes[body].radius + kWidthRounding >= gap) mask |= 1ULL << body;
    }
    return mask & domain.bodies;
  };
  for (const Segment& gap : find_narrow_gaps(domain.area, bodies.widest() + kWidthRounding)) {
    const std::uint64_t stopped = wider_than(length(gap.b - gap.a));
    if (stopped != 0) all.push_back({gap, domain.surface, stopped, false, false});
  }
}

}  // namespace

std::vector<Obstruction> list_obstructions(const Scene& scene, const Bodies& bodies,
                                           const TileGrid& grid, std::span<const Domain> domains) {
  const Passages passages(scene, bodies, grid, domains);
  std::vector<Obstruction> all;
  for (const Domain& domain : domains) {
    for_each_edge(domain.area, [&](const Segment& wall) {
      passages.add_wall({wall, domain.surface, domain.bodies, true, domain.hides}, all);
    });
    if (domain.bodies != 0 && !domain.area.empty()) add_gap_blockers(domain, bodies, all);
  }
  passages.add_thresholds(all);
  return all;
}

}  // namespace footfall::engine
