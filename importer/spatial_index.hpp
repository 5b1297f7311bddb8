// Finds what lies near a place, so that work on one room does not cost a pass over the whole plan.
#pragma once

#include <array>
#include <memory>

#include "engine/geometry/edge_index.hpp"
#include "importer/geometry.hpp"

namespace footfall::importer {

class BoxIndex {
 public:
  explicit BoxIndex(const std::vector<Box>& boxes);
  explicit BoxIndex(const std::vector<Segment>& lines);

  // The numbers of the boxes that meet this one, ascending.
  [[nodiscard]] std::vector<std::size_t> meeting(const Box& box) const;

 private:
  engine::EdgeIndex diagonals_;
};

struct Hit {
  Point point;
  Segment edge;
};

// Where the ray first meets an edge, before its end.
std::optional<Hit> first_hit(const engine::EdgeIndex& index, const Segment& ray);

// An area that is cut into overlapping tiles as they are asked for: a loose quadtree.
class TiledArea {
 public:
  explicit TiledArea(Area area);

  [[nodiscard]] const Area& whole() const { return area_; }

  // An area with few corners that is the same as the whole within the box.
  [[nodiscard]] const Area& near(const Box& box) const;

  [[nodiscard]] Area within(const Area& other) const {
    return other.empty() ? Area() : intersect(other, near(bounds(other)));
  }
  [[nodiscard]] bool holds(Point point) const { return contains(near({point, point}), point); }

  // The share of `other`, which has some size, that this covers.
  [[nodiscard]] double share_of(const Area& other) const {
    return square_metres(within(other)) / square_metres(other);
  }

 private:
  TiledArea(Area area, const Box& cell);

  Area area_;
  Box cell_;  // a square; `area_` reaches a margin beyond it
  bool is_simple_ = false;
  mutable std::array<std::unique_ptr<TiledArea>, 4> quarters_;
};

}  // namespace footfall::importer
