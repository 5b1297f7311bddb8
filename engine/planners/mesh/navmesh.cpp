// The planner "navmesh": searches over triangles that need no preparation.
#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/planners/mesh/sight.hpp"

namespace footfall::engine::mesh {
namespace {

// Like TA*, it goes on until no channel can be shorter. Its bound is exact for the part of an edge
// that is in sight of the last bend, and a corner keeps only its best arrival, as in Polyanya (Cui,
// Harabor and Grastien, 2017); without those, the channels to be tried multiply with the obstacles.
class ConeSearch {
 public:
  bool run(const Mesh& mesh, double radius, const Trip& trip, double limit, Way& way) {
    mesh_ = &mesh;
    radius_ = radius;
    trip_ = trip;
    goal_vertex_ = kNone;
    for (int edge = 3 * trip.goal_triangle; edge < 3 * trip.goal_triangle + 3; ++edge) {
      if (mesh.point(mesh.tail(edge)) == trip.goal) goal_vertex_ = mesh.tail(edge);
    }
    for (const Arrival& arrival : arrivals_) {
      if (arrival.vertex != kNone) costs_[arrival.vertex] = kInfinity;
    }
    if (std::ssize(costs_) < mesh.vertex_count()) costs_.resize(mesh.vertex_count(), kInfinity);
    arrivals_ = {{trip.start, 0, kNone, kNone, kNone, 0}};
    cones_.clear();
    open_.clear();
    best_cost_ = limit;
    eye_ = 0;
    sight().look_round(trip.start_triangle, *this);
    while (!open_.empty() && open_.top().bound < best_cost_) {
      const OpenCone entry = open_.take();
      eye_ = entry.eye;
      const Arrival eye = arrivals_[eye_];
      if (eye.vertex != kNone && eye.cost > costs_[eye.vertex]) continue;
      if (entry.cone == kNone) {
        way.note_expanded(eye.point);
        sight().look_past(eye.spoke, arrivals_[eye.from].point, eye.hand, *this);
      } else {
        way.note_expanded(mesh.middle(cones_[entry.cone].edge));
        sight().spread(cones_[entry.cone], *this);
      }
    }
    if (best_cost_ == limit) return false;
    std::vector<std::int32_t> corners;
    for (int at = best_eye_; at != 0; at = arrivals_[at].from)
      corners.push_back(arrivals_[at].vertex);
    std::ranges::reverse(corners);
    if (!channel_along(mesh, trip, corners, radius, channel_)) return false;
    way.channel.swap(channel_);
    return true;
  }

  void triangle(int number, const Cone* within) {
    if (number == trip_.goal_triangle &&
        (within == nullptr || sight().is_within(*within, trip_.goal))) {
      reach_goal();
    }
  }

  void vertex(int spoke) {
    const int number = mesh_->tail(spoke);
    const Point point = mesh_->point(number);
    if (number == goal_vertex_) reach_goal();
    const int hand = sight().hand_round(spoke);
    if (hand == 0) return;
    const double cost = cost_to(point);
    if (cost >= costs_[number]) return;
    costs_[number] = cost;
    arrivals_.push_back({point, cost, number, spoke, eye_, hand});
    offer({cost + length(trip_.goal - point), static_cast<int>(arrivals_.size()) - 1, kNone});
  }

  void cone(const Cone& seen) {
    const Arrival& eye = arrivals_[eye_];
    const Point tail = mesh_->point(mesh_->tail(seen.edge));
    const Point along = mesh_->point(mesh_->head(seen.edge)) - tail;
    Point goal = trip_.goal;
    if (const double near = cross(along, goal - tail); near > 0) {
      goal = goal + Point{along.y, -along.x} * (2 * near / dot(along, along));
    }
    const auto by_way_of = [&](const Ray& ray) {
      const Point line = ray.point - eye.point;
      const double share = cross(line, eye.point - tail) / cross(line, along);
      const Point end = tail + along * (share > 0 ? std::min(share, 1.0) : 0);
      return length(end - eye.point) + length(goal - end);
    };
    const Point line = goal - eye.point;
    double rest = length(line);
    if (cross(seen.right.point - eye.point, line) * seen.right.sense < 0) {
      rest = by_way_of(seen.right);
    } else if (cross(seen.left.point - eye.point, line) * seen.left.sense > 0) {
      rest = by_way_of(seen.left);
    }
    cones_.push_back(seen);
    offer({eye.cost + rest, eye_, static_cast<int>(cones_.size()) - 1});
  }

