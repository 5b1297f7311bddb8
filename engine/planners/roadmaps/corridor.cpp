// The planner "corridor": A* along the medial axis.
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/roadmaps/medial_axis.hpp"
#include "engine/planners/roadmaps/roadmaps.hpp"

namespace footfall::engine::roadmaps {
namespace {

// However narrow a corridor is, it has about this many discs at the most, beside those at bends.
constexpr double kMostDiscs = 2000;

// Along one branch, either way.
struct BranchSpan {
  int from;
  int to;
};

class AxisSearch {
 public:
  // Returns whether there is a way.
  bool run(const mesh::Mesh& mesh, const MedialAxis& axis, double radius, const mesh::Trip& trip,
           mesh::Way& way) {
    mesh_ = &mesh;
    axis_ = &axis;
    radius_ = radius;
    join(trip.start, trip.start_triangle, start_);
    join(trip.goal, trip.goal_triangle, goal_);
    if (!search(trip, way)) return false;
    way.channel.assign(start_.edges.rbegin(), start_.edges.rend());
    for (const auto [from, to] : spans_) {
      for (int at = from; at != to; at += to > from ? 1 : -1) {
        const int edge = axis.stations[to > from ? at + 1 : at].edge;
        if (edge != kNone) cross_edge(mesh, to > from ? edge : mesh.twin(edge), way.channel);
      }
    }
    for (const int edge : goal_.edges) cross_edge(mesh, mesh.twin(edge), way.channel);
    return true;
  }

  // Of the way that was found.
  [[nodiscard]] Polyline backbone() const {
    Polyline line;
    for (const auto [from, to] : spans_) {
      for (int at = from; at != to; at += to > from ? 1 : -1) {
        line.push_back(axis_->stations[at].point);
      }
    }
    line.push_back(axis_->stations[spans_.back().to].point);
    line.erase(std::unique(line.begin(), line.end()), line.end());
    return line;
  }

 private:
  // How an end gets to the axis.
  struct Approach {
    mesh::Channel edges;  // the last comes first
    std::vector<std::int32_t> stations;
  };

  // By the nearest triangle that the axis runs through, with a station for each time that it does.
  void join(Point end, int triangle, Approach& approach) {
    approach.edges.clear();
    approach.stations.clear();
    nodes_.start(mesh_->triangle_count());
    nodes_.offer(triangle, 0, kNone);
    while ((triangle = nodes_.take()) != kNone && axis_->stations_in[triangle].empty()) {
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const int entry = mesh_->beyond(edge, radius_);
        if (entry == kNone) continue;
        nodes_.offer(mesh::triangle_of(entry), distance(mesh_->segment(edge), end), edge);
      }
    }
    if (triangle == kNone) return;
    for (int edge = nodes_.from(triangle); edge != kNone;
         edge = nodes_.from(mesh::triangle_of(edge))) {
      approach.edges.push_back(edge);
    }
    for (const int station : axis_->stations_in[triangle]) {
      const MedialAxis::Station& it = axis_->stations[station];
      if (it.edge != kNone || station == axis_->branches[it.branch].first) {
        approach.stations.push_back(station);
      } else if (gap(end, station) < gap(end, approach.stations.back())) {
        approach.stations.back() = station;
      }
    }
  }

  [[nodiscard]] double gap(Point end, int station) const {
    return length(axis_->stations[station].point - end);
  }
  [[nodiscard]] const MedialAxis::Branch& branch_of(int station) const {
    return axis_->branches[axis_->stations[station].branch];
  }

  // Infinite if the body does not fit.
  [[nodiscard]] double cost_of(BranchSpan span) const {
    const auto [first, last] = std::minmax(span.from, span.to);
    if (!mesh::Mesh::fits(radius_, branch_of(first).narrowest)) {
      for (int at = first + 1; at <= last; ++at) {
        const int edge = axis_->stations[at].edge;
        if (edge != kNone && mesh_->beyond(edge, radius_) == kNone) return mesh::kInfinity;
      }
    }
    return axis_->stations[last].along - axis_->stations[first].along;
  }

  // The nodes are the junctions, and then the goal. Each notes the last span of its way, by its
  // number among those of the two ends, or else by the end of a whole branch.
  bool search(const mesh::Trip& trip, mesh::Way& way) {
    const auto goal = static_cast<int>(axis_->junctions.size());
    nodes_.start(goal + 1);
    parts_.clear();
    mark_dead_ends_of_goal();
    const auto offer = [&](int node, double cost, int note) {
      if (!nodes_.improves(node, cost)) return;
      nodes_.offer(node, cost, note, node == goal ? 0 : length(trip.goal - axis_->junctions[node]));
    };
    const auto offer_part = [&](int node, double cost, BranchSpan span, int junction) {
      parts_.emplace_back(span, junction);
      offer(node, cost + cost_of(span), -static_cast<int>(parts_.size()));
    };
    for (const int first : start_.stations) {
      const MedialAxis::Branch& branch = branch_of(first);
      const double cost = gap(trip.start, first);
      offer_part(branch.from, cost, {first, branch.first}, kNone);
      offer_part(branch.to, cost, {first, branch.last}, kNone);
      for (const int last : goal_.stations) {
        if (&branch_of(last) != &branch) continue;
        offer_part(goal, cost + gap(trip.goal, last), {first, last}, kNone);
      }
    }
    for (int node = nodes_.take(); node != goal; node = nodes_.take()) {
      if (node == kNone) return false;
      way.note_expanded(axis_->junctions[node]);
      const double cost = nodes_.cost(node);
      for (const int end : axis_->ends[node]) {
        const MedialAxis::Branch& branch = axis_->branches[end / 2];
        const int onward = axis_->across(end);
        if (mesh::Mesh::fits(radius_, branch.narrowest) &&
            (axis_->ways_out[onward] != node || before_goal_.cost(onward) == 0)) {
          offer(onward, cost + branch.length, end);
        }
        for (const int last : goal_.stations) {
          if (last < branch.first || last > branch.last) continue;
          offer_part(goal, cost + gap(trip.goal, last),
                     {end % 2 == 0 ? branch.first : branch.last, last}, node);
        }
      }
    }
    trace_back(goal);
    return true;
  }

