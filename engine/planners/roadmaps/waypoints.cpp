#include "engine/planners/roadmaps/waypoints.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "engine/planners/mesh/best_first.hpp"
#include "engine/planners/roadmaps/waypoint_set.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::roadmaps {
namespace {

using kernels::kNone;

constexpr double kFewestGridPoints = 10'000;
constexpr double kGridPointsPerTriangle = 4;
constexpr double kMostGridPoints = 4'000'000;  // over the plan's bounds
// A gap is tight if it is less than so many radii wide.
constexpr double kTightGap = 5;

class WaypointPlanner final : public mesh::MeshPlanner {
 public:
  WaypointPlanner(const mesh::Mesh& mesh, double radius, std::span<const Point> places,
                  WaypointSet::Outreach outreach)
      : mesh_(mesh), radius_(radius), nodes_(mesh, radius, places, outreach) {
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
    for (int pass = 0; pass < 2; ++pass) {
      smooth(line);
      std::ranges::reverse(line);
    }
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
    thread_local mesh::BestFirst books;
    thread_local std::vector<std::int32_t> firsts;
    thread_local std::vector<std::int32_t> lasts;
    const Waypoint start{trip.start, trip.start_triangle};
    const Waypoint goal{trip.goal, trip.goal_triangle};
    nodes_.neighbours(start, firsts);
    nodes_.neighbours(goal, lasts);
    if (lasts.empty()) return {};
    const int end = nodes_.size();
    books.start(end + 1);
    const auto offer = [&](int node, double cost, int from, Point at) {
      const Point point = node == end ? trip.goal : nodes_[node].point;
      cost += length(point - at);
      if (books.improves(node, cost)) books.offer(node, cost, from, length(trip.goal - point));
    };
    for (const int first : firsts) offer(first, 0, kNone, trip.start);
    for (int node = books.take(); node != end; node = books.take()) {
      if (node == kNone) return {};
      const Point at = nodes_[node].point;
      way.note_expanded(at);
      for (const int other : links_[node]) offer(other, books.cost(node), node, at);
      if (std::ranges::count(lasts, node) > 0) offer(end, books.cost(node), node, at);
    }
    std::vector<Waypoint> line{goal};
    for (int node = books.from(end); node != kNone; node = books.from(node)) {
      line.push_back(nodes_[node]);
    }
    line.push_back(start);
    std::ranges::reverse(line);
    return line;
  }

  // Drops each turn whose neighbours see each other.
  void smooth(std::vector<Waypoint>& line) const {
    std::size_t kept = 0;
    for (std::size_t turn = 1; turn + 1 < line.size(); ++turn) {
      if (!mesh_.is_clear(line[kept].point, line[kept].triangle, line[turn + 1].point, radius_)) {
        line[++kept] = line[turn];
      }
    }
    line[++kept] = line.back();
    line.resize(kept + 1);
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

bool has_room_for_waypoint(const mesh::Mesh& mesh, double radius, Point place) {
  return locate_waypoint(mesh, radius, place) != kNone;
}

mesh::PlannerPointer make_placed_waypoints(const mesh::Mesh& mesh, double radius,
                                           std::span<const Point> places) {
  return std::make_unique<WaypointPlanner>(mesh, radius, places, WaypointSet::Outreach{1024, 8});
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
  return std::make_unique<WaypointPlanner>(mesh, radius, places, WaypointSet::Outreach{48, 1});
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
                                           WaypointSet::Outreach{64, 1, 3.2 * step});
}

}  // namespace footfall::engine::roadmaps
