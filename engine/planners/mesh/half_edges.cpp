// Flips edges, and splits walls so that each bottleneck is an edge.
#include "engine/planners/mesh/half_edges.hpp"

#include "engine/geometry/shapes.hpp"
#include "engine/planners/mesh/exact.hpp"

namespace footfall::engine::mesh {
namespace {

// The foot of the perpendicular from a corner to a wall.
struct Foot {
  int wall;  // by its first vertex
  double share;
  Point point;
};

// A vertex that jutted out by a rounding error would block the view along its wall.
Point behind(Point from, Point to, Point point) {
  const Point outwards = Point{to.y - from.y, from.x - to.x} * (1 / length(to - from));
  double step = 1e-16 * (std::abs(point.x) + std::abs(point.y) + length(to - from));
  for (; side_of(from, to, point) > 0; step *= 2) point = point + outwards * step;
  return point;
}

class FootFinder {
 public:
  explicit FootFinder(const HalfEdges& ground) : ground_(ground) {}

  void search_from(int wall) {
    int last = wall;
    while (ground_.twins[previous(last)] != kNone) last = ground_.twins[previous(last)];
    corner_ = ground_.tail_point(wall);
    after_ = ground_.head_point(wall);
    before_ = ground_.apex_point(last);
    if (side_of(before_, corner_, after_) >= 0) return;
    for (int edge = wall; edge != kNone; edge = ground_.twins[previous(edge)]) {
      passed_ = {ground_.head_point(edge), ground_.apex_point(edge)};
      waiting_.emplace_back(next(edge), passed_.size());
      while (!waiting_.empty()) look_past_next();
    }
  }

  std::vector<Foot> feet;

 private:
  // The line to a foot crosses only edges that face the corner squarely as well.
  void look_past_next() {
    const auto [edge, depth] = waiting_.back();
    waiting_.pop_back();
    passed_.resize(depth);
    const Point tail = ground_.tail_point(edge);
    const Point along = ground_.head_point(edge) - tail;
    const double share = dot(corner_ - tail, along) / dot(along, along);
    if (share <= 0 || share >= 1 || side_of(tail, ground_.head_point(edge), corner_) <= 0) return;
    if (const int entry = ground_.twins[edge]; entry != kNone) {
      passed_.push_back(ground_.apex_point(entry));
      waiting_.emplace_back(next(entry), passed_.size());
      waiting_.emplace_back(previous(entry), passed_.size());
      return;
    }
    const Point foot = tail + along * share;
    const Point gap = foot - corner_;
    // Across a hairline, the gap's own direction is all rounding.
    const auto leans_in = [&](Point end) {
      return cross(end - corner_, along) > 1e-9 * length(end - corner_) * length(along);
    };
    const auto is_in_gap = [&](Point it) {
      return dot(it - corner_, it - foot) < -1e-9 * dot(gap, gap);
    };
    if (leans_in(after_) || leans_in(before_) || std::ranges::any_of(passed_, is_in_gap)) return;
    feet.push_back({ground_.origins[edge], share, foot});
  }

  const HalfEdges& ground_;
  Point corner_;
  Point after_;
  Point before_;
  std::vector<Point> passed_;
  std::vector<std::pair<int, std::size_t>> waiting_;
};

// `walls` has the wall that leaves each vertex, which flips move.
void flip_suspects(HalfEdges& ground, std::vector<std::int32_t>& suspects,
                   std::vector<std::int32_t>& walls) {
  while (!suspects.empty()) {
    const int edge = suspects.back();
    suspects.pop_back();
    if (!ground.should_flip(edge) || !ground.can_flip(edge)) continue;
    ground.flip(edge);
    const int twin = ground.twins[edge];
    for (const int side : {next(edge), previous(edge), next(twin), previous(twin)}) {
      if (ground.twins[side] == kNone) walls[ground.origins[side]] = side;
      suspects.push_back(side);
    }
  }
}

}  // namespace

int HalfEdges::add_triangle(int a, int b, int c) {
  origins.insert(origins.end(), {a, b, c});
  twins.insert(twins.end(), 3, kNone);
  return edge_count() - 3;
}

void HalfEdges::link(int edge, int twin) {
  twins[edge] = twin;
  if (twin != kNone) twins[twin] = edge;
}

void HalfEdges::flip(int edge) {
  const int twin = twins[edge];
  const int a = origins[edge];
  const int b = origins[twin];
  const int c = origins[previous(edge)];
  const int d = origins[previous(twin)];
  const int past_bc = twins[next(edge)];
  const int past_ca = twins[previous(edge)];
  const int past_ad = twins[next(twin)];
  const int past_db = twins[previous(twin)];
  const auto set = [&](int at, int origin, int beyond) {
    origins[at] = origin;
    link(at, beyond);
  };
  origins[edge] = d;
  origins[twin] = c;
  set(next(edge), c, past_ca);
  set(previous(edge), a, past_ad);
  set(next(twin), d, past_db);
  set(previous(twin), b, past_bc);
}

bool HalfEdges::can_flip(int edge) const {
  const Point near = apex_point(edge);
  const Point far = apex_point(twins[edge]);
  return side_of(far, near, tail_point(edge)) > 0 && side_of(far, near, head_point(edge)) < 0;
}

bool HalfEdges::should_flip(int edge) const {
  if (twins[edge] == kNone) return false;
  const Point a = tail_point(edge);
  const Point b = head_point(edge);
  const Point c = apex_point(edge);
  const Point d = apex_point(twins[edge]);
  const int side = side_of_circle(a, b, c, d);
  if (side != 0) return side > 0;
  return precedes(std::min(c, d, precedes), std::min(a, b, precedes));
}

void make_bottlenecks_edges(HalfEdges& ground) {
  std::vector<std::int32_t> walls(ground.points.size(), kNone);
  FootFinder finder(ground);
  for (int edge = 0; edge < ground.edge_count(); ++edge) {
    if (ground.twins[edge] != kNone) continue;
    walls[ground.origins[edge]] = edge;
    finder.search_from(edge);
  }
  // From the far end of each wall, so that what is left of it keeps its first vertex.
  std::ranges::sort(finder.feet, {}, [](const Foot& it) { return std::pair(it.wall, -it.share); });
  std::vector<std::int32_t> suspects;
  for (const auto& [vertex, share, foot] : finder.feet) {
    const int wall = walls[vertex];
    const Point tail = ground.tail_point(wall);
    const Point head = ground.head_point(wall);
    const Point apex = ground.apex_point(wall);
    const Point point = behind(tail, head, foot);
    if (std::min(length(point - tail), length(point - head)) < 1e-7 ||
        side_of(tail, point, apex) <= 0 || side_of(point, head, apex) <= 0) {
      continue;
    }
    const auto added = static_cast<int>(ground.points.size());
    ground.points.push_back(point);
    walls.push_back(kNone);
    const int rest =
        ground.add_triangle(added, ground.origins[next(wall)], ground.origins[previous(wall)]);
    ground.link(rest + 1, ground.twins[next(wall)]);
    if (ground.twins[rest + 1] == kNone) walls[ground.origins[rest + 1]] = rest + 1;
    ground.origins[next(wall)] = added;
    ground.link(rest + 2, next(wall));
    // At once, or the next foot might meet a triangle that is too flat to split.
    suspects = {rest + 1, rest + 2, previous(wall)};
    flip_suspects(ground, suspects, walls);
  }
}

}  // namespace footfall::engine::mesh
