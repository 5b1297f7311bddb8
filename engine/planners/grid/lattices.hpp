// Square, hexagonal and triangular lattices: their moves, connected parts and fit to a plan.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <optional>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "engine/geometry/shapes.hpp"
#include "engine/planners/grid/bit_grid.hpp"

namespace footfall::engine::paths {

// Each is stored in rows and columns, and allows some of the eight moves of kernels/bit_grid.hpp.
// Neighbours that share a side have their centres a unit apart.
enum class Tessellation : std::uint8_t { kSquare, kHex, kTriangle };

// Whole-number costs for 1 and sqrt(2). They rank two paths correctly if their counts of diagonal
// moves differ by at most 2,377.
inline constexpr std::uint64_t kUnitCost = 2378;
inline constexpr std::uint64_t kRootTwoCost = 3363;

inline unsigned free_neighbours(const kernels::BitRows& free, Cell cell) {
  unsigned nine = 0;
  for (int row = 0; row < 3; ++row) {
    nine |= static_cast<unsigned>(bits_from(free, cell.x - 1, cell.y + row - 1) & 7) << (3 * row);
  }
  return nine;
}

struct Squares {
  static unsigned moves(const kernels::BitRows& free, Cell cell) { return moves_from(free, cell); }
  static std::uint64_t cost(int move) {
    return kernels::is_diagonal(move) ? kRootTwoCost : kUnitCost;
  }
  static std::uint64_t estimate(Cell a, Cell b) {
    return kernels::octile<std::uint64_t>(std::abs(a.x - b.x), std::abs(a.y - b.y), kUnitCost,
                                          kRootTwoCost);
  }
};

// Odd rows lie half a cell further along.
struct Hexagons {
  static unsigned moves(const kernels::BitRows& free, Cell cell) {
    return free_neighbours(free, cell) & (cell.y % 2 == 0 ? 0353U : 0656U);
  }
  static std::uint64_t cost(int /*move*/) { return kUnitCost; }
  static std::uint64_t estimate(Cell a, Cell b) {
    const int across = (a.x - a.y / 2) - (b.x - b.y / 2);
    const int down = a.y - b.y;
    return kUnitCost * ((std::abs(across) + std::abs(down) + std::abs(across + down)) / 2);
  }
};

// Where x + y is even, a triangle shares its base with the next row, and else with the one before.
struct Triangles {
  static unsigned moves(const kernels::BitRows& free, Cell cell) {
    return free_neighbours(free, cell) & ((cell.x + cell.y) % 2 == 0 ? 0250U : 0052U);
  }
  static std::uint64_t cost(int /*move*/) { return kUnitCost; }
  // A move crosses one line of one of three families.
  static std::uint64_t estimate(Cell a, Cell b) {
    return kUnitCost * (std::abs(a.y - b.y) + std::abs(((a.x + a.y) >> 1) - ((b.x + b.y) >> 1)) +
                        std::abs(((a.x - a.y + 1) >> 1) - ((b.x - b.y + 1) >> 1)));
  }
};

// From one column, and one row, to the next.
inline Point pitch_of(Tessellation tessellation) {
  constexpr double kHalfRootThree = std::numbers::sqrt3 / 2;
  if (tessellation == Tessellation::kHex) return {1, kHalfRootThree};
  return tessellation == Tessellation::kTriangle ? Point{kHalfRootThree, 1.5} : Point{1, 1};
}

inline Point centre_in(Tessellation tessellation, Cell cell) {
  const Point pitch = pitch_of(tessellation);
  Point centre{(cell.x + 0.5) * pitch.x, (cell.y + 0.5) * pitch.y};
  if (tessellation == Tessellation::kHex && cell.y % 2 != 0) centre.x += 0.5;
  if (tessellation == Tessellation::kTriangle)
    centre.y += (cell.x + cell.y) % 2 == 0 ? 0.25 : -0.25;
  return centre;
}

// The connected parts of a grid, so that no search is spent on ends that are not joined.
class Islands {
 public:
  Islands(const BitGrid& free, Tessellation tessellation);

  // The cell must be free.
  [[nodiscard]] int island_of(Cell cell) const;

 private:
  struct RowRun {
    int first;
    int last;
  };

  std::vector<RowRun> runs_;
  std::vector<std::int32_t> islands_;    // by run
  std::vector<std::int32_t> first_run_;  // for each row, and one more
};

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

  // Whether the disc can slide along a segment.
  [[nodiscard]] bool is_clear(const Segment& way) const;

 private:
  void fill_inside(const Area& ground);
  void clear_margins();
  [[nodiscard]] bool has_room_at(Point point) const;

  EdgeIndex walls_;
  Tessellation tessellation_;
  double cell_;
  double radius_;
  Point origin_;
  BitGrid free_;
};

}  // namespace footfall::engine::paths
