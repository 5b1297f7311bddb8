// The planner "waypoints": places and links waypoints, and searches them.
#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <array>
#include <span>
#include <vector>

#include "engine/planners/algorithms.hpp"
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/mesh.hpp"
#include "engine/planners/mesh/sight.hpp"
#include "engine/planners/roadmaps/roadmaps.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::roadmaps {
namespace {

struct Waypoint {
  Point point;
  std::int32_t triangle;
};

// A point where two walls touch would join the ground on its two sides.
constexpr double kLeastRoom = 10 * kernels::kGive;

// Each eighth is centred on an axis or a diagonal, so that a grid's neighbours have one each.
int eighth_of(Point line) {
  constexpr double kSlope = 0.41421356;
  const auto sign = [](double along, double across) {
    return std::abs(along) <= kSlope * std::abs(across) ? 1 : along < 0 ? 0 : 2;
  };
  return 3 * sign(line.x, line.y) + sign(line.y, line.x);
}

struct WaypointViewer {
  void triangle(int number, const mesh::Cone* within) {
    for (const int index : holders[number]) {
      if (within == nullptr || sight.is_within(*within, waypoints[index].point)) {
        found.push_back(index);
      }
    }
  }
  void vertex(int /*spoke*/) {}
  void cone(const mesh::Cone& seen) { cones.push_back(seen); }

  const mesh::Sight& sight;
  const mesh::Lists& holders;
  std::span<const Waypoint> waypoints;
  std::vector<std::int32_t>& found;
  std::vector<mesh::Cone>& cones;
};

// The places at which a body has room, and which of them are worth linking to a point.
class WaypointSet {
 public:
  // How far to look for them, and how many to link in each eighth of a turn.
  struct LinkLimits {
    std::size_t most_tried;
    int links_each_way;
    double range = 0;  // if given, those within it are tried, and else those of triangles in sight
  };

