// The planner "visibility": A* on the graph of tangents between corners.
#include <tbb/parallel_for.h>

#include <numbers>
#include <optional>

#include "engine/planners/algorithms.hpp"
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/mesh/sight.hpp"
#include "engine/planners/roadmaps/roadmaps.hpp"

namespace footfall::engine::roadmaps {
namespace {

using kernels::Bend;
using kernels::Pivot;

constexpr double kParallel = 1e-9;

// A straight stretch of a path.
struct TangentLeg {
  Bend bend;  // at its far end, or for one that leads to the goal, at its near end
  Point direction;
  double length;
};

class TangentPlanner final : public mesh::MeshPlanner {
 public:
  TangentPlanner(const mesh::Mesh& mesh, double radius) : mesh_(mesh), radius_(radius) {
    std::vector<std::vector<TangentLeg>> found(2 * static_cast<std::size_t>(mesh.vertex_count()));
    tbb::parallel_for(0, mesh.vertex_count(), [&](int corner) {
      if (!mesh.is_corner(corner)) return;
      mesh::VisibleVertices visible(mesh);
      const std::vector<std::int32_t> seen = corners_among(visible.from_vertex(corner));
      for (const Bend from : {2 * corner, 2 * corner + 1}) {
        add_legs(pivot(from), from, seen, found[from]);
      }
    });
    firsts_.reserve(found.size() + 1);
    for (const std::vector<TangentLeg>& own : found) {
      firsts_.push_back(static_cast<int>(legs_.size()));
      legs_.insert(legs_.end(), own.begin(), own.end());
    }
    firsts_.push_back(static_cast<int>(legs_.size()));
  }

  bool find(const mesh::Trip& trip, mesh::Way& way) const override {
    thread_local TangentSearch search;
    if (const auto bends = search.run(*this, trip, way)) {
      way.points = mesh::line_round(mesh_, trip.start, *bends, trip.goal, radius_);
      return true;
    }
    // Rounding may shut a gap that the body fits exactly.
    return mesh::find_shortest(mesh_, radius_, trip, way);
  }

  void sketch(mesh::Sketch& sketch) const override {
    for (Bend from = 0; from + 1 < std::ssize(firsts_); ++from) {
      for (int leg = firsts_[from]; leg < firsts_[from + 1]; ++leg) {
        if (legs_[leg].bend < from) continue;
        sketch.fine.push_back(
            {touch(from, legs_[leg].direction), touch(legs_[leg].bend, legs_[leg].direction)});
      }
      if (from % 2 == 1 || firsts_[from] == firsts_[from + 2]) continue;
      sketch.nodes.push_back(corner_of(from));
      if (radius_ > 0) sketch.discs.push_back({corner_of(from), radius_});
    }
  }

 private:
  // Its nodes are the graph's legs and then the start's, each at its far end.
  class TangentSearch {
   public:
    std::optional<std::vector<Bend>> run(const TangentPlanner& graph, const mesh::Trip& trip,
                                         mesh::Way& way) {
      prepare(graph, trip);
      const auto stored = static_cast<int>(graph.legs_.size());
      const auto leg_at = [&](int node) -> const TangentLeg& {
        return node < stored ? graph.legs_[node] : first_legs_[node - stored];
      };
      const auto offer = [&](int node, double cost, int from) {
        const TangentLeg& leg = leg_at(node);
        if (!nodes_.improves(node, cost) || !graph.is_worth_reaching(leg.bend, cost, arrivals_))
          return;
        nodes_.offer(node, cost, from, length(trip.goal - graph.touch(leg.bend, leg.direction)));
      };
      for (int index = 0; index < std::ssize(first_legs_); ++index) {
        offer(stored + index, first_legs_[index].length, kNone);
      }
      double best_cost = mesh::kInfinity;
      int best = kNone;
      for (int node = nodes_.take(); node != kNone; node = nodes_.take(best_cost)) {
        const TangentLeg& in = leg_at(node);
        const double cost = nodes_.cost(node);
        if (!graph.is_worth_reaching(in.bend, cost, arrivals_)) continue;
        way.note_expanded(graph.corner_of(in.bend));
        const auto last = std::ranges::lower_bound(last_legs_, in.bend, {}, &TangentLeg::bend);
        if (last != last_legs_.end() && last->bend == in.bend) {
          const double total = cost + graph.arc_between(in, *last) + last->length;
          if (total < best_cost) best = node;
          best_cost = std::min(best_cost, total);
        }
        for (int out = graph.firsts_[in.bend]; out < graph.firsts_[in.bend + 1]; ++out) {
          offer(out, cost + graph.arc_between(in, graph.legs_[out]) + graph.legs_[out].length,
                node);
        }
      }
      if (best == kNone) return {};
      std::vector<Bend> bends;
      for (int node = best; node != kNone; node = nodes_.from(node))
        bends.push_back(leg_at(node).bend);
      std::ranges::reverse(bends);
      return bends;
    }

