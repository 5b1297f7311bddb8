#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::mesh {

// The body fits at both ends, they lie on one island, and no straight line joins them.
struct Trip {
  Point start;
  Point goal;
  int start_triangle = kNone;
  int goal_triangle = kNone;
};

struct Disc {
  Point centre;
  double radius = 0;
};

// A planner gives either a channel, which the funnel then pulls taut, or the whole path.
struct Way {
  Channel channel;
  std::vector<Point> points;
  std::int64_t expanded = 0;
  std::vector<Point>* trace = nullptr;  // if given, it takes where the search went
  std::vector<Disc>* discs = nullptr;   // and this the corridor, from a planner that has one

  void note_expanded(Point point) {
    ++expanded;
    if (trace != nullptr) trace->push_back(point);
  }
};

// What a planner has built, for drawing.
struct Sketch {
  std::vector<Segment> fine;  // such as the edges of triangles
  std::vector<Segment> bold;  // such as an abstract graph, or borders
  std::vector<Point> nodes;
  std::vector<Disc> discs;
};

// One method, for one radius, on a mesh that outlives it. Many threads may ask it at once.
class MeshPlanner {
 public:
  MeshPlanner() = default;
  virtual ~MeshPlanner() = default;
  MeshPlanner(const MeshPlanner&) = delete;
  MeshPlanner& operator=(const MeshPlanner&) = delete;

  // Returns whether it found a way.
  virtual bool find(const Trip& trip, Way& way) const = 0;
  virtual void sketch(Sketch& sketch) const = 0;
  // One for another radius that shares what it has built; null if nothing can be shared.
  [[nodiscard]] virtual std::unique_ptr<MeshPlanner> for_radius(double /*radius*/) const {
    return nullptr;
  }
};

using PlannerPointer = std::unique_ptr<MeshPlanner>;

// Adds the edges between triangles to the fine lines.
void sketch_triangles(const Mesh& mesh, Sketch& sketch);

// Adds an edge to a channel, unless it leads straight back, which takes the last one away.
inline void cross_edge(const Mesh& mesh, int edge, Channel& channel) {
  if (!channel.empty() && channel.back() == mesh.twin(edge)) {
    channel.pop_back();
  } else {
    channel.push_back(edge);
  }
}

}  // namespace footfall::engine::mesh