  WaypointSet(const mesh::Mesh& mesh, double radius, std::span<const Point> places,
              LinkLimits limits)
      : mesh_(mesh), radius_(radius), limits_(limits) {
    holders_.lay(mesh.extent(), static_cast<int>(places.size() / 4));
    std::vector<mesh::Lists::Entry> entries;
    for (const Point place : places) {
      const int triangle = locate_waypoint(mesh, radius, place);
      if (triangle == kNone) continue;
      entries.emplace_back(limits.range > 0 ? holders_.cell_of(place) : triangle, size());
      waypoints_.push_back({place, triangle});
    }
    if (limits.range > 0) {
      holders_.fill(entries);
    } else {
      holders_.lists = mesh::Lists(mesh.triangle_count(), entries);
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(waypoints_.size()); }
  const Waypoint& operator[](int index) const { return waypoints_[index]; }

  // The nearest in each direction to which the body can slide. A graph of those is sparse, and
  // unlike one of the nearest of all, it leads out of a cluster.
  void neighbours(const Waypoint& from, std::vector<std::int32_t>& found) const {
    found.clear();
    limits_.range > 0 ? list_in_range(from.point, found) : list_in_sight(from, found);
    thread_local std::vector<std::pair<double, std::int32_t>> nearest;
    nearest.clear();
    for (const int index : found) {
      const Point line = waypoints_[index].point - from.point;
      nearest.emplace_back(dot(line, line), index);
    }
    const bool is_crowded = limits_.range <= 0 && found.size() >= limits_.most_tried;
    const auto tried = static_cast<std::ptrdiff_t>(std::min(found.size(), limits_.most_tried));
    std::nth_element(nearest.begin(), nearest.begin() + tried, nearest.end());
    nearest.resize(tried);
    paths::sort_unique(nearest);

    found.clear();
    std::array<int, 9> links{};
    for (const auto& [square, index] : nearest) {
      const Point to = waypoints_[index].point;
      int& count = links[eighth_of(to - from.point)];
      if (count == limits_.links_each_way ||
          !mesh_.is_clear(from.point, from.triangle, to, radius_)) {
        continue;
      }
      ++count;
      found.push_back(index);
    }
    if (is_crowded) add_from_adjacent_triangles(from, found);
  }

 private:
  void list_in_range(Point from, std::vector<std::int32_t>& found) const {
    const kernels::BucketGrid& grid = holders_.grid;
    const auto [low, high] = Box{from, from}.grown(limits_.range);
    for (int row = grid.row_of(low.y); row <= grid.row_of(high.y); ++row) {
      for (int column = grid.column_of(low.x); column <= grid.column_of(high.x); ++column) {
        for (const int index : holders_.lists[row * grid.across + column]) {
          if (length(waypoints_[index].point - from) <= limits_.range) found.push_back(index);
        }
      }
    }
  }

  void list_in_sight(const Waypoint& from, std::vector<std::int32_t>& found) const {
    thread_local std::vector<mesh::Cone> cones;
    cones.clear();
    const mesh::Sight sight(mesh_, radius_, from.point);
    WaypointViewer viewer{sight, holders_.lists, waypoints_, found, cones};
    sight.look_round(from.triangle, viewer);
    for (std::size_t next = 0; next < cones.size() && found.size() < limits_.most_tried; ++next) {
      sight.spread(cones[next], viewer);
    }
  }

  // Among slivers, the nearest may all be of one cluster.
  void add_from_adjacent_triangles(const Waypoint& from, std::vector<std::int32_t>& found) const {
    for (int edge = 3 * from.triangle; edge < 3 * from.triangle + 3; ++edge) {
      const int twin = mesh_.beyond(edge, radius_);
      if (twin == kNone) continue;
      for (const int index : holders_.lists[mesh::triangle_of(twin)]) {
        if (!mesh_.is_clear(from.point, from.triangle, waypoints_[index].point, radius_)) continue;
        if (std::ranges::count(found, index) == 0) found.push_back(index);
        break;
      }
    }
  }

  const mesh::Mesh& mesh_;
  double radius_;
  LinkLimits limits_;
  std::vector<Waypoint> waypoints_;
  mesh::Buckets holders_;  // with a range by cell, and else by triangle
};

constexpr double kFewestGridPoints = 10'000;
constexpr double kGridPointsPerTriangle = 4;
constexpr double kMostGridPoints = 4'000'000;  // over the plan's bounds
// A gap is tight if it is less than so many radii wide.
constexpr double kTightGap = 5;

class WaypointPlanner final : public mesh::MeshPlanner {
 public:
  WaypointPlanner(const mesh::Mesh& mesh, double radius, std::span<const Point> places,
                  WaypointSet::LinkLimits limits)
      : mesh_(mesh), radius_(radius), nodes_(mesh, radius, places, limits) {
    std::vector<std::vector<std::int32_t>> chosen(nodes_.size());
    tbb::parallel_for(0, nodes_.size(), [&](int node) {
      thread_local std::vector<std::int32_t> found;
      nodes_.neighbours(nodes_[node], found);
      chosen[node] = found;
    });
    std::vector<mesh::Lists::Entry> entries;
    for (int node = 0; node < nodes_.size(); ++node) {
      for (const int other : chosen[node]) {
        if (other == node) continue;
        entries.emplace_back(node, other);
        if (std::ranges::count(chosen[other], node) == 0) entries.emplace_back(other, node);
      }
    }
    links_ = mesh::Lists(chosen.size(), entries);
  }

  bool find(const mesh::Trip& trip, mesh::Way& way) const override {
    std::vector<Waypoint> line = search(trip, way);
    if (line.empty()) return false;
    paths::drop_needless_turns(line, [&](const Waypoint& from, const Waypoint& to) {
      return mesh_.is_clear(from.point, from.triangle, to.point, radius_);
    });
    for (const Waypoint& turn : line) way.points.push_back(turn.point);
    return true;
  }

  void sketch(mesh::Sketch& sketch) const override {
    for (int node = 0; node < nodes_.size(); ++node) {
      sketch.nodes.push_back(nodes_[node].point);
      for (const int other : links_[node]) {
        if (other > node) sketch.fine.push_back({nodes_[node].point, nodes_[other].point});
      }
    }
  }

