#pragma once

#include <vector>

#include "engine/planners/regions/division.hpp"

namespace footfall::engine::regions {

// Where a body's centre goes round a corner.
Point bend_at(const Division& division, int corner);

// What a place sees of its leaf.
class Outlook {
 public:
  struct Sighting {
    std::int32_t rank;  // among the leaf's corners
    float distance;
  };

  Outlook(const Division& division, Place place);

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] int leaf() const { return division_->leaf_of[place_.triangle]; }
  [[nodiscard]] const std::vector<Sighting>& corners() const { return corners_; }
  [[nodiscard]] bool sees(Point point) const {
    return division_->mesh.walk(place_.point, place_.triangle, point, 0) != kNone;
  }

 private:
  const Division* division_;
  Place place_;
  std::vector<Sighting> corners_;
};

// The edges on the shortest way between two places of one leaf.
mesh::Channel channel_within(const Division& division, Place from, Place to);

// Its length, for a body.
double length_within(const Division& division, Place from, Place to);

}  // namespace footfall::engine::regions
