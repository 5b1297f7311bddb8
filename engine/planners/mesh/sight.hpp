// Visibility on the mesh, by expanding cones of sight through its triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/planners/mesh/exact.hpp"
#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::mesh {

// A line of sight from an eye: towards a point, or straight away from it.
struct Ray {
  Point point;
  int sense = 1;
};

// What an eye sees through an edge. It is never empty, and includes its two rays.
struct Cone {
  std::int32_t edge;
  Ray right;
  Ray left;
};

// Follows sight from one eye through the triangles. Edges that are too narrow for the radius are
// walls. A `Viewer` is told of each `triangle(number, cone)` that is seen into, with a null cone if
// all of it is seen, each `vertex(spoke)` in sight, by an edge that leaves it, and each
// `cone(cone)` to be passed to `spread` in its turn.
class Sight {
 public:
  // Given the triangle of a goal, the mouths of the dead ends that do not hold it are walls too.
  Sight(const Mesh& mesh, double radius, Point eye, int goal = kNone)
      : mesh_(mesh),
        radius_(radius),
        eye_(eye),
        has_goal_(goal != kNone),
        goal_place_(has_goal_ ? mesh.dead_ends().place_of(goal) : 0) {}

  [[nodiscard]] int side_of_ray(const Ray& ray, Point point) const {
    return side_of(eye_, ray.point, point) * ray.sense;
  }
  [[nodiscard]] bool is_within(const Cone& cone, Point point) const {
    return side_of_ray(cone.right, point) >= 0 && side_of_ray(cone.left, point) <= 0;
  }

  // From a point in a triangle, or on its outline.
  template <typename Viewer>
  void look_round(int triangle, Viewer& viewer, int entry = kNone) const {
    viewer.triangle(triangle, nullptr);
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      viewer.vertex(edge);
      const auto [tail, head] = mesh_.segment(edge);
      const int twin = through(edge);
      if (edge == entry || twin == kNone) continue;
      if (side_of(tail, head, eye_) > 0) {
        viewer.cone({edge, {tail}, {head}});
      } else {
        look_round(triangle_of(twin), viewer, twin);
      }
    }
  }

  // From a vertex, all the way round.
  template <typename Viewer>
  void look_from(int vertex, Viewer& viewer) const {
    viewer.vertex(next(mesh_.first_edge(vertex)));
    for (int edge = mesh_.first_edge(vertex); edge != kNone; edge = mesh_.turn(edge)) {
      viewer.triangle(triangle_of(edge), nullptr);
      viewer.vertex(previous(edge));
      const auto [right, left] = mesh_.segment(next(edge));
      if (through(next(edge)) != kNone) viewer.cone({next(edge), {right}, {left}});
    }
  }

  // From a corner, into what it hides from someone who comes from `behind` through the spoke's
  // triangle. `hand` is 1 if they have the corner on their left, and -1 on their right.
  template <typename Viewer>
  void look_past(int spoke, Point behind, int hand, Viewer& viewer) const {
    const Ray onward{behind, -1};
    const auto is_hidden = [&](Point point) { return side_of_ray(onward, point) == hand; };
    for (int edge = spoke; edge != kNone;) {
      const int far_edge = next(edge);
      const auto [right, left] = mesh_.segment(far_edge);
      const Point first = hand > 0 ? right : left;
      // The triangle through which they came may also reach to that hand.
      if (is_hidden(hand > 0 ? left : right)) {
        Cone cone{far_edge, {right}, {left}};
        if (is_hidden(first)) {
          viewer.vertex(hand > 0 ? far_edge : previous(edge));
        } else {
          (hand > 0 ? cone.right : cone.left) = onward;
          if (side_of_ray(onward, first) == 0) viewer.vertex(hand > 0 ? far_edge : previous(edge));
        }
        viewer.vertex(hand > 0 ? previous(edge) : far_edge);
        viewer.triangle(triangle_of(edge), &cone);
        if (through(far_edge) != kNone) viewer.cone(cone);
      }
      edge = through(hand > 0 ? previous(edge) : edge);
      if (hand < 0 && edge != kNone) edge = next(edge);
    }
  }

  // Goes on until the cone ends or splits.
  template <typename Viewer>
  void spread(Cone cone, Viewer& viewer) const {
    for (int entry = mesh_.twin(cone.edge); entry != kNone; entry = through(cone.edge)) {
      viewer.triangle(triangle_of(entry), &cone);
      const int right_edge = next(entry);
      const int left_edge = previous(entry);
      const Point apex = mesh_.point(mesh_.tail(left_edge));
      const int of_right = side_of_ray(cone.right, apex);
      const int of_left = side_of_ray(cone.left, apex);
      if (of_right >= 0 && of_left <= 0) viewer.vertex(left_edge);
      if (of_right <= 0 || of_left >= 0) {
        cone.edge = of_right <= 0 ? left_edge : right_edge;
        continue;
      }
      const bool opens_right = through(right_edge) != kNone;
      if (opens_right && through(left_edge) != kNone) {
        viewer.cone({right_edge, cone.right, {apex}});
        viewer.cone({left_edge, {apex}, cone.left});
        return;
      }
      cone.edge = opens_right ? right_edge : left_edge;
      (opens_right ? cone.left : cone.right) = {apex};
    }
  }

  // 1 or -1 if a line from the eye can bend round the spoke's vertex with it on the left or right;
  // else 0.
  [[nodiscard]] int hand_round(int spoke) const {
    const int vertex = mesh_.tail(spoke);
    if (!mesh_.is_corner(vertex)) return 0;
    int first = mesh_.after(vertex);
    int last = mesh_.before(vertex);
    if (radius_ > 0 || has_goal_) {
      int edge = spoke;
      while (through(edge) != kNone) edge = next(mesh_.twin(edge));
      first = mesh_.head(edge);
      for (edge = spoke; through(previous(edge)) != kNone;) edge = mesh_.turn(edge);
      last = mesh_.tail(previous(edge));
    }
    const int after = side_of(eye_, mesh_.point(vertex), mesh_.point(first));
    const int before = side_of(eye_, mesh_.point(vertex), mesh_.point(last));
    return before > 0 && after >= 0 ? 1 : after < 0 && before <= 0 ? -1 : 0;
  }

 private:
  [[nodiscard]] int through(int edge) const {
    return has_goal_ && !mesh_.dead_ends().leads_to(edge, goal_place_)
               ? kNone
               : mesh_.beyond(edge, radius_);
  }

  const Mesh& mesh_;
  double radius_;
  Point eye_;
  bool has_goal_;
  std::uint32_t goal_place_;
};

