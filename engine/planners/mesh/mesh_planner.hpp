// The interface of the planners on a mesh, and those that search its triangles.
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
  double radius = 0;  // m
};

// A planner gives either a channel, which the funnel then pulls taut, or the whole path.
struct Way {
  Channel channel;
  std::vector<Point> points;
  std::int64_t expanded = 0;
  std::vector<Point>* trace = nullptr;  // if given, gets each expanded point
  std::vector<Disc>* discs = nullptr;   // if given, gets the corridor planner's discs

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

// The next three need nothing but the mesh. Each takes any trip whose ends lie in their triangles,
// gives a channel, and returns whether there is one.

// The channel of a point's shortest path through edges that the radius fits. With a radius, each
// turn counts for its arc as well.
bool find_shortest(const Mesh& mesh, double radius, const Trip& trip, Way& way);

// The same if that is below a limit, which makes it quicker. If not, the channel stays as it is.
bool find_shorter(const Mesh& mesh, double radius, const Trip& trip, double limit, Way& way);

// A* from the middle of one edge to the middle of the next, which is quick and makes detours.
bool find_by_middles(const Mesh& mesh, double radius, const Trip& trip, Way& way);

// The planner that calls find_shortest.
PlannerPointer make_navmesh(const Mesh& mesh, double radius);

// TRA* (Demyen and Buro, 2006). Dead ends and corridors collapse, and only the triangles at which a
// path has a choice are searched. One reduction serves every radius.
PlannerPointer make_tra(const Mesh& mesh, double radius);

// HNA* (Pelechano and Fuentes, 2016): METIS nests the triangles in parts, and the search runs
// between their portals. The ends join it by tables, where the original searches their parts.
PlannerPointer make_hna(const Mesh& mesh, double radius);

}  // namespace footfall::engine::mesh
