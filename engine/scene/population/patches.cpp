// Cuts an area into squares, and lists the walls near each.
#include "engine/scene/population/patches.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "engine/geometry/area.hpp"

namespace footfall::engine {
namespace {

constexpr double kNegligibleSquareMetres = 1e-7;

// Sutherland-Hodgman. It leaves edges of no width along the cut, which change neither the area nor
// which points are inside.
std::vector<Ring> keep_side(const std::vector<Ring>& rings, double Point::*axis, double cut,
                            bool upper) {
  std::vector<Ring> kept;
  for (const Ring& ring : rings) {
    Ring part;
    Point previous = ring.back();
    for (const Point point : ring) {
      const bool inside = (point.*axis >= cut) == upper;
      if (inside != ((previous.*axis >= cut) == upper)) {
        Point crossing = previous + (point - previous) *
                                        ((cut - previous.*axis) / (point.*axis - previous.*axis));
        crossing.*axis = cut;
        part.push_back(crossing);
      }
      if (inside) part.push_back(point);
      previous = point;
    }
    if (part.size() >= 3) kept.push_back(std::move(part));
  }
  return kept;
}

double enclosed_square_metres(const std::vector<Ring>& rings) {
  double twice = 0;
  for (const Ring& ring : rings) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
  }
  return twice / 2;
}

// Some squares, and the part of the area within them.
struct Block {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;
  std::vector<Ring> rings;  // none where the area fills the block
};

Block half_of(const Block& block, const Squares& squares, bool upper) {
  Block half{block.column, block.row, block.columns, block.rows, {}};
  if (block.columns > block.rows) {
    half.columns /= 2;
    const int middle = block.column + half.columns;
    if (upper) half.column = middle;
    half.rings = keep_side(block.rings, &Point::x, squares.origin.x + middle * squares.size, upper);
  } else {
    half.rows /= 2;
    const int middle = block.row + half.rows;
    if (upper) half.row = middle;
    half.rings = keep_side(block.rings, &Point::y, squares.origin.y + middle * squares.size, upper);
  }
  return half;
}

Patch patch_of(Block block, const Squares& squares) {
  Patch patch{Squares::key(block.column, block.row), {}, 0, std::move(block.rings)};
  if (patch.rings.empty()) {
    patch.box.low = squares.origin + Point{block.column * squares.size, block.row * squares.size};
    patch.box.high = patch.box.low + Point{squares.size, squares.size};
    patch.square_metres = squares.size * squares.size;
    return patch;
  }
  for (const Ring& ring : patch.rings) {
    for (const Point point : ring) patch.box.add(point);
  }
  patch.square_metres = enclosed_square_metres(patch.rings);
  return patch;
}

}  // namespace

bool Patch::contains(Point point) const {
  bool inside = rings.empty();
  for (const Ring& ring : rings) {
    Point previous = ring.back();
    for (const Point next : ring) {
      if ((previous.y > point.y) != (next.y > point.y) &&
          (cross(next - previous, point - previous) > 0) == (next.y > previous.y)) {
        inside = !inside;
      }
      previous = next;
    }
  }
  return inside;
}

std::vector<Patch> cut_into_patches(const Area& area, const Squares& squares) {
  if (area.empty()) return {};
  const Box box = bounds(area);
  const auto span_of = [](int first, int last) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(last - first + 1)));
  };
  Block whole{squares.column(box.low.x), squares.row(box.low.y), 0, 0, {}};
  whole.columns = span_of(whole.column, squares.column(box.high.x));
  whole.rows = span_of(whole.row, squares.row(box.high.y));
  for (const Polygon& polygon : area) {
    whole.rings.insert(whole.rings.end(), polygon.begin(), polygon.end());
  }

  std::vector<Patch> patches;
  std::vector<Block> pending;
  pending.push_back(std::move(whole));
  while (!pending.empty()) {
    Block block = std::move(pending.back());
    pending.pop_back();
    if (block.columns == 1 && block.rows == 1) {
      patches.push_back(patch_of(std::move(block), squares));
      continue;
    }
    for (const bool upper : {true, false}) {
      Block half = half_of(block, squares, upper);
      if (!block.rings.empty()) {
        const double covered = enclosed_square_metres(half.rings);
        if (covered < kNegligibleSquareMetres) continue;
        const double full = (half.columns * squares.size) * (half.rows * squares.size);
        if (covered > full - kNegligibleSquareMetres) half.rings.clear();
      }
      pending.push_back(std::move(half));
    }
  }
  return patches;
}

NearbyWalls::NearbyWalls(const Scene& scene, int floor, const Squares& squares, double reach)
    : squares_(squares) {
  for_each_edge(scene.floors[floor].walkable, [&](const Segment& edge) { add({edge, 0}, reach); });
  std::uint64_t forbidden = 0;
  for (const Crowd& crowd : scene.crowds) forbidden |= crowd.forbidden_terrains;
  for (const Terrain& terrain : scene.terrains) {
    const std::uint64_t bit = std::uint64_t{1} << terrain.kind;
    if (terrain.floor != floor || (bit & forbidden) == 0) continue;
    for_each_edge(terrain.area, [&](const Segment& edge) { add({edge, bit}, reach); });
  }
}

// Piece by piece, since the box round a long diagonal wall covers far more squares than the wall.
void NearbyWalls::add(const Wall& wall, double reach) {
  const auto [from, to] = wall.segment;
  const int pieces = 1 + static_cast<int>(length(to - from) / squares_.size);
  const Point piece = (to - from) * (1.0 / pieces);
  for (int i = 0; i < pieces; ++i) {
    Box box;
    box.add(from + piece * i);
    box.add(from + piece * (i + 1));
    box = box.grown(reach);
    for (int row = squares_.row(box.low.y); row <= squares_.row(box.high.y); ++row) {
      for (int column = squares_.column(box.low.x); column <= squares_.column(box.high.x);
           ++column) {
        std::vector<Wall>& walls = walls_[Squares::key(column, row)];
        const bool listed = !walls.empty() && walls.back().segment.a == from &&
                            walls.back().segment.b == to && walls.back().terrain == wall.terrain;
        if (!listed) walls.push_back(wall);
      }
    }
  }
}

std::span<const Wall> NearbyWalls::of(SquareKey square) const {
  const auto found = walls_.find(square);
  if (found == walls_.end()) return {};
  return found->second;
}

double clearance(std::span<const Wall> walls, const Crowd& crowd, Point point) {
  double squared = std::numeric_limits<double>::infinity();
  for (const Wall& wall : walls) {
    if (!wall.stops(crowd)) continue;
    const Point away = point - nearest_point(wall.segment, point);
    squared = std::min(squared, dot(away, away));
  }
  return std::sqrt(squared);
}

}  // namespace footfall::engine
