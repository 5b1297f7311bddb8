// The planner "auto" on a mesh: a look-up in hub labels, then string pulling.
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/planners/mesh/exact.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/roadmaps/hub_labels.hpp"
#include "engine/planners/roadmaps/roadmaps.hpp"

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

// Pulls a point's path taut where it is slack. Unlike the funnel, it does no work along the legs
// that are taut already.
class StringPuller {
 public:
  // The path goes from the start through the vertices to the goal, each in sight of the last.
  // Returns false if rounding keeps it from settling.
  bool pull(const mesh::Mesh& mesh, Point start, std::span<const std::int32_t> vertices, Point goal,
            std::vector<Point>& line) {
    behind_ = {{start, kNone}};
    ahead_ = {{goal, kNone}};
    for (auto vertex = vertices.rbegin(); vertex != vertices.rend(); ++vertex) {
      ahead_.push_back({mesh.point(*vertex), *vertex});
    }
    for (auto repairs_left = 4 * std::ssize(vertices) + 256; ahead_.size() > 1;) {
      const PathVertex stop = ahead_.back();
      ahead_.pop_back();
      const Point a = behind_.back().point;
      const Point c = ahead_.back().point;
      const int hand = side_of(a, stop.point, c);
      if (hand != 0 && holds_turn(mesh, a, stop.vertex, c, hand)) {
        behind_.push_back(stop);
        continue;
      }
      if (--repairs_left < 0) return false;
      if (hand != 0) {
        gather_corners(mesh, a, stop.point, c, hand);
        insert_hull(a, c, hand);
      }
      if (behind_.size() > 1) {
        ahead_.push_back(behind_.back());
        behind_.pop_back();
      }
    }
    line.resize(behind_.size());
    std::ranges::transform(behind_, line.begin(), &PathVertex::point);
    line.push_back(goal);
    return true;
  }

 private:
  struct PathVertex {
    Point point;
    std::int32_t vertex;
  };