 private:
  // From the start to the goal, which are nodes for this search alone. Empty if there is no way.
  std::vector<Waypoint> search(const mesh::Trip& trip, mesh::Way& way) const {
    thread_local mesh::BestFirst open;
    thread_local std::vector<std::int32_t> firsts;
    thread_local std::vector<std::int32_t> lasts;
    const Waypoint start{trip.start, trip.start_triangle};
    const Waypoint goal{trip.goal, trip.goal_triangle};
    nodes_.neighbours(start, firsts);
    nodes_.neighbours(goal, lasts);
    if (lasts.empty()) return {};
    const int end = nodes_.size();
    open.start(end + 1);
    const auto offer = [&](int node, double cost, int from, Point at) {
      const Point point = node == end ? trip.goal : nodes_[node].point;
      cost += length(point - at);
      if (open.improves(node, cost)) open.offer(node, cost, from, length(trip.goal - point));
    };
    for (const int first : firsts) offer(first, 0, kNone, trip.start);
    for (int node = open.take(); node != end; node = open.take()) {
      if (node == kNone) return {};
      const Point at = nodes_[node].point;
      way.note_expanded(at);
      for (const int other : links_[node]) offer(other, open.cost(node), node, at);
      if (std::ranges::count(lasts, node) > 0) offer(end, open.cost(node), node, at);
    }
    std::vector<Waypoint> line{goal};
    for (int node = open.from(end); node != kNone; node = open.from(node)) {
      line.push_back(nodes_[node]);
    }
    line.push_back(start);
    std::ranges::reverse(line);
    return line;
  }

  const mesh::Mesh& mesh_;
  double radius_;
  WaypointSet nodes_;
  mesh::Lists links_;
};

double usual_spacing(const mesh::Mesh& mesh, double least, bool is_map) {
  double ground = 0;
  for (int edge = 0; edge < mesh.edge_count(); edge += 3) {
    const auto [a, b] = mesh.segment(edge);
    ground += 0.5 * cross(b - a, mesh.point(mesh.tail(edge + 2)) - a);
  }
  const double points = std::max(kFewestGridPoints, kGridPointsPerTriangle * mesh.triangle_count());
  const double spacing = std::max(std::sqrt(ground / points), least);
  return is_map ? std::max({std::floor(spacing), std::ceil(least), 1.0}) : spacing;
}

}  // namespace

int locate_waypoint(const mesh::Mesh& mesh, double radius, Point place) {
  return mesh.locate(place, std::max(radius, kLeastRoom));
}

mesh::PlannerPointer make_placed_waypoints(const mesh::Mesh& mesh, double radius,
                                           std::span<const Point> places) {
  return std::make_unique<WaypointPlanner>(mesh, radius, places, WaypointSet::LinkLimits{1024, 8});
}

mesh::PlannerPointer make_mesh_waypoints(const mesh::Mesh& mesh, double radius) {
  std::vector<Point> places;
  for (int edge = 0; edge < mesh.edge_count(); ++edge) {
    if (edge % 3 == 0) places.push_back(mesh.centre(edge / 3));
    if (mesh.beyond(edge, radius) < edge) continue;
    places.push_back(mesh.middle(edge));
    if (mesh.width(edge) >= kTightGap * radius) continue;
    // Such a gap can only be taken square on.
    const auto [a, b] = mesh.segment(edge);
    const Point through = Point{a.y - b.y, b.x - a.x} * (1.5 * radius / mesh.width(edge));
    places.insert(places.end(), {mesh.middle(edge) + through, mesh.middle(edge) - through});
  }
  return std::make_unique<WaypointPlanner>(mesh, radius, places, WaypointSet::LinkLimits{48, 1});
}

mesh::PlannerPointer make_grid_waypoints(const mesh::Mesh& mesh, double radius,
                                         std::optional<double> spacing, bool is_map) {
  const auto [low, high] = mesh.extent();
  const Point size = high - low;
  const double least = std::max(std::sqrt(size.x * size.y / kMostGridPoints),
                                std::max(size.x, size.y) / kMostGridPoints);
  if (spacing && *spacing < least) {
    throw InputError(
        fmt::format("cell is {}, which passes the limit of {:.0f} waypoints. Give at least {}.",
                    *spacing, kMostGridPoints, std::ceil(least * 1000) / 1000));
  }
  const double step = spacing.value_or(usual_spacing(mesh, least, is_map));
  const double inset = is_map && step >= 1 ? std::floor(step / 2) + 0.5 : step / 2;
  std::vector<Point> places;
  for (int row = 0; inset + row * step < size.y; ++row) {
    for (int column = 0; inset + column * step < size.x; ++column) {
      places.push_back(low + Point{inset + column * step, inset + row * step});
    }
  }
  return std::make_unique<WaypointPlanner>(mesh, radius, places,
                                           WaypointSet::LinkLimits{64, 1, 3.2 * step});
}

}  // namespace footfall::engine::roadmaps
