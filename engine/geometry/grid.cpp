// Traces the outline of a grid's open cells.
#include "engine/geometry/grid.hpp"

#include <array>
#include <queue>

#include "engine/geometry/area.hpp"

namespace footfall::engine {
namespace {

struct GridCell {
  int x = 0;
  int y = 0;

  friend bool operator==(GridCell, GridCell) = default;
  friend GridCell operator+(GridCell a, GridCell b) { return {a.x + b.x, a.y + b.y}; }
};

// Headings run anticlockwise from +x.
constexpr std::array<GridCell, 4> kStep{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
// From a corner to the cell on the left of the edge that leaves it, by heading.
constexpr std::array<GridCell, 4> kLeftCell{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};

// Each region of cells joined side to side becomes one polygon.
class Tracer {
 public:
  Tracer(const Grid& grid, double cell_size)
      : grid_(grid),
        cell_size_(cell_size),
        regions_(grid.open.size(), kNone),
        traced_(grid.open.size()) {}

  Area trace() {
    Area area;
    for (int y = 0; y < grid_.height; ++y) {
      for (int x = 0; x < grid_.width; ++x) {
        // Every ring has an edge along the low side of a cell, and a region's first is its outline.
        if (!grid_.is_open(x, y) || grid_.is_open(x, y - 1) || traced_[grid_.index(x, y)]) continue;
        if (region({x, y}) == kNone) {
          flood({x, y}, static_cast<int>(area.size()));
          area.emplace_back();
        }
        area[static_cast<std::size_t>(region({x, y}))].push_back(follow_ring({x, y}));
      }
    }
    return canonical(area);
  }

 private:
  static constexpr int kNone = -1;

  [[nodiscard]] int region(GridCell cell) const {
    return grid_.holds(cell.x, cell.y) ? regions_[grid_.index(cell.x, cell.y)] : kNone;
  }

  void flood(GridCell seed, int label) {
    std::queue<GridCell> front;
    const auto reach = [&](GridCell cell) {
      if (!grid_.is_open(cell.x, cell.y) || region(cell) != kNone) return;
      regions_[grid_.index(cell.x, cell.y)] = label;
      front.push(cell);
    };
    for (reach(seed); !front.empty(); front.pop()) {
      for (const GridCell step : kStep) reach(front.front() + step);
    }
  }

  Ring follow_ring(GridCell start) {
    const int label = region(start);
    Ring ring;
    GridCell corner = start;
    std::size_t heading = 0;
    do {
      if (heading == 0) traced_[grid_.index(corner.x, corner.y)] = true;
      corner = corner + kStep[heading];
      // Where a region touches itself diagonally, turning right keeps the two blocked cells in
      // separate rings. Turning left would make one ring touch itself, which is invalid.
      const std::size_t before = heading;
      if (const std::size_t right = (heading + 3) % 4; region(corner + kLeftCell[right]) == label) {
        heading = right;
      } else if (region(corner + kLeftCell[heading]) != label) {
        heading = (heading + 1) % 4;
      }
      if (heading != before) ring.push_back({corner.x * cell_size_, corner.y * cell_size_});
    } while (corner != start || heading != 0);
    return ring;
  }

  const Grid& grid_;
  double cell_size_;
  std::vector<int> regions_;
  std::vector<bool> traced_;  // the edge along each cell's low side
};

int vertices_at(const Grid& grid, int x, int y) {
  const bool a = grid.is_open(x - 1, y - 1);
  const bool b = grid.is_open(x, y - 1);
  const bool c = grid.is_open(x - 1, y);
  const bool d = grid.is_open(x, y);
  if ((a != b) != (c != d)) return 1;
  return a != b && a != c ? 2 : 0;
}

}  // namespace

OutlineSize measure_outline(const Grid& grid, double cell_size) {
  OutlineSize size;
  for (int y = 0; y <= grid.height; ++y) {
    for (int x = 0; x <= grid.width; ++x) {
      const int vertices = vertices_at(grid, x, y);
      size.vertices += vertices;
      if (vertices > 0) size.bounds.add({x * cell_size, y * cell_size});
    }
  }
  return size;
}

Area trace_outline(const Grid& grid, double cell_size) { return Tracer(grid, cell_size).trace(); }

}  // namespace footfall::engine
