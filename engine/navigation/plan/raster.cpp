#include "engine/navigation/plan/raster.hpp"

#include <algorithm>
#include <vector>

namespace footfall::engine {
namespace {

struct RisingEdge {
  Segment segment;
  int first_row;
  int end_row;
};

}  // namespace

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
  for (const auto& [tile, mask] : rasterize(grid, surface, local_area)) {
    for (int node = 0; node < kTileNodes; ++node) {
      if (has_node(mask, node % kTileSide, node / kTileSide)) nodes.push_back({tile, node});
    }
  }
  std::sort(nodes.begin(), nodes.end());
  return nodes;
}

}  // namespace footfall::engine
