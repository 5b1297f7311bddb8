// Finds a lattice's connected parts, and lays a lattice over polygons.
#include "engine/planners/grid/lattices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/disjoint_sets.hpp"
#include "engine/base/memory.hpp"
#include "engine/navigation/plan/tile_grid.hpp"
#include "engine/planners/grid/cell_map.hpp"
#include "footfall/error.hpp"

namespace footfall::engine::paths {
namespace {

constexpr double kFinestUsualCell = 0.1;
constexpr double kMostUsualCells = 1 << 24;
constexpr double kBytesPerCell = 14;  // with one thread's search
// Coordinates of several million resolve a hundredth of this (m).
constexpr double kSlack = 1e-7;
// In a right-angled corner the nearest free cell may be two and a half cells away, and in a wedge
// of two degrees a hundred.
constexpr int kSnapCells = 4;
constexpr int kFurthestSnap = 256;

double gap_between(const Segment& a, const Segment& b) {
  if (cut_each_other(a, b)) return 0;
  return std::min({distance(a, b.a), distance(a, b.b), distance(b, a.a), distance(b, a.b)});
}

}  // namespace

Islands::Islands(const BitGrid& free, Tessellation tessellation) : first_run_{0} {
  for (int y = 0; y < free.height(); ++y) {
    free.for_each_run(y, [&](int first, int end) { runs_.push_back({first, end - 1}); });
    first_run_.push_back(static_cast<std::int32_t>(runs_.size()));
  }
  DisjointSets sets(runs_.size());
  for (int y = 1; y < free.height(); ++y) {
    int earliest = first_run_[y - 1];
    for (int index = first_run_[y]; index < first_run_[y + 1]; ++index) {
      RowRun reach = runs_[index];
      if (tessellation == Tessellation::kHex && y % 2 == 0) --reach.first;
      if (tessellation == Tessellation::kHex && y % 2 != 0) ++reach.last;
      while (earliest < first_run_[y] && runs_[earliest].last < reach.first) ++earliest;
      for (int other = earliest; other < first_run_[y] && runs_[other].first <= reach.last;
           ++other) {
        const int first = std::max(reach.first, runs_[other].first);
        const bool only_tips_touch = tessellation == Tessellation::kTriangle &&
                                     first == std::min(reach.last, runs_[other].last) &&
                                     (first + y) % 2 == 0;
        if (!only_tips_touch) sets.join(index, other);
      }
    }
  }
  islands_ = std::move(sets).names();
}

int Islands::island_of(Cell cell) const {
  const auto run = std::partition_point(runs_.begin() + first_run_[cell.y],
                                        runs_.begin() + first_run_[cell.y + 1],
                                        [&](const RowRun& it) { return it.last < cell.x; });
  return islands_[run - runs_.begin()];
}

double usual_cell(const Box& extent) {
  const Point size = extent.high - extent.low;
  const double least = std::max(std::sqrt(size.x * size.y / kMostUsualCells),
                                1.2 * std::max(size.x, size.y) / kWidestMap);
  return std::max(kFinestUsualCell, std::ceil(least * 20) / 20);
}

PlanLattice::PlanLattice(const Area& ground, const Box& extent, Tessellation tessellation,
                         double cell, double radius)
    : walls_(ground),
      tessellation_(tessellation),
      cell_(cell),
      radius_(radius),
      origin_(extent.low) {
  const double across = std::ceil((extent.high.x - origin_.x) / (cell * pitch_of(tessellation).x));
  const double down = std::ceil((extent.high.y - origin_.y) / (cell * pitch_of(tessellation).y));
  if (std::max(across, down) > kWidestMap) {
    throw InputError(
        fmt::format("cells of {:g} make a grid of {:.0f} by {:.0f}, past the limit of {} a side. "
                    "Give a larger cell.",
                    cell, across, down, kWidestMap));
  }
  require_memory(across * down * kBytesPerCell, fmt::format("a grid with cells of {:g}", cell),
                 "give a larger cell");
  free_ = BitGrid(static_cast<int>(across), static_cast<int>(down));
  if (2 * radius > std::min(extent.high.x - origin_.x, extent.high.y - origin_.y)) return;
  fill_inside(ground);
  clear_margins();
}

// In any tessellation, every other cell of every other row has its centre on a plain lattice.
void PlanLattice::fill_inside(const Area& ground) {
  const Point pitch = pitch_of(tessellation_) * (2 * cell_);
  for (const Cell first : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
    const Point low = point_of(first) - pitch * 0.5;
    Area scaled = ground;
    for (Polygon& polygon : scaled) {
      for (Ring& ring : polygon) {
        for (Point& point : ring)
          point = {(point.x - low.x) / pitch.x, (point.y - low.y) / pitch.y};
      }
    }
    for_each_run(scaled, {}, 1, [&](int row, int from, int end) {
      for (int column = from; column < end; ++column) {
        const Cell cell{first.x + 2 * column, first.y + 2 * row};
        if (free_.holds(cell)) free_.set(cell, true);
      }
    });
  }
}

// A path stays between free centres, whose circle has half a side or half a diagonal as its radius.
void PlanLattice::clear_margins() {
  const double spread = cell_ * cell_ * (tessellation_ == Tessellation::kSquare ? 0.5 : 0.25);
  const double margin = std::sqrt(radius_ * radius_ + spread) + kSlack;
  const Point pitch = pitch_of(tessellation_) * cell_;
  const auto in_cells = [&](Point point) {
    return Point{(point.x - origin_.x) / pitch.x, (point.y - origin_.y) / pitch.y};
  };
  for (const Segment& wall : walls_.edges()) {
    for_each_square_near({in_cells(wall.a), in_cells(wall.b)},
                         margin / std::min(pitch.x, pitch.y) + 0.5, {}, 1, [&](int x, int y) {
                           if (free_.at({x, y}) && distance(wall, point_of({x, y})) < margin) {
                             free_.set({x, y}, false);
                           }
                         });
  }
}

bool PlanLattice::is_clear(const Segment& way) const {
  Segment tested = way;
  if (radius_ < 2 * kSlack) {
    // A point may start or end on a wall, but not slip through where two walls meet.
    const Point trim = (way.b - way.a) * std::min(1e3 * kSlack / length(way.b - way.a), 0.5);
    tested = {way.a + trim, way.b - trim};
    // From one wall to another, it may run wholly through an obstacle.
    if (!walls_.encloses((way.a + way.b) * 0.5)) return false;
  }
  const double needed = std::max(radius_ - kSlack, kSlack);
  Box box;
  box.add(way.a);
  box.add(way.b);
  bool is_clear = true;
  walls_.for_each_near(box.grown(needed), [&](std::size_t wall) {
    is_clear = is_clear && gap_between(tested, walls_.edges()[wall]) >= needed;
  });
  return is_clear;
}

std::optional<Cell> PlanLattice::cell_near(Point point) const {
  const Point pitch = pitch_of(tessellation_) * cell_;
  const Point place{(point.x - origin_.x) / pitch.x, (point.y - origin_.y) / pitch.y};
  if (!(place.x > -1 && place.y > -1 && place.x < free_.width() + 1 &&
        place.y < free_.height() + 1)) {
    return std::nullopt;
  }
  if (!has_room_at(point)) return std::nullopt;
  std::vector<std::pair<double, kernels::PackedCell>> near;
  for (int tried = -1, reach = kSnapCells; reach <= kFurthestSnap;
       tried = std::exchange(reach, 2 * reach)) {
    near.clear();
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const Cell cell{floor_int(place.x) + x, floor_int(place.y) + y};
        if (std::max(std::abs(x), std::abs(y)) <= tried || !free_.at(cell)) continue;
        near.emplace_back(length(point_of(cell) - point), pack(cell));
      }
    }
    std::sort(near.begin(), near.end());
    for (const auto& entry : near) {
      const Cell cell = kernels::unpack(entry.second);
      if (is_clear({point, point_of(cell)})) return cell;
    }
  }
  return std::nullopt;
}

bool PlanLattice::has_room_at(Point point) const {
  if (radius_ < 2 * kSlack) return walls_.encloses(point) || walls_.nearest(point, kSlack);
  return walls_.encloses(point) && !walls_.nearest(point, radius_ - kSlack);
}

}  // namespace footfall::engine::paths
