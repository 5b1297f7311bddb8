// A sparse grid of squares, with the part of an area and the walls in each.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

using SquareKey = std::uint64_t;

// An unbounded grid.
struct Squares {
  Point origin;
  double size = 0;  // m

  [[nodiscard]] int column(double x) const {
    return static_cast<int>(std::floor((x - origin.x) / size));
  }
  [[nodiscard]] int row(double y) const {
    return static_cast<int>(std::floor((y - origin.y) / size));
  }
  [[nodiscard]] SquareKey key_at(Point point) const { return key(column(point.x), row(point.y)); }

  static SquareKey key(int column, int row) {
    return (SquareKey{static_cast<std::uint32_t>(row)} << 32U) | static_cast<std::uint32_t>(column);
  }
};

// The part of an area within one square.
struct Patch {
  SquareKey key = 0;
  Box box;
  double square_metres = 0;
  std::vector<Ring> rings;  // none where the patch fills its square

  // For a point within the square.
  [[nodiscard]] bool contains(Point point) const;
};

// Patches that follow each other in the result mostly lie close together.
std::vector<Patch> cut_into_patches(const Area& area, const Squares& squares);

struct Wall {
  Segment segment;
  std::uint64_t terrain = 0;  // the bit of the kind that it borders; 0 for the floor's outline

  [[nodiscard]] bool stops(const Crowd& crowd) const {
    return terrain == 0 || (terrain & crowd.forbidden_terrains) != 0;
  }
};

// The outlines of a floor and of its terrains, by the squares that they come within `reach` of.
class NearbyWalls {
 public:
  NearbyWalls(const Scene& scene, int floor, const Squares& squares, double reach);

  [[nodiscard]] const Squares& squares() const { return squares_; }
  [[nodiscard]] std::span<const Wall> of(SquareKey square) const;

 private:
  void add(const Wall& wall, double reach);

  Squares squares_;
  std::unordered_map<SquareKey, std::vector<Wall>> walls_;
};

// The distance to the nearest of the walls that stop the crowd; infinite where none does.
double clearance(std::span<const Wall> walls, const Crowd& crowd, Point point);

}  // namespace footfall::engine
