#include "engine/planners/roadmaps/voronoi.hpp"

#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>

#include "engine/geometry/snap.hpp"

namespace footfall::engine::roadmaps {
namespace {

using kernels::kNone;
using Diagram = boost::polygon::voronoi_diagram<double>;

constexpr int kCoordinateBits = 28;
// Rounding moves a wall by less than this many units.
constexpr double kRoundingReach = 2;
// Seen from its corner, a chord of a parabola spans at most 26 degrees.
constexpr double kLeastChordCosine = 0.9;

class SkeletonTracer {
 public:
  SkeletonTracer(const mesh::Mesh& mesh, Area area) : mesh_(mesh), origin_(mesh.extent().low) {
    // A power of two, so that a map's corners are not rounded at all.
    const Point size = mesh.extent().high - origin_;
    scale_ = std::ldexp(1.0, kCoordinateBits - 1 - std::ilogb(std::max(size.x, size.y)));
    for (Polygon& polygon : area) {
      for (Ring& ring : polygon) {
        for (Point& point : ring) point = (point - origin_) * scale_;
      }
    }
    walls_ = snap_edges(area);
  }

  Skeleton trace() && {
    boost::polygon::voronoi_builder<std::int32_t> builder;
    const auto whole = [](double value) { return static_cast<std::int32_t>(value); };
    for (const auto& [a, b] : walls_) {
      builder.insert_segment(whole(a.x), whole(a.y), whole(b.x), whole(b.y));
    }
    Diagram diagram;
    builder.construct(&diagram);

    // A vertex's colour is 0 unless it lies well within the ground, and else its number from 1.
    for (const Diagram::vertex_type& vertex : diagram.vertices()) {
      const Point place = place_of(vertex);
      if (distance(site_of(*vertex.incident_edge()->cell()), place) > kRoundingReach &&
          mesh_.locate(on_plan(place)) != kNone) {
        vertex.color(add_point(place) + 1);
      }
    }
    for (const Diagram::edge_type& edge : diagram.edges()) {
      if (edge.is_primary() && edge.is_finite() &&
          edge.vertex0()->color() > edge.vertex1()->color()) {
        add_edge(edge);
      }
    }
    return std::move(skeleton_);
  }

 private:
  static Point place_of(const Diagram::vertex_type& vertex) { return {vertex.x(), vertex.y()}; }
  [[nodiscard]] Point on_plan(Point place) const { return origin_ + place * (1 / scale_); }

  // A wall, or one of its ends.
  [[nodiscard]] Segment site_of(const Diagram::cell_type& cell) const {
    const Segment& wall = walls_[cell.source_index()];
    if (cell.contains_segment()) return wall;
    const bool is_start =
        cell.source_category() == boost::polygon::SOURCE_CATEGORY_SEGMENT_START_POINT;
    return is_start ? Segment{wall.a, wall.a} : Segment{wall.b, wall.b};
  }

  int add_point(Point place) {
    skeleton_.points.push_back(on_plan(place));
    return static_cast<int>(skeleton_.points.size()) - 1;
  }
  void link_to(int point) { skeleton_.links.push_back({std::exchange(last_, point), point}); }

  void add_edge(const Diagram::edge_type& edge) {
    const Point from = place_of(*edge.vertex0());
    const Point to = place_of(*edge.vertex1());
    if (edge.vertex1()->color() == 0) {
      skeleton_.tips.push_back({on_plan(from), on_plan(to)});
      return;
    }
    last_ = static_cast<int>(edge.vertex0()->color()) - 1;
    if (edge.is_curved()) {
      const bool has_corner = edge.cell()->contains_point();
      follow_parabola(site_of(*(has_corner ? &edge : edge.twin())->cell()).a,
                      site_of(*(has_corner ? edge.twin() : &edge)->cell()), from, to);
    }
    link_to(static_cast<int>(edge.vertex1()->color()) - 1);
  }

  // Adds the points between two ends, the narrowest place among them.
  void follow_parabola(Point corner, const Segment& wall, Point from, Point to) {
    const Point along = (wall.b - wall.a) * (1 / length(wall.b - wall.a));
    const double gap = cross(along, corner - wall.a);
    if (std::abs(gap) < kRoundingReach) return;
    const Point down = Point{along.y, -along.x} * (gap > 0 ? 1 : -1);
    const auto unit = [](Point line) { return line * (1 / length(line)); };
    const auto add_towards = [&](Point direction) {
      link_to(add_point(corner + direction * (std::abs(gap) / (1 + dot(direction, down)))));
    };
    const auto halve = [&](const auto& self, Point first, Point last) -> void {
      if (!(dot(first, last) < kLeastChordCosine) || length(first + last) == 0) return;
      const Point middle = unit(first + last);
      self(self, first, middle);
      add_towards(middle);
      self(self, middle, last);
    };
    Point first = unit(from - corner);
    const Point last = unit(to - corner);
    if (dot(first, along) * dot(last, along) < 0) {
      halve(halve, std::exchange(first, down), down);
      add_towards(down);
    }
    halve(halve, first, last);
  }

  const mesh::Mesh& mesh_;
  Point origin_;
  double scale_ = 1;
  std::vector<Segment> walls_;
  Skeleton skeleton_;
  int last_ = kNone;
};

}  // namespace

Skeleton skeleton_of(const mesh::Mesh& mesh, const Area& area) {
  return SkeletonTracer(mesh, area).trace();
}

}  // namespace footfall::engine::roadmaps
