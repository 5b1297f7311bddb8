#include "engine/planners/mesh/half_edges.hpp"

#include "engine/geometry/predicates.hpp"
#include "engine/planners/mesh/exact.hpp"

namespace footfall::engine::mesh {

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

}  // namespace footfall::engine::mesh
