// The planner "tra": reduces the mesh to junctions and corridors, and searches those.
#include <array>
#include <utility>

#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::mesh {
namespace {

// Each corridor between two junctions is here twice, once for either direction.
class Reduction {
 public:
  struct Corridor {
    std::int32_t first = 0;  // into the steps
    std::int32_t end = 0;
    std::int32_t junction = 0;  // that it leads to
    std::int32_t reverse = 0;
    double length = 0;  // from the middle of its first edge to that of its last
    double width = 0;
    Point entrance;
    Point exit;
  };
  // An edge of a corridor, with what is left of that from there on.
  struct Step {
    std::int32_t corridor;
    double length;
    double width;
  };

  explicit Reduction(const Mesh& mesh)
      : junction_of(mesh.triangle_count(), kNone), step_of(mesh.edge_count(), kNone), mesh_(mesh) {
    std::vector<int> degrees(mesh.triangle_count());
    for (int edge = 0; edge < mesh.edge_count(); ++edge) {
      if (is_in_core(edge)) ++degrees[triangle_of(edge)];
    }
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      if (degrees[triangle] == 3) add_junction(triangle);
    }
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      if (degrees[triangle] == 3) leave_junction(triangle);
    }
    for (int edge = 0; edge < mesh.edge_count(); ++edge) {
      if (!is_in_core(edge) || step_of[edge] != kNone) continue;
      // A ring round one obstacle has no junction of its own.
      add_junction(triangle_of(edge));
      leave_junction(triangle_of(edge));
    }
    for (Corridor& corridor : corridors) {
      corridor.reverse = steps[step_of[mesh.twin(edges[corridor.first])]].corridor;
    }
  }

  [[nodiscard]] int rootward(int triangle) const { return mesh_.dead_ends().way_out(triangle); }

  std::vector<std::int32_t> junction_of;  // by triangle
  std::vector<std::int32_t> step_of;      // by edge
  std::vector<std::int32_t> edges;        // by step
  std::vector<Step> steps;
  std::vector<Corridor> corridors;
  std::vector<std::array<std::int32_t, 3>> exits;  // by junction, its corridors

 private:
  [[nodiscard]] bool is_in_core(int edge) const {
    const int twin = mesh_.twin(edge);
    return twin != kNone && rootward(triangle_of(edge)) == kNone &&
           rootward(triangle_of(twin)) == kNone;
  }

  void add_junction(int triangle) {
    junction_of[triangle] = static_cast<int>(exits.size());
    exits.push_back({kNone, kNone, kNone});
  }

  void leave_junction(int triangle) {
    for (int side = 0; side < 3; ++side) {
      if (!is_in_core(3 * triangle + side)) continue;
      exits[junction_of[triangle]][side] = static_cast<int>(corridors.size());
      add_corridor(3 * triangle + side);
    }
  }

  void add_corridor(int edge) {
    Corridor corridor;
    corridor.first = static_cast<int>(edges.size());
    corridor.entrance = mesh_.middle(edge);
    while (true) {
      step_of[edge] = static_cast<int>(edges.size());
      edges.push_back(edge);
      steps.push_back({static_cast<int>(corridors.size()), 0, mesh_.width(edge)});
      const int entry = mesh_.twin(edge);
      corridor.junction = junction_of[triangle_of(entry)];
      if (corridor.junction != kNone) break;
      edge = is_in_core(next(entry)) ? next(entry) : previous(entry);
    }
    corridor.end = static_cast<int>(edges.size());
    corridor.exit = mesh_.middle(edge);
    for (int step = corridor.end - 2; step >= corridor.first; --step) {
      steps[step].width = std::min(steps[step].width, steps[step + 1].width);
      steps[step].length = steps[step + 1].length +
                           length(mesh_.middle(edges[step + 1]) - mesh_.middle(edges[step]));
    }
    corridor.width = steps[corridor.first].width;
    if (const int inner = corridor.end - corridor.first - 2; inner >= 0) {
      // A line through the middles zigzags, and would make ragged corridors seem long.
      const auto channel = std::span(edges).subspan(corridor.first + 1, inner);
      corridor.length = rough_length(mesh_, corridor.entrance, channel, corridor.exit, 0);
      const double scale = corridor.length / std::max(steps[corridor.first].length, 1e-300);
      for (int step = corridor.first; step < corridor.end; ++step) steps[step].length *= scale;
    }
    corridors.push_back(corridor);
  }

  const Mesh& mesh_;
};

// Its nodes are corridors, at their far ends, so that a junction costs what it takes to cross it.
class JunctionSearch {
 public:
  JunctionSearch(const Mesh& mesh, const Reduction& graph, double radius, Way& way)
      : mesh_(mesh), graph_(graph), radius_(radius), way_(way) {}

