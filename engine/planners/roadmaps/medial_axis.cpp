// Takes the medial axis from the walls' Voronoi diagram, and threads it through the mesh.
#include "engine/planners/roadmaps/medial_axis.hpp"

#include <array>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>

#include "engine/geometry/repair.hpp"
#include "engine/planners/mesh/containers.hpp"

namespace footfall::engine::roadmaps {
namespace {

// The points of the ground that have two nearest walls, as straight links.
struct Skeleton {
  std::vector<Point> points;
  std::vector<std::array<std::int32_t, 2>> links;
  std::vector<Segment> tips;  // the links that end in a concave corner, and so lead nowhere
};

using Diagram = boost::polygon::voronoi_diagram<double>;

constexpr int kCoordinateBits = 28;
// Rounding moves a wall by less than this many units.
constexpr double kRoundingReach = 2;
// Seen from its corner, a chord of a parabola spans at most 26 degrees.
constexpr double kLeastChordCosine = 0.9;

// Takes the skeleton from the Voronoi diagram of the walls. That needs whole numbers, so it is
// right to about a hundred-millionth of the plan's size, and lacks any gap that is narrower.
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
    const Point along = unit_along(wall);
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

// Joins a skeleton's links into branches.
class BranchThreader {
 public:
  BranchThreader(const mesh::Mesh& mesh, const Skeleton& skeleton, MedialAxis& axis)
      : mesh_(mesh),
        skeleton_(skeleton),
        axis_(axis),
        junctions_(skeleton.points.size(), kNone),
        is_threaded_(skeleton.links.size()) {
    std::vector<mesh::Lists::Entry> entries;
    for (int link = 0; link < std::ssize(skeleton.links); ++link) {
      for (const int point : skeleton.links[link]) entries.emplace_back(point, link);
    }
    links_at_ = mesh::Lists(skeleton.points.size(), entries);
  }

  void thread_all() {
    const auto points = static_cast<int>(skeleton_.points.size());
    for (int point = 0; point < points; ++point) {
      if (links_at_[point].size() != 2) add_junction(point);
    }
    for (int point = 0; point < points; ++point) {
      if (junctions_[point] != kNone) thread_from(point);
    }
    // What is left are rings with no fork.
    for (int point = 0; point < points; ++point) {
      if (links_at_[point].empty() || is_threaded_[links_at_[point].front()]) continue;
      add_junction(point);
      thread_from(point);
    }
    axis_.ends = mesh::Lists(axis_.junctions.size(), ends_);
    axis_.stations_in = mesh::Lists(mesh_.triangle_count(), holders_);
  }

 private:
  void add_junction(int point) {
    junctions_[point] = static_cast<int>(axis_.junctions.size());
    axis_.junctions.push_back(skeleton_.points[point]);
  }

  void thread_from(int point) {
    for (const int link : links_at_[point]) {
      if (!is_threaded_[link]) thread_branch(point, link);
    }
  }

  void thread_branch(int point, int link) {
    const auto number = static_cast<int>(axis_.branches.size());
    const auto first = static_cast<int>(axis_.stations.size());
    branch_ = {junctions_[point], kNone, first, first, 0, mesh::kInfinity};
    triangle_ = mesh_.locate(skeleton_.points[point]);
    add_station(skeleton_.points[point], kNone);
    bool is_whole = true;
    for (;; link ^= links_at_[point][0] ^ links_at_[point][1]) {
      is_threaded_[link] = true;
      point ^= skeleton_.links[link][0] ^ skeleton_.links[link][1];
      is_whole = is_whole && walk_to(skeleton_.points[point]);
      if (junctions_[point] != kNone) break;
    }
    if (!is_whole || !settle_in(mesh_.locate(skeleton_.points[point]))) {
      axis_.stations.resize(first);
      holders_.resize(first);
      return;
    }
    branch_.to = junctions_[point];
    branch_.last = static_cast<int>(axis_.stations.size()) - 1;
    axis_.branches.push_back(branch_);
    ends_.emplace_back(branch_.from, 2 * number);
    ends_.emplace_back(branch_.to, 2 * number + 1);
  }

  // False if rounding has put a wall in the way.
  bool walk_to(Point to) {
    const Point from = axis_.stations.back().point;
    crossed_.clear();
    if (mesh_.walk(from, triangle_, to, 0, &crossed_) == kNone) return false;
    for (const int edge : crossed_) {
      const auto [a, b] = mesh_.segment(edge);
      const double share = cross(b - a, a - from) / cross(b - a, to - from);
      add_station(from + (to - from) * (share > 0 ? std::min(share, 1.0) : 0), edge);
    }
    if (to != axis_.stations.back().point) add_station(to, kNone);
    return true;
  }

  // A junction on an edge has the same one of the two triangles for all its branches.
  bool settle_in(int triangle) {
    for (int edge = 3 * triangle_; edge < 3 * triangle_ + 3 && triangle != triangle_; ++edge) {
      if (mesh_.twin(edge) != kNone && mesh::triangle_of(mesh_.twin(edge)) == triangle) {
        add_station(axis_.stations.back().point, edge);
      }
    }
    return triangle == triangle_;
  }

  void add_station(Point point, int edge) {
    const auto number = static_cast<int>(axis_.stations.size());
    if (number > branch_.first) branch_.length += length(point - axis_.stations.back().point);
    if (edge != kNone) {
      triangle_ = mesh::triangle_of(mesh_.twin(edge));
      branch_.narrowest = std::min(branch_.narrowest, mesh_.width(edge));
    }
    axis_.stations.push_back(
        {point, branch_.length, static_cast<int>(axis_.branches.size()), edge});
    holders_.emplace_back(triangle_, number);
  }

  const mesh::Mesh& mesh_;
  const Skeleton& skeleton_;
  MedialAxis& axis_;
  mesh::Lists links_at_;
  std::vector<std::int32_t> junctions_;  // by point
  std::vector<bool> is_threaded_;        // by link
  std::vector<mesh::Lists::Entry> ends_;
  std::vector<mesh::Lists::Entry> holders_;

  MedialAxis::Branch branch_{};
  int triangle_ = kNone;
  mesh::Channel crossed_;
};

std::vector<std::int32_t> peel_dead_ends(const MedialAxis& axis) {
  const auto count = static_cast<int>(axis.junctions.size());
  std::vector<std::int32_t> ways_out(count, kNone);
  std::vector<std::size_t> degrees(count);
  for (int junction = 0; junction < count; ++junction)
    degrees[junction] = axis.ends[junction].size();
  for (int leaf = 0; leaf < count; ++leaf) {
    for (int junction = leaf; degrees[junction] == 1; junction = ways_out[junction]) {
      for (const int end : axis.ends[junction]) {
        if (degrees[axis.across(end)] > 0) ways_out[junction] = axis.across(end);
      }
      degrees[junction] = 0;
      --degrees[ways_out[junction]];
    }
  }
  return ways_out;
}

}  // namespace

MedialAxis::MedialAxis(const mesh::Mesh& mesh, const Area& area) {
  Skeleton skeleton = SkeletonTracer(mesh, area).trace();
  BranchThreader(mesh, skeleton, *this).thread_all();
  ways_out = peel_dead_ends(*this);
  tips = std::move(skeleton.tips);
}

}  // namespace footfall::engine::roadmaps
