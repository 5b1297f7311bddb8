// Lays tiles over each floor, and rasterises areas by scan lines.
#include "engine/navigation/plan/tile_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/base/memory.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/changes.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// Rings of tiles round a surface: one that walls may touch from outside, and one that stays empty.
constexpr int kRimTiles = 2;
constexpr std::int32_t kWanted = -2;

double estimate_tiles(const Area& area, double tile_length) {
  double outline = 0;
  for_each_edge(area, [&](const Segment& edge) { outline += length(edge.b - edge.a); });
  const Box box = bounds(area).grown(tile_length);
  const double covered = std::min(square_metres(area) + outline * tile_length,
                                  (box.high.x - box.low.x) * (box.high.y - box.low.y));
  return covered / (tile_length * tile_length);
}

void add_tiles(TileGrid& grid, int index, const Area& local_area) {
  const kernels::Surface& surface = grid.surfaces[index];
  const double tile_length = grid.cell * kTileSide;
  const auto square = [&](int x, int y) -> std::int32_t& {
    return grid.tile_at[surface.first_square + y * surface.tiles_x + x];
  };
  const auto want = [&](int x, int y) {
    if (square(x, y) == kNone) square(x, y) = kWanted;
  };
  for_each_run(local_area, grid.low(index), tile_length, [&](int y, int first, int end) {
    for (int x = first; x < end; ++x) want(x, y);
  });
  for_each_edge(local_area, [&](const Segment& edge) {
    for_each_square_near(edge, 0.01, grid.low(index), tile_length, want);
  });
  for (int y = 0; y < surface.tiles_y; ++y) {
    for (int x = 0; x < surface.tiles_x; ++x) {
      if (square(x, y) != kWanted) continue;
      square(x, y) = static_cast<std::int32_t>(grid.tiles.size());
      grid.tiles.push_back({index, x, y, 0});
    }
  }
}

struct RisingEdge {
  Segment segment;
  int first_row;
  int end_row;
};

}  // namespace

NodeRef TileGrid::node_at(int surface, Point point) const {
  const Point cells = (point - low(surface)) * (1 / cell);
  const auto whole = [](double value) { return floor_int(std::clamp(value, -1.0, 1e9)); };
  return node_in(surface, {whole(cells.x), whole(cells.y)});
}

Area TileGrid::to_local(int surface, Area area) const {
  for (Polygon& polygon : area) {
    for (Ring& ring : polygon) {
      for (Point& point : ring) point = point - origins[surface];
    }
  }
  return area;
}

TileGrid make_grid(const Scene& scene, double cell, double bytes_per_tile,
                   const TileGrid* earlier) {
  TileGrid grid;
  grid.cell = cell;
  const double tile_length = cell * kTileSide;
  double squares = 0;
  double tiles = 0;
  int flights = 0;
  const bool is_joined = scene.floors.back().flight || !scene.lifts.empty();
  Box whole;
  for (const Floor& floor : scene.floors) {
    whole.add(extent_of(floor).low);
    whole.add(extent_of(floor).high);
  }
  const auto tiles_over = [&](double span) { return floor_int(span / tile_length + 0.01) + 1; };
  for (const Floor& floor : scene.floors) {
    // The origin is in the middle, where floats are finest. The lattice is aligned to the plan's
    // corner and not to the user's origin, so that moving a plan changes nothing.
    const Box box = extent_of(floor);
    const Box frame = is_joined ? whole : box;
    const int middle_x = tiles_over(frame.high.x - frame.low.x) / 2;
    const int middle_y = tiles_over(frame.high.y - frame.low.y) / 2;
    grid.origins.push_back(frame.low + Point{middle_x * tile_length, middle_y * tile_length});
    // A small surface starts its tiles at its own corner, and so needs fewer.
    const Cell corner{floor_int((box.low.x - frame.low.x) / cell),
                      floor_int((box.low.y - frame.low.y) / cell)};
    kernels::Surface& surface = grid.surfaces.emplace_back();
    surface.origin_cell_x = (middle_x + kRimTiles) * kTileSide - corner.x;
    surface.origin_cell_y = (middle_y + kRimTiles) * kTileSide - corner.y;
    surface.tiles_x = tiles_over(box.high.x - frame.low.x - corner.x * cell) + 2 * kRimTiles;
    surface.tiles_y = tiles_over(box.high.y - frame.low.y - corner.y * cell) + 2 * kRimTiles;
    surface.flight = floor.flight ? flights++ : kNone;
    surface.first_square = static_cast<std::int32_t>(squares);
    surface.low = to_vec2(grid.low(static_cast<int>(grid.surfaces.size()) - 1));

    squares += static_cast<double>(surface.tiles_x) * surface.tiles_y;
    tiles += estimate_tiles(floor.walkable, tile_length);
    const std::string_view remedy = "check the plan's units (`scale`), or simulate a part of it";
    if (squares > std::numeric_limits<std::int32_t>::max()) {
      throw InputError(fmt::format("{}: the floors together span too much ground to index; {}",
                                   floor.place, remedy));
    }
    require_memory(squares * sizeof(std::int32_t) + tiles * bytes_per_tile,
                   fmt::format("{}: the plan, of about {:.0f} tiles,", floor.place, tiles), remedy);
  }
  if (earlier != nullptr) {
    grid.tile_at = earlier->tile_at;
    grid.tiles = earlier->tiles;
    for (kernels::Tile& tile : grid.tiles) tile.first_bin = 0;
  }
  grid.tile_at.resize(static_cast<std::size_t>(squares), kNone);
  for (int index = 0; index < std::ssize(scene.floors); ++index) {
    add_tiles(grid, index, grid.to_local(index, scene.floors[index].walkable));
  }
  return grid;
}

