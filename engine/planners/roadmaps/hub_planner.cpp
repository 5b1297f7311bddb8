#include "engine/planners/roadmaps/hub_planner.hpp"

#include <array>

#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/portal_search.hpp"
#include "engine/planners/mesh/shortest.hpp"
#include "engine/planners/roadmaps/hub_labels.hpp"
#include "engine/planners/roadmaps/string_pulling.hpp"

namespace footfall::engine::roadmaps {
namespace {

// No path is longer than the shortest by more.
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