  // No other dead end is worth entering.
  void mark_dead_ends_of_goal() {
    before_goal_.start(axis_->junctions.size());
    for (const int last : goal_.stations) {
      for (int junction : {branch_of(last).from, branch_of(last).to}) {
        while (junction != kNone && before_goal_.note(junction, 0)) {
          junction = axis_->ways_out[junction];
        }
      }
    }
  }

  void trace_back(int node) {
    spans_.clear();
    while (node != kNone) {
      const int note = nodes_.from(node);
      if (note < 0) {
        spans_.push_back(parts_[-note - 1].first);
        node = parts_[-note - 1].second;
        continue;
      }
      const MedialAxis::Branch& branch = axis_->branches[note / 2];
      spans_.push_back(note % 2 == 0 ? BranchSpan{branch.first, branch.last}
                                     : BranchSpan{branch.last, branch.first});
      node = note % 2 == 0 ? branch.from : branch.to;
    }
    std::ranges::reverse(spans_);
  }

  const mesh::Mesh* mesh_ = nullptr;
  const MedialAxis* axis_ = nullptr;
  double radius_ = 0;
  mesh::BestFirst nodes_;
  mesh::BestFirst before_goal_;
  Approach start_;
  Approach goal_;
  std::vector<std::pair<BranchSpan, int>>
      parts_;  // each with the junction that it leaves, or kNone
  std::vector<BranchSpan> spans_;
};

// Takes off the last of a line for as long as that brings it nearer to the point.
void end_beside(Point point, Polyline& line) {
  while (line.size() > 1) {
    const Point before = line[line.size() - 2];
    const Point nearest = nearest_point({before, line.back()}, point);
    if (nearest != before) {
      line.back() = nearest;
      return;
    }
    line.pop_back();
  }
}

class CorridorPlanner final : public mesh::MeshPlanner {
 public:
  CorridorPlanner(const mesh::Mesh& mesh, std::shared_ptr<const MedialAxis> axis, double radius)
      : mesh_(mesh), axis_(std::move(axis)), radius_(radius) {}

  bool find(const mesh::Trip& trip, mesh::Way& way) const override {
    thread_local AxisSearch search;
    // The axis lacks gaps that are as narrow as its rounding, which a point may still pass.
    if (!search.run(mesh_, *axis_, radius_, trip, way)) {
      return mesh::find_by_middles(mesh_, radius_, trip, way);
    }
    if (way.discs != nullptr) list_discs(trip, search.backbone(), *way.discs);
    return true;
  }

  void sketch(mesh::Sketch& sketch) const override {
    sketch.fine = axis_->tips;
    for (const MedialAxis::Branch& branch : axis_->branches) {
      std::vector<Segment>& lines =
          mesh::Mesh::fits(radius_, branch.narrowest) ? sketch.bold : sketch.fine;
      for (int at = branch.first; at < branch.last; ++at) {
        lines.push_back({axis_->stations[at].point, axis_->stations[at + 1].point});
      }
    }
    for (const Point junction : axis_->junctions) {
      const mesh::Disc disc = disc_at(junction);
      if (disc.radius < radius_) continue;
      sketch.nodes.push_back(junction);
      sketch.discs.push_back(disc);
    }
  }

  [[nodiscard]] mesh::PlannerPointer for_radius(double radius) const override {
    return std::make_unique<CorridorPlanner>(mesh_, axis_, radius);
  }

 private:
  [[nodiscard]] mesh::Disc disc_at(Point point) const {
    const int triangle = mesh_.locate(point);
    return {point, triangle == kNone ? 0 : mesh_.clearance(point, triangle, mesh::kInfinity)};
  }

  // From beside the start to beside the goal, each disc holding the centre of the next.
  void list_discs(const mesh::Trip& trip, Polyline line, std::vector<mesh::Disc>& discs) const {
    for (const Point end : {trip.goal, trip.start}) {
      end_beside(end, line);
      std::ranges::reverse(line);
    }
    const double least_step = mesh::length_of(line) / kMostDiscs;
    discs.assign(1, disc_at(line.front()));
    for (const Point bend : line) {
      while (discs.back().centre != bend) {
        const auto [from, room] = discs.back();
        const double steps = std::ceil(length(bend - from) / std::max(0.5 * room, least_step));
        discs.push_back(disc_at(steps > 1 ? from + (bend - from) * (1 / steps) : bend));
      }
    }
  }

  const mesh::Mesh& mesh_;
  std::shared_ptr<const MedialAxis> axis_;
  double radius_;
};

}  // namespace

mesh::PlannerPointer make_corridor(const mesh::Mesh& mesh, const Area& area, double radius) {
  return std::make_unique<CorridorPlanner>(mesh, std::make_shared<MedialAxis>(mesh, area), radius);
}

}  // namespace footfall::engine::roadmaps
