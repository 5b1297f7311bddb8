// Finds the corners that a crowd can go round in several lanes.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "engine/navigation/openings/features.hpp"

namespace footfall::engine {
namespace {

// A second lane needs this much room (m).
constexpr double kLeastBendRoom = 0.7;
// Further out, the density potential alone spreads a crowd (m).
constexpr double kMostBendRoom = 6;

// People pass a step in a wall at no more than this many times its depth.
constexpr double kRoomPerStep = 10;

// Two corners nearer than this end one wall (m).
constexpr double kThickestWall = 1.1;

// Nearer than this to a flight's post, a corner is only a misfit of the flight and its well (m).
constexpr double kWellMisfit = 0.05;

struct Turn {
  Point one_wall;  // unit vectors from the corner
  Point other_wall;
  double room = kMostBendRoom;
  int flight = kNone;
  bool faces_corner = false;
};

using Turns = std::map<std::pair<double, double>, Turn>;

// How far the corner stands out from a wall that goes on beside it.
double depth_of_step(const Corner& corner, const std::set<std::pair<double, double>>& concave) {
  double depth = kMostBendRoom;
  for (const Point next : {corner.before, corner.after}) {
    if (concave.contains({next.x, next.y})) depth = std::min(depth, length(next - corner.at));
  }
  return depth;
}

Turn turn_at(const Outline& outline, const Outline::Place& place) {
  const Corner& corner = outline.corners()[place.edge];
  const Point at = place.point;
  // People pass a pillar at no more than its thickness.
  return {unit_along({at, at == corner.at ? corner.before : corner.at}),
          unit_along({at, corner.after}),
          std::min(kMostBendRoom, outline.perimeter(place.edge) / 4)};
}

// From an end of a flight's edge to the nearest wall that reaches in front of that edge.
double room_before(const Outline& outline, const Segment& edge, Point post) {
  const auto is_in_front = [&](Point point) {
    return cross(unit_along(edge), point - post) > 0.01;
  };
  double room = kMostBendRoom;
  outline.index().for_each_near(Box{post, post}.grown(room), [&](std::size_t index) {
    const Segment& wall = outline.index().edges()[index];
    if (is_in_front(wall.a) || is_in_front(wall.b)) {
      room = std::min(room, length(nearest_point(wall, post) - post));
    }
  });
  return room;
}

// The wall that goes on from the next corner along this one, if that is near.
std::optional<Point> wall_after(Point at, Point wall, const Turns& turns) {
  const auto end = turns.upper_bound({at.x + kThickestWall, 0});
  for (auto next = turns.lower_bound({at.x - kThickestWall, 0}); next != end; ++next) {
    const Point offset = Point{next->first.first, next->first.second} - at;
    const double along = dot(offset, wall);
    if (along <= 0 || along >= kThickestWall || std::abs(cross(offset, wall)) > 0.01) continue;
    const Turn& turn = next->second;
    return dot(turn.one_wall, wall) > dot(turn.other_wall, wall) ? turn.one_wall : turn.other_wall;
  }
  return std::nullopt;
}

// The two corners at the end of a wall, or at a stair's newel, are one bend. A doorway's jambs are
// not bends, as people approach them from all sides.
std::optional<Turn> round_wall_end(Point at, Turn turn, const Turns& turns) {
  const std::optional<Point> one = wall_after(at, turn.one_wall, turns);
  const std::optional<Point> other = wall_after(at, turn.other_wall, turns);
  if ((one || other) && turn.faces_corner && turn.flight == kNone) return std::nullopt;
  if (one && !other) turn.one_wall = *one;
  if (other && !one) turn.other_wall = *other;
  return turn;
}

// Such a corner would take the flight's edge for a wall, and lead people round and round before it.
void drop_misfits(std::span<const FlightMouth> mouths, Turns& turns) {
  for (const FlightMouth& mouth : mouths) {
    for (const Point post : {mouth.edge.a, mouth.edge.b}) {
      const auto end = turns.upper_bound({post.x + kWellMisfit, 0});
      for (auto next = turns.lower_bound({post.x - kWellMisfit, 0}); next != end;) {
        const bool is_near =
            length(Point{next->first.first, next->first.second} - post) < kWellMisfit;
        next = is_near && next->second.flight == kNone ? turns.erase(next) : std::next(next);
      }
    }
  }
}

}  // namespace

void add_bends(const Domain& domain, const Outline& outline, std::span<const Neck> necks,
               std::span<const FlightMouth> mouths,
               std::vector<OnSurface<kernels::BendCorner>>& bends) {
  const auto key_of = [](Point point) { return std::pair(point.x, point.y); };
  std::set<std::pair<double, double>> concave;
  for (const Corner& corner : outline.corners()) {
    if (cross(corner.at - corner.before, corner.after - corner.at) > 0)
      concave.insert(key_of(corner.at));
  }
  Turns turns;
  for (const Neck& neck : necks) {
    Turn turn = turn_at(outline, neck.corner);
    const Corner& corner = outline.corners()[neck.corner.edge];
    if (neck.corner.point == corner.at) {
      turn.room = std::min(turn.room, kRoomPerStep * depth_of_step(corner, concave));
    }
    turns[key_of(neck.corner.point)] = turn;
  }

  // At a flight the wall goes on along its side, and not along its edge.
  for (const FlightMouth& mouth : mouths) {
    std::vector<Turn*> posts;
    for (const Segment& side :
         {Segment{mouth.edge.a, mouth.far_edge.b}, Segment{mouth.edge.b, mouth.far_edge.a}}) {
      const auto post = outline.place_at(side.a);
      if (!post) continue;
      // A newel that faces a doorway has no neck.
      if (!turns.contains(key_of(post->point))) {
        Turn newel = turn_at(outline, *post);
        newel.room = std::min(newel.room, room_before(outline, mouth.edge, post->point));
        if (newel.room < kLeastBendRoom) continue;
        turns[key_of(post->point)] = newel;
      }
      Turn& turn = turns[key_of(post->point)];
      const Point inwards = middle_of(mouth.edge) - side.a;
      (dot(turn.one_wall, inwards) > dot(turn.other_wall, inwards) ? turn.one_wall
                                                                   : turn.other_wall) =
          unit_along(side);
      turn.flight = mouth.flight;
      posts.push_back(&turn);
    }
    for (Turn* turn : posts) {
      turn->room = std::min(turn->room, length(mouth.edge) / static_cast<double>(posts.size()));
    }
  }

  for (const Neck& neck : necks) {
    Turn& turn = turns[key_of(neck.corner.point)];
    const auto across = turns.find(key_of(neck.across.point));
    // Two corners that face each other share the way between them. But a stair's crowd needs the
    // whole landing to round the newel, even if a door's jamb is opposite.
    const bool is_shared =
        across != turns.end() && (turn.flight == kNone || across->second.flight != kNone);
    turn.room = std::min(turn.room, (is_shared ? 0.5 : 1) * length(neck.line()));
    turn.faces_corner = turn.faces_corner || (is_shared && 0.5 * length(neck.line()) <= turn.room);
  }

  drop_misfits(mouths, turns);
  for (const auto& [at, corner] : turns) {
    if (corner.room < kLeastBendRoom) continue;
    const std::optional<Turn> turn = round_wall_end({at.first, at.second}, corner, turns);
    if (!turn) continue;
    const kernels::BendCorner bend{to_vec2({at.first, at.second}), static_cast<float>(turn->room),
                                   to_vec2(turn->one_wall), to_vec2(turn->other_wall)};
    bends.push_back({domain.surface, bend});
    if (turn->flight != kNone) bends.push_back({turn->flight, bend});
  }
}

}  // namespace footfall::engine
