#pragma once

#include <optional>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "engine/planners/grid/lattices.hpp"

namespace footfall::engine::paths {

// The finest cell that is worth having over a plan of this extent.
double usual_cell(const Box& extent);

// Cells laid over polygons for a disc. A cell is free if its centre is so far from the walls that
// no move, and no smoothed path, brings the disc into one.
class PlanLattice {
 public:
  // Throws InputError where there would be too many cells.
  PlanLattice(const Area& ground, const Box& extent, Tessellation tessellation, double cell,
              double radius);

  [[nodiscard]] const BitGrid& free() const { return free_; }
  [[nodiscard]] Point point_of(Cell cell) const {
    return origin_ + centre_in(tessellation_, cell) * cell_;
  }

  // The nearest free cell to which the disc can go straight from a point.
  [[nodiscard]] std::optional<Cell> cell_near(Point point) const;

  // Drops each point that the disc can pass by.
  void straighten(std::vector<Point>& points) const;

 private:
  void fill_inside(const Area& ground);
  void clear_margins();
  [[nodiscard]] bool has_room_at(Point point) const;
  [[nodiscard]] bool is_clear(const Segment& way) const;

  EdgeIndex walls_;
  Tessellation tessellation_;
  double cell_;
  double radius_;
  Point origin_;
  BitGrid free_;
};

}  // namespace footfall::engine::paths
