#include "engine/navigation/plan/passages.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace footfall::engine {
namespace {

// A wall this near to an edge lies along it (m).
constexpr double kAlongEdge = 0.0015;
// The walls of one surface do not act on the other, so each opening ends in a stub this long (m).
constexpr double kPost = 0.02;
// A centre crosses an edge at least this far from the mouth of a slot (m), so that it does not come
// down on the gap blocker there.
constexpr double kClearOfSlot = 0.03;

Segment reversed(const Segment& edge) { return {edge.b, edge.a}; }

// The metres along `edge` that a wall covers, if it runs the same way on the same line.
std::optional<std::pair<double, double>> overlap_of(const Segment& edge, const Segment& wall) {
  const Point way = unit_along(edge);
  const double first = dot(wall.a - edge.a, way);
  const double last = dot(wall.b - edge.a, way);
  const double from = std::max(first, 0.0);
  const double to = std::min(last, length(edge.b - edge.a));
  if (to - from < kAlongEdge) return std::nullopt;
  for (const double at : {from, to}) {
    const Point point = wall.a + (wall.b - wall.a) * ((at - first) / (last - first));
    if (std::abs(cross(way, point - edge.a)) > kAlongEdge) return std::nullopt;
  }
  return std::pair(from, to);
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

}  // namespace

Passages::Passages(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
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

const Area& Passages::ground_of(int surface, int audience) const {
  for (const Domain* domain : domains_[surface]) {
    if (audience < std::ssize(bodies_.classes) && ((domain->bodies >> audience) & 1) != 0) {
      return domain->area;
    }
  }
  return domains_[surface].front()->area;
}

Passages::Stretches Passages::along(const Segment& edge, const Area& area) {
  Stretches found;
  for_each_edge(area, [&](const Segment& wall) {
    if (const auto part = overlap_of(edge, wall)) found.push_back({part->first, part->second});
  });
  std::ranges::sort(found, {}, &Stretch::from);
  Stretches joined;
  for (const Stretch& stretch : found) {
    if (joined.empty() || stretch.from > joined.back().to + 1e-6) joined.push_back(stretch);
    joined.back().to = std::max(joined.back().to, stretch.to);
  }
  return joined;
}

bool Passages::is_flight_edge(int surface, const Segment& wall) const {
  const Point origin = grid_.origins[surface];
  for (int other = 0; other < std::ssize(scene_.floors); ++other) {
    const auto& flight = scene_.floors[other].flight;
    if (!flight) continue;
    for (const FlightEnd* end : {&flight->lower, &flight->upper}) {
      const Segment edge{end->edge.a - origin, end->edge.b - origin};
      if (surface != other && surface != end->floor) continue;
      if (overlap_of(surface == other ? reversed(edge) : edge, wall)) return true;
    }
  }
  return false;
}

// Where on the edge a centre would overlap a wall of this surface, or enter a slot between the two
// that is too narrow for the body.
Passages::Stretches Passages::cramped_along(const Segment& edge, Stretch open, int surface,
                                            int body) const {
  const double radius = bodies_.classes[body].radius;
  const auto wall_clearance = [&](Point end) {
    return std::max(std::sqrt(std::max(radius * radius - end.y * end.y, 0.0)), kClearOfSlot);
  };
  Stretches cramped;
  for_each_edge(ground_of(surface, body), [&](const Segment& wall) {
    const std::optional<Segment> part = part_before(edge, wall, 2 * radius + kWidthRounding);
    if (!part) return;
    const auto [a, b] = *part;
    if (std::max(a.x, b.x) < open.from + kAlongEdge || std::min(a.x, b.x) > open.to - kAlongEdge ||
        is_flight_edge(surface, wall)) {
      return;
    }
    cramped.push_back({std::min(a.x - wall_clearance(a), b.x - wall_clearance(b)),
                       std::max(a.x + wall_clearance(a), b.x + wall_clearance(b))});
  });
  return cramped;
}

// A slot between an edge and a wall that faces it is sealed, and may hold no node, so whoever
// stepped into it would be trapped. The edge is therefore a wall there. That wall stops a radius
// short of the slot's mouth, so that centres still cross wherever they have room.
Passages::Stretches Passages::without_slots(const Join& join, Stretch open, int body) const {
  const double radius = bodies_.classes[body].radius;
  const double width = length(join.edge.b - join.edge.a);
  Stretches cramped = cramped_along(join.edge, open, join.surface, body);
  for (const Stretch& beyond : cramped_along(
           reversed(join.edge), {width - open.to, width - open.from}, join.beyond, body)) {
    cramped.push_back({width - beyond.to, width - beyond.from});
  }
  std::ranges::sort(cramped, {}, &Stretch::from);
  cramped.push_back({open.to, open.to});

  Stretches kept;
  double clear_from = open.from;
  for (const Stretch& next : cramped) {
    Stretch wide{clear_from - radius, next.from + radius};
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
  std::erase_if(kept,
                [&](const Stretch& it) { return it.to - it.from <= 2 * radius + kWidthRounding; });
  // Then the only way on, if any, leads sideways round a post, and the gap blockers decide.
  return kept.empty() ? Stretches{open} : kept;
}

void Passages::add_join(const Floor& floor, const FlightEnd& end, int surface, bool is_lower) {
  const Flight& flight = *floor.flight;
  const Segment edge{end.edge.a - grid_.origins[surface], end.edge.b - grid_.origins[surface]};
  const double width = length(edge.b - edge.a);
  Join onto{edge,
            end.floor,
            surface,
            flight.is_open && (is_lower ? flight.goes_up : flight.goes_down),
            {}};
  Join off{reversed(edge), surface, end.floor, is_lower ? flight.goes_down : flight.goes_up, {}};
  for (int audience = 0; audience <= std::ssize(bodies_.classes); ++audience) {
    const double radius =
        audience < std::ssize(bodies_.classes) ? bodies_.classes[audience].radius : 0;
    Stretches& forwards = onto.open.emplace_back();
    Stretches& backwards = off.open.emplace_back();
    // A body must get its centre onto the flight before it meets the floor's wall at the far end.
    // A flight is convex, so nothing gap blockers it where it is too narrow.
    if (length(run_of(flight)) < radius + 0.1 || clear_width(flight) <= 2 * radius + kWidthRounding)
      continue;
    const Stretches on_flight = along(off.edge, ground_of(surface, audience));
    for (const Stretch& level : along(edge, ground_of(end.floor, audience))) {
      for (const Stretch& sloped : on_flight) {
        const Stretch both{std::max(level.from, width - sloped.to),
                           std::min(level.to, width - sloped.from)};
        if (both.to - both.from <= 2 * radius + kWidthRounding) continue;
        for (const Stretch& open :
             radius > 0 ? without_slots(onto, both, audience) : Stretches{both}) {
          forwards.push_back(open);
          backwards.push_back({width - open.to, width - open.from});
        }
      }
    }
  }
  joins_[end.floor].push_back(std::move(onto));
  joins_[surface].push_back(std::move(off));
}

void Passages::add_wall(const Obstruction& wall, std::vector<Obstruction>& all) const {
  std::vector<const Join*> met;
  for (const Join& join : joins_[wall.surface]) {
    if (overlap_of(join.edge, wall.segment)) met.push_back(&join);
  }
  if (met.empty()) return all.push_back(wall);

  const Point start = wall.segment.a;
  const Point way = unit_along(wall.segment);
  const double size = length(wall.segment.b - start);
  const auto classes = static_cast<int>(bodies_.classes.size());
  for (int audience = 0; audience <= classes; ++audience) {
    const std::uint64_t bit = audience < classes ? 1ULL << audience : 0;
    if (audience < classes ? (wall.bodies & bit) == 0 : !wall.hides) continue;
    Stretches gaps{{size, size}};
    for (const Join* join : met) {
      const double shift = dot(join->edge.a - start, way);
      for (const Stretch& open : join->open[audience])
        gaps.push_back({open.from + shift, open.to + shift});
    }
    std::ranges::sort(gaps, {}, &Stretch::from);
    double done = 0;
    for (const Stretch& gap : gaps) {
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

// The floor's own gap blockers take the edge for a wall. So where an obstacle closes in on it, they
// miss the gap between that obstacle and the end of the opening.
void Passages::block_round_post(const Join& join, Point post, int body,
                                std::vector<Obstruction>& all) const {
  if (scene_.floors[join.surface].flight) return;
  const double width = 2.0 * bodies_.classes[body].radius + kWidthRounding;
  for (const Segment& gap : find_gaps_round_post(ground_of(join.surface, body), post, width)) {
    const auto is_open_there = [&](const Join& other) {
      const double at = dot(gap.b - other.edge.a, unit_along(other.edge));
      return distance(other.edge, gap.b) < kAlongEdge &&
             std::ranges::any_of(other.open[body], [&](const Stretch& open) {
               return at > open.from + kAlongEdge && at < open.to - kAlongEdge;
             });
    };
    const bool is_in_front = cross(unit_along(join.edge), gap.b - post) > kAlongEdge;
    if (is_in_front && std::ranges::none_of(joins_[join.surface], is_open_there)) {
      all.push_back({gap, join.surface, 1ULL << body, false, false});
    }
  }
}

void Passages::add_thresholds(std::vector<Obstruction>& all) const {
  const auto classes = static_cast<int>(bodies_.classes.size());
  for (const std::vector<Join>& joins : joins_) {
    for (const Join& join : joins) {
      const Point way = unit_along(join.edge);
      std::uint64_t users = 0;
      for (int body = 0; body < classes; ++body) {
        for (const Stretch& open : join.open[body]) {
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
      if (users != 0) {
        all.push_back({join.edge, join.surface, users, false, false, true,
                       join.may_cross ? join.beyond : kNone});
      }
      all.push_back({join.edge, join.surface, 0, false, false, true, join.beyond});
    }
  }

  const std::uint64_t everyone = classes == 0 ? 0 : ~0ULL >> (64 - classes);
  for (const Door& door : scene_.doors) {
    if (door.one_way == 0 || everyone == 0 || (!door.is_open && !door.queues_when_shut)) continue;
    for (std::size_t end = 1; end < door.line.size(); ++end) {
      const Point origin = grid_.origins[door.floor];
      const Segment edge{door.line[end - 1] - origin, door.line[end] - origin};
      all.push_back({door.one_way > 0 ? edge : reversed(edge), door.floor, everyone, false, false,
                     true, door.floor});
    }
  }
}

}  // namespace footfall::engine
