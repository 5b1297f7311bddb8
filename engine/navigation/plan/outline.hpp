#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "engine/navigation/plan/corners.hpp"

namespace footfall::engine {

// The walls round some ground. Where a flight starts, the outline is no wall.
class Outline {
 public:
  Outline(const Area& ground, std::vector<Segment> flight_edges);

  // Both are by edge.
  [[nodiscard]] const std::vector<Corner>& corners() const { return corners_; }
  [[nodiscard]] const EdgeIndex& index() const { return index_; }
  [[nodiscard]] std::span<const Segment> flight_edges() const { return flights_.edges(); }

  // The ends of a flight's edge are not part of it.
  [[nodiscard]] bool is_at_flight(Point point) const;

  // A point of the outline.
  struct Place {
    Point point;
    int edge = 0;
  };
  [[nodiscard]] std::optional<Place> place_at(Point point) const;

  // The shorter way from one to the other along the walls; infinite between two rings.
  [[nodiscard]] double distance_along(const Place& from, const Place& to) const;

  // The length of the ring that has this edge.
  [[nodiscard]] double perimeter(int edge) const { return perimeters_[rings_[edge]]; }

 private:
  std::vector<Corner> corners_;
  EdgeIndex index_;
  EdgeIndex flights_;
  std::vector<int> rings_;      // by edge
  std::vector<double> starts_;  // by edge, in metres along its ring
  std::vector<double> perimeters_;
};

}  // namespace footfall::engine
