#include "engine/planners/roadmaps/string_pulling.hpp"

#include <array>
#include <utility>

#include "engine/planners/mesh/exact.hpp"

namespace footfall::engine::roadmaps {
namespace {

using mesh::side_of;

// Whether a vertex's walls lie within the turn that a path makes there.
bool holds_turn(const mesh::Mesh& mesh, Point a, int vertex, Point c, int hand) {
  if (!mesh.is_corner(vertex)) return false;
  const Point b = mesh.point(vertex);
  const Point wall = mesh.point(hand > 0 ? mesh.before(vertex) : mesh.after(vertex));
  const Point other = mesh.point(hand > 0 ? mesh.after(vertex) : mesh.before(vertex));
  if (side_of(a, b, wall) == hand && side_of(b, c, other) == hand &&
      side_of(a, b, other) != -hand && side_of(b, c, wall) != -hand)
    return true;
  // A leg along a wall may be inside it by a rounding error.
  const Point inward = mesh.inward(vertex) * hand;
  return cross(b - a, inward) > 0 && cross(c - b, inward) > 0;
}

}  // namespace

bool StringPuller::pull(const mesh::Mesh& mesh, Point start, std::span<const std::int32_t> vertices,
                        Point goal, std::vector<Point>& line) {
  behind_ = {{start, mesh::kNone}};
  ahead_ = {{goal, mesh::kNone}};
  for (auto vertex = vertices.rbegin(); vertex != vertices.rend(); ++vertex) {
    ahead_.push_back({mesh.point(*vertex), *vertex});
  }
  for (auto repairs_left = 4 * std::ssize(vertices) + 256; ahead_.size() > 1;) {
    const Peg peg = ahead_.back();
    ahead_.pop_back();
    const Point a = behind_.back().point;
    const Point c = ahead_.back().point;
    const int hand = side_of(a, peg.point, c);
    if (hand != 0 && holds_turn(mesh, a, peg.vertex, c, hand)) {
      behind_.push_back(peg);
      continue;
    }
    if (--repairs_left < 0) return false;
    if (hand != 0) {
      gather(mesh, a, peg.point, c, hand);
      wrap(a, c, hand);
    }
    if (behind_.size() > 1) {
      ahead_.push_back(behind_.back());
      behind_.pop_back();
    }
  }
  line.resize(behind_.size());
  std::ranges::transform(behind_, line.begin(), &Peg::point);
  line.push_back(goal);
  return true;
}

// The stretches of the mesh's list of corners that cover a triangle, one for each row of buckets.
void StringPuller::list_runs(const mesh::Buckets& corners, std::array<Point, 3> at) {
  std::ranges::sort(at, {}, &Point::y);
  const auto slope = [](Point low, Point high) {
    return high.y > low.y ? (high.x - low.x) / (high.y - low.y) : 0;
  };
  const std::array slopes{slope(at[0], at[2]), slope(at[0], at[1]), slope(at[1], at[2])};
  const auto& [grid, lists] = corners;
  const double side = 1 / grid.per_unit;
  const double margin =
      1e-6 * side * (1 + std::abs(slopes[0]) + std::abs(slopes[1]) + std::abs(slopes[2]));
  const int middle_row = grid.row_of(at[1].y);
  double left_below = at[0].x;
  double right_below = at[0].x;
  runs_.clear();
  for (int row = grid.row_of(at[0].y), last = grid.row_of(at[2].y); row <= last; ++row) {
    const double y = std::min(grid.origin.y + (row + 1) * side, at[2].y);
    const double on_long = at[0].x + slopes[0] * (y - at[0].y);
    const double on_short = at[1].x + slopes[y < at[1].y ? 1 : 2] * (y - at[1].y);
    const double within = row == middle_row ? at[1].x : on_long;
    const double left_above = std::min(on_long, on_short);
    const double right_above = std::max(on_long, on_short);
    const double left = std::min({std::exchange(left_below, left_above), left_above, within});
    const double right = std::max({std::exchange(right_below, right_above), right_above, within});
    const std::uint32_t* cells = lists.firsts.data() + std::int64_t{row} * grid.across;
    runs_.emplace_back(lists.items.data() + cells[grid.column_of(left - margin)],
                       lists.items.data() + cells[grid.column_of(right + margin) + 1]);
    __builtin_prefetch(runs_.back().data());
  }
}

// The corners within a slack turn. Walls can reach in only across the line from `a` to `c`.
void StringPuller::gather(const mesh::Mesh& mesh, Point a, Point b, Point c, int hand) {
  list_runs(mesh.corners(), {a, b, c});
  const Point across = (a - c) * hand;
  const Point first = (b - a) * hand;
  const Point second = (c - b) * hand;
  const double doubt = kernels::kGive * std::sqrt(std::max(dot(first, first), dot(second, second)));
  // Most are well outside. With no branch on that, the reads from memory overlap.
  std::size_t count = 0;
  for (const auto run : runs_) {
    if (near_.size() < count + run.size()) near_.resize(2 * (count + run.size()));
    for (const int corner : run) {
      const Point point = mesh.point(corner);
      near_[count] = corner;
      count += std::min({cross(across, point - a), cross(first, point - b),
                         cross(second, point - b)}) >= -doubt
                   ? 1
                   : 0;
    }
  }
  inside_.clear();
  for (const int corner : std::span(near_).first(count)) {
    const Point point = mesh.point(corner);
    if (point == a || point == b || point == c || side_of(a, c, point) != -hand) continue;
    // A corner on the path counts if its walls are on the inner side.
    const auto is_outside = [&](Point leg) {
      const double aside = cross(leg, point - b);
      const bool is_on_leg = aside * aside <= kernels::kGive * kernels::kGive * dot(leg, leg);
      return (is_on_leg ? cross(leg, mesh.inward(corner)) : aside) <= 0;
    };
    if (is_outside(first) || is_outside(second)) continue;
    inside_.push_back({point, corner});
  }
}

// Puts their convex hull in the turn's place.
void StringPuller::wrap(Point a, Point c, int hand) {
  for (Point from = c; !inside_.empty();) {
    const Peg* outermost = &inside_.front();
    for (const Peg& peg : inside_) {
      const int side = side_of(from, outermost->point, peg.point) * hand;
      if (side > 0 || (side == 0 && dot(peg.point - outermost->point, peg.point - from) > 0))
        outermost = &peg;
    }
    ahead_.push_back(*outermost);
    from = outermost->point;
    std::erase_if(inside_, [&](const Peg& peg) { return side_of(a, from, peg.point) != -hand; });
  }
}

}  // namespace footfall::engine::roadmaps