// Lists the vertices in sight of a point, each by an edge that leaves it. One that lies behind
// another may come twice.
class VisibleVertices {
 public:
  explicit VisibleVertices(const Mesh& mesh) : mesh_(mesh) {}

  std::span<const std::int32_t> from_point(Point eye, int triangle) {
    return gather(eye, [&](const Sight& sight) { sight.look_round(triangle, *this); });
  }
  std::span<const std::int32_t> from_vertex(int eye) {
    return gather(mesh_.point(eye), [&](const Sight& sight) { sight.look_from(eye, *this); });
  }

  // Only those that a corner hides from someone who follows a wall to it, with it on that hand.
  std::span<const std::int32_t> past_corner(int eye, int hand) {
    int spoke = mesh_.first_edge(eye);
    while (hand < 0 && mesh_.turn(spoke) != kNone) spoke = mesh_.turn(spoke);
    const Point behind = mesh_.point(hand > 0 ? mesh_.after(eye) : mesh_.before(eye));
    return gather(mesh_.point(eye),
                  [&](const Sight& sight) { sight.look_past(spoke, behind, hand, *this); });
  }

  void triangle(int /*number*/, const Cone* /*within*/) {}
  void vertex(int spoke) { spokes_.push_back(spoke); }
  void cone(const Cone& seen) { waiting_.push_back(seen); }

 private:
  template <typename Begin>
  std::span<const std::int32_t> gather(Point eye, Begin begin) {
    spokes_.clear();
    const Sight sight(mesh_, 0, eye);
    for (begin(sight); !waiting_.empty();) {
      const Cone seen = waiting_.back();
      waiting_.pop_back();
      sight.spread(seen, *this);
    }
    return spokes_;
  }

  const Mesh& mesh_;
  std::vector<std::int32_t> spokes_;
  std::vector<Cone> waiting_;
};

}  // namespace footfall::engine::mesh