  // The stretches of the mesh's list of corners that cover a triangle, one for each row of buckets.
  void list_runs(const mesh::Buckets& corners, std::array<Point, 3> at) {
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
  void gather_corners(const mesh::Mesh& mesh, Point a, Point b, Point c, int hand) {
    list_runs(mesh.corners(), {a, b, c});
    const Point across = (a - c) * hand;
    const Point first = (b - a) * hand;
    const Point second = (c - b) * hand;
    const double doubt =
        kernels::kGive * std::sqrt(std::max(dot(first, first), dot(second, second)));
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
  void insert_hull(Point a, Point c, int hand) {
    for (Point from = c; !inside_.empty();) {
      const PathVertex* outermost = &inside_.front();
      for (const PathVertex& stop : inside_) {
        const int side = side_of(from, outermost->point, stop.point) * hand;
        if (side > 0 || (side == 0 && dot(stop.point - outermost->point, stop.point - from) > 0))
          outermost = &stop;
      }
      ahead_.push_back(*outermost);
      from = outermost->point;
      std::erase_if(inside_,
                    [&](const PathVertex& stop) { return side_of(a, from, stop.point) != -hand; });
    }
  }

  std::vector<PathVertex> behind_;
  std::vector<PathVertex> ahead_;  // the goal first
  std::vector<std::span<const std::int32_t>> runs_;
  std::vector<std::int32_t> near_;
  std::vector<PathVertex> inside_;
};

// No path is longer than the shortest by more than this factor.
constexpr double kMostExcess = 1.099;
constexpr std::int64_t kMostSightings = 20'000'000;
constexpr std::size_t kSketchedHubs = 256;

// By edge, its twin; but none where the body does not fit, or at the mouth of a dead end of one
// triangle. Without those, the steps of a map's slanting wall are no longer corners.
std::vector<std::int32_t> smoothed_twins(const mesh::Mesh& mesh, double radius) {
  std::vector<std::int32_t> twins(mesh.edge_count());
  std::vector<int> degrees(mesh.triangle_count());
  for (int edge = 0; edge < mesh.edge_count(); ++edge) {
    twins[edge] = mesh.beyond(edge, radius);
    if (twins[edge] != kNone) ++degrees[mesh::triangle_of(edge)];
  }
  for (int edge = 0; edge < mesh.edge_count(); ++edge) {
    if (twins[edge] == kNone || degrees[mesh::triangle_of(edge)] != 1) continue;
    twins[std::exchange(twins[edge], kNone)] = kNone;
  }
  return twins;
}

class HubPlanner final : public mesh::MeshPlanner {
 public:
  HubPlanner(const mesh::Mesh& mesh, double radius, const mesh::Mesh& smoothed, HubLabels labels)
      : mesh_(mesh),
        radius_(radius),
        labels_(std::move(labels)),
        nodes_(mesh.edge_count()),
        vertices_(smoothed.vertex_count()) {
    for (int edge = 0; edge < mesh.edge_count(); ++edge) {
      nodes_[edge] = smoothed.tail(edge);
      vertices_[nodes_[edge]] = mesh.tail(edge);
    }
    const auto is_alone = [&](int edge) {
      return smoothed.twin(edge) == kNone && smoothed.twin(mesh::next(edge)) == kNone &&
             smoothed.twin(mesh::previous(edge)) == kNone;
    };
    for (int edge = 0; edge < mesh.edge_count(); ++edge) {
      const int twin = mesh.beyond(edge, radius);
      if (twin == kNone || !is_alone(edge) || is_alone(twin)) continue;
      nodes_[edge] = smoothed.head(twin);
      nodes_[mesh::next(edge)] = smoothed.tail(twin);
    }
  }

  bool find(const mesh::Trip& trip, mesh::Way& way) const override {
    return look_up(trip, way) || mesh::find_shortest(mesh_, radius_, trip, way);
  }

  void sketch(mesh::Sketch& sketch) const override {
    mesh::sketch_triangles(mesh_, sketch);
    for (const int hub : labels_.hubs().first(std::min(labels_.hubs().size(), kSketchedHubs))) {
      sketch.nodes.push_back(mesh_.point(vertices_[hub]));
    }
  }

 private:
  using Accesses = std::array<HubLabels::Access, 3>;

  [[nodiscard]] Accesses accesses(Point end, int triangle) const {
    Accesses found{};
    for (int i = 0; i < 3; ++i) {
      const int edge = 3 * triangle + i;
      found[i] = {nodes_[edge], static_cast<float>(length(mesh_.point(mesh_.tail(edge)) - end))};
    }
    return found;
  }

  bool look_up(const mesh::Trip& trip, mesh::Way& way) const {
    thread_local std::vector<std::int32_t> stops;
    const Accesses starts = accesses(trip.start, trip.start_triangle);
    const Accesses goals = accesses(trip.goal, trip.goal_triangle);
    const std::optional<double> estimate = labels_.look_up(starts, goals, stops);
    if (!estimate) return false;
    for (std::int32_t& stop : stops) {
      stop = vertices_[stop];
      way.note_expanded(mesh_.point(stop));
    }
    thread_local StringPuller puller;
    if (radius_ > 0) {
      if (!mesh::channel_along(mesh_, trip, stops, radius_, way.channel)) return false;
      way.points = mesh::pull_taut(mesh_, trip.start, way.channel, trip.goal, radius_);
    } else if (!puller.pull(mesh_, trip.start, stops, trip.goal, way.points)) {
      return false;
    }

    // Going by a vertex at each end, and as a point, may have made a better way look longer.
    const double found = mesh::length_of(way.points);
    if (is_near_shortest(trip, starts, goals, *estimate, found) ||
        !mesh::find_shorter(mesh_, radius_, trip, found / kMostExcess, way)) {
      return true;
    }
    Polyline other = mesh::pull_taut(mesh_, trip.start, way.channel, trip.goal, radius_);
    if (mesh::length_of(other) < found) way.points = std::move(other);
    return true;
  }

  // No path is shorter than that between two vertices, less the ways to them.
  [[nodiscard]] bool is_near_shortest(const mesh::Trip& trip, const Accesses& starts,
                                      const Accesses& goals, double estimate, double found) const {
    const double enough = found / kMostExcess;
    if (length(trip.goal - trip.start) >= enough) return true;
    const auto nearest = [](const Accesses& it) {
      return std::min({it[0].cost, it[1].cost, it[2].cost});
    };
    if (estimate - 2 * (nearest(starts) + nearest(goals)) >= enough) return true;
    for (int pair = 0; pair < 9; ++pair) {
      const HubLabels::Access start = starts[pair / 3];
      const HubLabels::Access goal = goals[pair % 3];
      const double between = labels_.cost_between(start.vertex, goal.vertex);
      if (!std::isfinite(between) || between - start.cost - goal.cost < enough) continue;
      // The labels need not know a way that is straight.
      const Point from = mesh_.point(vertices_[start.vertex]);
      const Point to = mesh_.point(vertices_[goal.vertex]);
      if (mesh_.walk(from, trip.start_triangle, to, radius_) == kNone) return true;
    }
    return false;
  }

  const mesh::Mesh& mesh_;
  double radius_;
  HubLabels labels_;
  std::vector<std::int32_t> nodes_;     // by edge, the labelled vertex at its tail
  std::vector<std::int32_t> vertices_;  // by labelled vertex, that of the mesh
};

}  // namespace

mesh::PlannerPointer make_hub_planner(const mesh::Mesh& mesh, double radius) {
  const mesh::Mesh smoothed = mesh.with_twins(smoothed_twins(mesh, radius));
  std::optional<HubLabels> labels = HubLabels::of(CornerGraph(smoothed, kMostSightings));
  if (!labels) return mesh::make_hna(mesh, radius);
  return std::make_unique<HubPlanner>(mesh, radius, smoothed, std::move(*labels));
}

}  // namespace footfall::engine::roadmaps