 private:
  struct Arrival {
    Point point;
    double cost;
    std::int32_t vertex;
    std::int32_t spoke;
    std::int32_t from;
    std::int32_t hand;
  };
  struct OpenCone {
    double bound;
    std::int32_t eye;
    std::int32_t cone;  // kNone to look past the eye's corner

    friend bool operator>(const OpenCone& a, const OpenCone& b) { return a.bound > b.bound; }
  };

  [[nodiscard]] Sight sight() const {
    return {*mesh_, radius_, arrivals_[eye_].point, trip_.goal_triangle};
  }

  [[nodiscard]] double cost_to(Point point) const {
    const Arrival& eye = arrivals_[eye_];
    const double cost = eye.cost + length(point - eye.point);
    if (radius_ <= 0 || eye_ == 0) return cost;
    return cost + radius_ * angle_between(eye.point - arrivals_[eye.from].point, point - eye.point);
  }

  void reach_goal() {
    if (const double cost = cost_to(trip_.goal); cost < best_cost_) {
      best_cost_ = cost;
      best_eye_ = eye_;
    }
  }

  void offer(const OpenCone& entry) {
    if (entry.bound >= best_cost_) return;
    open_.push(entry);
  }

  const Mesh* mesh_ = nullptr;
  double radius_ = 0;
  Trip trip_;
  int goal_vertex_ = kNone;    // if it lies on one
  std::vector<double> costs_;  // by vertex
  std::vector<Arrival> arrivals_;
  std::vector<Cone> cones_;
  MinHeap<OpenCone> open_;
  Channel channel_;
  int eye_ = 0;
  double best_cost_ = kInfinity;
  int best_eye_ = 0;
};

class NavmeshPlanner final : public MeshPlanner {
 public:
  NavmeshPlanner(const Mesh& mesh, double radius) : mesh_(mesh), radius_(radius) {}

  bool find(const Trip& trip, Way& way) const override {
    return find_shortest(mesh_, radius_, trip, way);
  }
  void sketch(Sketch& sketch) const override { sketch_triangles(mesh_, sketch); }

 private:
  const Mesh& mesh_;
  double radius_;
};

}  // namespace

bool find_shorter(const Mesh& mesh, double radius, const Trip& trip, double limit, Way& way) {
  thread_local ConeSearch search;
  return search.run(mesh, radius, trip, limit, way);
}

bool find_shortest(const Mesh& mesh, double radius, const Trip& trip, Way& way) {
  // Two arrivals that tie to the last bit could each rule out the other's way on.
  return find_shorter(mesh, radius, trip, kInfinity, way) ||
         find_by_middles(mesh, radius, trip, way);
}

bool find_by_middles(const Mesh& mesh, double radius, const Trip& trip, Way& way) {
  way.channel.clear();
  if (trip.start_triangle == trip.goal_triangle) return true;
  thread_local BestFirst search;
  search.start(mesh.triangle_count());
  search.offer(trip.start_triangle, 0, kNone);
  for (int triangle = search.take(); triangle != trip.goal_triangle; triangle = search.take()) {
    if (triangle == kNone) return false;
    const int came_by = search.from(triangle);
    const Point at = came_by == kNone ? trip.start : mesh.middle(came_by);
    way.note_expanded(at);
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const int entry = mesh.beyond(edge, radius);
      if (entry == kNone || entry == came_by) continue;
      const Point middle = mesh.middle(edge);
      search.offer(triangle_of(entry), search.cost(triangle) + length(middle - at), edge,
                   length(trip.goal - middle));
    }
  }
  for (int edge = search.from(trip.goal_triangle); edge != kNone;
       edge = search.from(triangle_of(edge))) {
    way.channel.push_back(edge);
  }
  std::ranges::reverse(way.channel);
  return true;
}

PlannerPointer make_navmesh(const Mesh& mesh, double radius) {
  return std::make_unique<NavmeshPlanner>(mesh, radius);
}

}  // namespace footfall::engine::mesh
