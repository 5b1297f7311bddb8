#include "importer/telltales.hpp"

#include "engine/geometry/edge_index.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t kMostSampledEdges = 2000;

class GapFinder {
 public:
  GapFinder(std::vector<Segment> edges, double span)
      : index_(std::move(edges)), span_(span), slack_(1e-5 * span) {}

  void measure(Telltales& telltales) const {
    const std::vector<Segment>& edges = index_.edges();
    const std::size_t stride = edges.size() / kMostSampledEdges + 1;
    for (std::size_t i = 0; i < edges.size(); i += stride) {
      // Each gap is seen from both sides, and counts from one.
      const bool is_forward = precedes(edges[i].a, edges[i].b);
      measure_beyond(i, is_forward ? edges[i] : Segment{edges[i].b, edges[i].a}, telltales);
    }
  }

 private:
  // The length of the longest other edge that meets this one at a point.
  [[nodiscard]] double jamb_at(Point point, std::size_t own) const {
    double longest = 0;
    index_.for_each_near(Box{point, point}.grown(slack_), [&](std::size_t other) {
      const Segment& edge = index_.edges()[other];
      if (other != own && distance(edge, point) < slack_) longest = std::max(longest, length(edge));
    });
    return longest;
  }

  // A doorway lies between two walls in line. Unlike the gap where another wall joins, it is wider
  // than its jambs are deep.
  void measure_beyond(std::size_t own, const Segment& wall, Telltales& telltales) const {
    const Point ahead = unit_along(wall);
    double gap = span_;
    std::optional<std::size_t> facing;
    const auto is_on_ray = [&](const Box& box) {
      const Point to_middle = middle(box) - wall.b;
      const double reach = length(box.high - box.low) / 2 + slack_;
      return std::abs(cross(ahead, to_middle)) < reach && dot(ahead, to_middle) > -reach &&
             dot(ahead, to_middle) < gap + reach;
    };
    index_.for_each_where(is_on_ray, [&](std::size_t other) {
      const Point a = index_.edges()[other].a - wall.b;
      const Point b = index_.edges()[other].b - wall.b;
      const bool is_in_line =
          std::max(std::abs(cross(ahead, a)), std::abs(cross(ahead, b))) < slack_;
      if (!is_in_line || std::max(dot(ahead, a), dot(ahead, b)) < slack_) return;
      if (const double start = std::min(dot(ahead, a), dot(ahead, b)); start < gap) {
        gap = start;
        facing = other;
      }
    });
    if (!facing || gap < 10 * slack_) return;
    const double jamb = std::max(jamb_at(wall.b, own), jamb_at(wall.b + ahead * gap, *facing));
    const bool is_column = jamb > 0.5 * std::max(length(wall), length(index_.edges()[*facing]));
    const Segment across{wall.b + ahead * slack_, wall.b + ahead * (gap - slack_)};
    if (jamb >= gap || is_column || index_.crosses(across)) return;
    telltales.doorways.push_back(gap);
    if (jamb > 0) telltales.walls.push_back(jamb);
  }

  engine::EdgeIndex index_;
  double span_;
  double slack_;
};

}  // namespace

void measure_doorways(const Drawing& drawing, const Roles& roles, Telltales& telltales) {
  std::vector<Segment> edges;
  for (const Shape& shape : drawing) {
    const Role role = roles.at(shape.layer);
    if (role == Role::kExits && shape.points.empty()) {
      telltales.doorways.push_back(extent(shape.bounds()));
    }
    if (role != Role::kWalls && role != Role::kWalkable) continue;
    std::ranges::copy(segments_of(shape.lines), std::back_inserter(edges));
    for (const Polygon& rings : shape.polygons) {
      std::ranges::copy(segments_of(rings), std::back_inserter(edges));
    }
  }
  // A wall is often drawn twice, as a hatch and as its outline.
  const auto key = [](const Segment& edge) {
    const auto [low, high] = std::minmax(edge.a, edge.b, engine::precedes);
    return std::tuple(low.x, low.y, high.x, high.y);
  };
  std::ranges::sort(edges, {}, key);
  const auto is_same = [&](const Segment& a, const Segment& b) { return key(a) == key(b); };
  edges.erase(std::unique(edges.begin(), edges.end(), is_same), edges.end());
  Box box;
  for (const Segment& edge : edges) {
    box.add(edge.a);
    box.add(edge.b);
  }
  if (!edges.empty()) GapFinder(std::move(edges), extent(box)).measure(telltales);
}

}  // namespace footfall::importer