void for_each_run(const Area& area, Point low, double size,
                  const std::function<void(int row, int first, int end)>& visit) {
  const auto first_centre_from = [&](double offset) {
    return static_cast<int>(std::ceil(offset / size - 0.5));
  };
  std::vector<RisingEdge> edges;
  for_each_edge(area, [&](Segment edge) {
    if (edge.a.y > edge.b.y) std::swap(edge.a, edge.b);
    const int first = first_centre_from(edge.a.y - low.y);
    const int end = first_centre_from(edge.b.y - low.y);
    if (first < end) edges.push_back({edge, first, end});
  });
  std::ranges::sort(edges, {}, &RisingEdge::first_row);

  std::vector<RisingEdge> active;
  std::vector<double> crossings;
  int row = 0;
  for (auto next = edges.begin(); next != edges.end() || !active.empty(); ++row) {
    if (active.empty()) row = next->first_row;
    for (; next != edges.end() && next->first_row == row; ++next) active.push_back(*next);
    const double y = low.y + (row + 0.5) * size;
    crossings.clear();
    for (const RisingEdge& edge : active) {
      const auto [a, b] = edge.segment;
      crossings.push_back(a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const int first = first_centre_from(crossings[i] - low.x);
      const int end = first_centre_from(crossings[i + 1] - low.x);
      if (first < end) visit(row, first, end);
    }
    std::erase_if(active, [&](const RisingEdge& edge) { return edge.end_row == row + 1; });
  }
}

Raster rasterize(const TileGrid& grid, int surface, const Area& local_area) {
  Raster raster;
  for_each_run(local_area, grid.low(surface), grid.cell, [&](int row, int first, int end) {
    for (int x = first >> kernels::kTileShift; x * kTileSide < end; ++x) {
      const int tile = grid.tile(surface, x, row >> kernels::kTileShift);
      if (tile == kNone) continue;
      const int from = std::max(first - x * kTileSide, 0);
      const int to = std::min(end - x * kTileSide, kTileSide);
      raster[tile][row % kTileSide] |= static_cast<std::uint32_t>((1ULL << to) - (1ULL << from));
    }
  });
  return raster;
}

std::vector<NodeRef> nodes_inside(const TileGrid& grid, int surface, const Area& local_area) {
  std::vector<NodeRef> nodes;
  for_each_node_inside(grid, surface, local_area, [&](NodeRef at) { nodes.push_back(at); });
  std::sort(nodes.begin(), nodes.end());
  return nodes;
}

}  // namespace footfall::engine
