// Builds and searches the bounding-box tree over edges.
#include "engine/geometry/edge_index.hpp"

#include <numeric>
#include <span>
#include <utility>

namespace footfall::engine {
namespace {

std::vector<Segment> edges_of(const Area& area) {
  std::vector<Segment> edges;
  for_each_edge(area, [&](const Segment& edge) { edges.push_back(edge); });
  return edges;
}

bool separates(const Segment& line, const Segment& ends) {
  const Point along = line.b - line.a;
  return (cross(along, ends.a - line.a) > 0) != (cross(along, ends.b - line.a) > 0);
}

}  // namespace

EdgeIndex::EdgeIndex(const Area& area) : EdgeIndex(edges_of(area)) {}

EdgeIndex::EdgeIndex(std::vector<Segment> edges) : edges_(std::move(edges)), order_(edges_.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  add_subtree(0, order_.size());
}

void EdgeIndex::add_subtree(std::size_t begin, std::size_t end) {
  const std::span<std::size_t> members = std::span(order_).subspan(begin, end - begin);
  Box box;
  Box centres;
  for (const std::size_t edge : members) {
    box.add(edges_[edge].a);
    box.add(edges_[edge].b);
    centres.add((edges_[edge].a + edges_[edge].b) * 0.5);
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({box, begin, end, 0});
  if (members.size() > kLeafSize) {
    const Point spread = centres.high - centres.low;
    const Point axis = spread.x > spread.y ? Point{1, 0} : Point{0, 1};
    const std::size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.subspan(half).begin(), {}, [&](std::size_t edge) {
      return dot(edges_[edge].a + edges_[edge].b, axis);
    });
    add_subtree(begin, begin + half);
    add_subtree(begin + half, end);
  }
  nodes_[node].after_subtree = nodes_.size();
}

bool EdgeIndex::encloses(Point point) const {
  bool inside = false;
  for_each_near({point, {std::numeric_limits<double>::infinity(), point.y}}, [&](std::size_t i) {
    const Segment& edge = edges_[i];
    const bool rises = edge.b.y > point.y;
    if (rises != (edge.a.y > point.y) && rises == (cross(edge.b - edge.a, point - edge.a) > 0)) {
      inside = !inside;
    }
  });
  return inside;
}

bool EdgeIndex::crosses(const Segment& segment) const {
  Box box;
  box.add(segment.a);
  box.add(segment.b);
  bool found = false;
  for_each_near(box, [&](std::size_t i) {
    found = found || (separates(segment, edges_[i]) && separates(edges_[i], segment));
  });
  return found;
}

std::optional<Point> EdgeIndex::nearest(Point point, double reach) const {
  std::optional<Point> best;
  double least = reach;
  for_each_near(Box{point, point}.grown(reach), [&](std::size_t i) {
    const Point candidate = nearest_point(edges_[i], point);
    const double gap = length(candidate - point);
    // A tie is settled by position, as the order of the visits depends on the standard library.
    if (gap < least || (gap == least && (!best || precedes(candidate, *best)))) {
      least = gap;
      best = candidate;
    }
  });
  return best;
}

}  // namespace footfall::engine
