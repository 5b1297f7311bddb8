#pragma once

#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::roadmaps {

struct Waypoint {
  Point point;
  std::int32_t triangle;
};

// Its triangle; kNone if the body has no room there.
int locate_waypoint(const mesh::Mesh& mesh, double radius, Point place);

// The places at which a body has room, and which of them are worth linking to a point.
class WaypointSet {
 public:
  // How far to look for them, and how many to link in each eighth of a turn.
  struct Outreach {
    std::size_t most_tried;
    int links_each_way;
    double range = 0;  // if given, those within it are tried, and else those of triangles in sight
  };

  WaypointSet(const mesh::Mesh& mesh, double radius, std::span<const Point> places,
              Outreach outreach);

  [[nodiscard]] int size() const { return static_cast<int>(waypoints_.size()); }
  const Waypoint& operator[](int index) const { return waypoints_[index]; }

  // The nearest in each direction to which the body can slide. A graph of those is sparse, and
  // unlike one of the nearest of all, it leads out of a huddle.
  void neighbours(const Waypoint& from, std::vector<std::int32_t>& found) const;

 private:
  void list_in_range(Point from, std::vector<std::int32_t>& found) const;
  void list_in_sight(const Waypoint& from, std::vector<std::int32_t>& found) const;
  void add_next_door(const Waypoint& from, std::vector<std::int32_t>& found) const;

  const mesh::Mesh& mesh_;
  double radius_;
  Outreach outreach_;
  std::vector<Waypoint> waypoints_;
  mesh::Buckets holders_;  // with a range by cell, and else by triangle
};

}  // namespace footfall::engine::roadmaps