   private:
    void prepare(const TangentPlanner& graph, const mesh::Trip& trip) {
      mesh::VisibleVertices visible(graph.mesh_);
      const auto list_legs = [&](Point end, int triangle, std::vector<TangentLeg>& legs) {
        legs.clear();
        graph.add_legs({end, 0}, kNone, graph.corners_among(visible.from_point(end, triangle)),
                       legs);
      };
      list_legs(trip.start, trip.start_triangle, first_legs_);
      list_legs(trip.goal, trip.goal_triangle, last_legs_);
      for (TangentLeg& leg : last_legs_) leg = {leg.bend ^ 1, leg.direction * -1, leg.length};
      std::ranges::sort(last_legs_, {}, &TangentLeg::bend);
      nodes_.start(graph.legs_.size() + first_legs_.size());
      arrivals_.start(graph.firsts_.size());
    }

    mesh::BestFirst nodes_;
    mesh::BestFirst arrivals_;  // the least cost at each bend
    std::vector<TangentLeg> first_legs_;
    std::vector<TangentLeg> last_legs_;
  };

  [[nodiscard]] Point corner_of(Bend bend) const { return mesh_.point(kernels::vertex_of(bend)); }
  [[nodiscard]] Pivot pivot(Bend bend) const {
    return {corner_of(bend), kernels::hand_of(bend) * radius_};
  }
  [[nodiscard]] Point touch(Bend bend, Point direction) const {
    return corner_of(bend) + Point{direction.y, -direction.x} * (kernels::hand_of(bend) * radius_);
  }

  [[nodiscard]] std::vector<std::int32_t> corners_among(
      std::span<const std::int32_t> spokes) const {
    std::vector<std::int32_t> corners;
    for (const int spoke : spokes) {
      if (mesh_.is_corner(mesh_.tail(spoke))) corners.push_back(mesh_.tail(spoke));
    }
    paths::sort_unique(corners);
    return corners;
  }

  // Whether both of the corner's walls lie on the bend's side of a line through it.
  [[nodiscard]] bool grazes(Bend bend, Point direction) const {
    const int corner = kernels::vertex_of(bend);
    const auto is_aside = [&](int end) {
      const Point wall = mesh_.point(end) - mesh_.point(corner);
      return kernels::hand_of(bend) * cross(direction, wall) >= -kernels::kGive;
    };
    return is_aside(mesh_.after(corner)) && is_aside(mesh_.before(corner));
  }

  // A disc that slides between two corners covers the line between them, so they see each other.
  void add_legs(const Pivot& from, Bend own, std::span<const std::int32_t> corners,
                std::vector<TangentLeg>& legs) const {
    for (const int corner : corners) {
      if (mesh_.point(corner) == from.centre) continue;
      for (const Bend to : {2 * corner, 2 * corner + 1}) {
        const kernels::Tangent line = kernels::tangent_between(from, pivot(to));
        const Point direction = line.direction;
        if (!grazes(to, direction) || (own != kNone && !grazes(own, direction))) continue;
        if (radius_ > 0) {
          const Point start = line.from;
          const int triangle = mesh_.locate(start, radius_);
          if (triangle == kNone || !mesh_.is_clear(start, triangle, touch(to, direction), radius_))
            continue;
        }
        legs.push_back({to, direction, line.length});
      }
    }
  }

  template <typename Test>
  [[nodiscard]] bool any_narrow_gap(Bend bend, Test test) const {
    if (radius_ <= 0) return false;
    const int corner = kernels::vertex_of(bend);
    for (int edge = mesh_.turn(mesh_.first_edge(corner)); edge != kNone; edge = mesh_.turn(edge)) {
      if (!mesh::Mesh::fits(radius_, mesh_.width(edge)) &&
          test(mesh_.point(mesh_.head(edge)) - mesh_.point(corner)))
        return true;
    }
    return false;
  }

  // Infinite if it turns away from the corner, or passes a gap that is too narrow.
  [[nodiscard]] double arc_between(const TangentLeg& in, const TangentLeg& out) const {
    const double hand = kernels::hand_of(in.bend);
    const double sine = hand * cross(in.direction, out.direction);
    if (sine < -kParallel) return mesh::kInfinity;
    const auto is_passed = [&](Point gap) {
      const Point through = Point{-gap.y, gap.x} * hand;
      return hand * cross(in.direction, through) > 0 && hand * cross(through, out.direction) > 0;
    };
    if (sine > kParallel && any_narrow_gap(in.bend, is_passed)) return mesh::kInfinity;
    return radius_ > 0 ? radius_ * mesh::angle_between(in.direction, out.direction) : 0;
  }

  // Whoever came sooner by a whole turn of the disc could do all that this arrival can.
  [[nodiscard]] bool is_worth_reaching(Bend bend, double cost, mesh::BestFirst& arrivals) const {
    arrivals.note(bend, cost);
    return cost <= arrivals.cost(bend) + 2 * std::numbers::pi * radius_ + kernels::kGive ||
           any_narrow_gap(bend, [](Point) { return true; });
  }

  const mesh::Mesh& mesh_;
  double radius_;
  std::vector<std::int32_t> firsts_;  // by bend, into the legs that leave it
  std::vector<TangentLeg> legs_;
};

}  // namespace

mesh::PlannerPointer make_visibility(const mesh::Mesh& mesh, double radius) {
  return std::make_unique<TangentPlanner>(mesh, radius);
}

}  // namespace footfall::engine::roadmaps