  // Between two triangles of the core, from and to points on or in them.
  bool run(int first, Point start, int last, Point goal) {
    thread_local BestFirst nodes;
    nodes.start(graph_.corridors.size());
    goal_ = goal;
    for (int edge = 3 * last; edge < 3 * last + 3; ++edge) {
      const int entry = mesh_.twin(edge);
      const int step = entry == kNone ? kNone : graph_.step_of[entry];
      if (step != kNone) last_steps_[edge % 3] = step;
      if (step != kNone) last_corridors_[edge % 3] = graph_.steps[step].corridor;
    }
    for (int edge = 3 * first; edge < 3 * first + 3; ++edge) {
      const int step = graph_.step_of[edge];
      if (step == kNone) continue;
      const auto [corridor, rest, width] = graph_.steps[step];
      follow(nodes, corridor, step, length(mesh_.middle(edge) - start) + rest, width, ~step);
    }
    for (int came = nodes.take(best_.cost); came != kNone; came = nodes.take(best_.cost)) {
      const Reduction::Corridor& before = graph_.corridors[came];
      way_.note_expanded(before.exit);
      for (const int number : graph_.exits[before.junction]) {
        if (number == kNone || number == before.reverse) continue;
        const Reduction::Corridor& onward = graph_.corridors[number];
        const double cost = nodes.cost(came) + length(onward.entrance - before.exit);
        follow(nodes, number, onward.first, cost + onward.length, onward.width, came);
      }
    }
    if (best_.cost == kInfinity) return false;
    unfold(nodes, best_.from, best_.corridor, best_.end);
    return true;
  }

 private:
  struct Finish {
    double cost = kInfinity;
    int from = 0;
    int corridor = 0;
    int end = 0;
  };

  // `from` is the corridor before, or else the complement of the path's first step.
  void follow(BestFirst& nodes, int corridor, int step, double cost, double width, int from) {
    for (int side = 0; side < 3; ++side) {
      const int last = last_steps_[side];
      if (last_corridors_[side] != corridor || last < step) continue;
      const double total =
          cost - graph_.steps[last].length + length(goal_ - mesh_.middle(graph_.edges[last]));
      const auto is_open = [&](int edge) { return mesh_.beyond(edge, radius_) != kNone; };
      if (total < best_.cost &&
          (Mesh::fits(radius_, width) ||
           std::all_of(graph_.edges.begin() + step, graph_.edges.begin() + last + 1, is_open))) {
        best_ = {total, from, corridor, last + 1};
      }
    }
    if (Mesh::fits(radius_, width) && nodes.improves(corridor, cost)) {
      nodes.offer(corridor, cost, from, length(goal_ - graph_.corridors[corridor].exit));
    }
  }

  void unfold(const BestFirst& nodes, int from, int corridor, int end) {
    std::vector<std::pair<int, int>> stretches;
    for (; from >= 0; from = nodes.from(corridor)) {
      stretches.emplace_back(graph_.corridors[corridor].first, end);
      corridor = from;
      end = graph_.corridors[corridor].end;
    }
    stretches.emplace_back(~from, end);
    for (auto stretch = stretches.rbegin(); stretch != stretches.rend(); ++stretch) {
      way_.channel.insert(way_.channel.end(), graph_.edges.begin() + stretch->first,
                          graph_.edges.begin() + stretch->second);
    }
  }

  const Mesh& mesh_;
  const Reduction& graph_;
  double radius_;
  Way& way_;
  Point goal_;
  std::array<int, 3> last_steps_{kNone, kNone, kNone};  // into the last triangle
  std::array<int, 3> last_corridors_{kNone, kNone, kNone};
  Finish best_;
};

class TraPlanner final : public MeshPlanner {
 public:
  TraPlanner(const Mesh& mesh, std::shared_ptr<const Reduction> graph, double radius)
      : mesh_(mesh), graph_(std::move(graph)), radius_(radius) {}

  // A dead end has one way out, which the body must fit, as the trip's ends are joined.
  bool find(const Trip& trip, Way& way) const override {
    thread_local Channel from_goal;
    const auto [first, start] = climb(trip.start_triangle, trip.start, way.channel);
    const auto [last, goal] = climb(trip.goal_triangle, trip.goal, from_goal);
    if (first != last &&
        !JunctionSearch(mesh_, *graph_, radius_, way).run(first, start, last, goal)) {
      return false;
    }
    for (auto edge = from_goal.rbegin(); edge != from_goal.rend(); ++edge) {
      cross_edge(mesh_, mesh_.twin(*edge), way.channel);
    }
    return true;
  }

  void sketch(Sketch& sketch) const override {
    sketch_triangles(mesh_, sketch);
    for (int triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
      if (graph_->junction_of[triangle] != kNone) sketch.nodes.push_back(mesh_.centre(triangle));
    }
    for (const int edge : graph_->edges) {
      if (!Mesh::fits(radius_, mesh_.width(edge))) continue;
      sketch.bold.push_back({mesh_.centre(triangle_of(edge)), mesh_.middle(edge)});
    }
  }

  [[nodiscard]] PlannerPointer for_radius(double radius) const override {
    return std::make_unique<TraPlanner>(mesh_, graph_, radius);
  }

 private:
  std::pair<int, Point> climb(int triangle, Point end, Channel& channel) const {
    channel.clear();
    while (graph_->rootward(triangle) != kNone) {
      channel.push_back(graph_->rootward(triangle));
      triangle = triangle_of(mesh_.twin(channel.back()));
    }
    return {triangle, channel.empty() ? end : mesh_.middle(channel.back())};
  }

  const Mesh& mesh_;
  std::shared_ptr<const Reduction> graph_;
  double radius_;
};

}  // namespace

PlannerPointer make_tra(const Mesh& mesh, double radius) {
  return std::make_unique<TraPlanner>(mesh, std::make_shared<Reduction>(mesh), radius);
}

}  // namespace footfall::engine::mesh
