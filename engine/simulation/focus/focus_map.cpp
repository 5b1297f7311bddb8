// Marks the bins of the plan that are in focus.
#include "engine/simulation/focus/focus_map.hpp"

#include "engine/geometry/edge_index.hpp"
#include "engine/simulation/air/air_model.hpp"

namespace footfall::engine::focus {
namespace {

using kernels::kBinsPerSide;

// People settle in among their neighbours over this distance, before they count (m).
constexpr double kRim = 3;
constexpr std::uint64_t kWholeTile = ~std::uint64_t{0};
static_assert(kernels::kTileBins == 64);

}  // namespace

template <typename Visit>
void FocusMap::for_each_tile(int floor, const Box& box, Visit visit) const {
  const kernels::Surface& surface = grid_->surfaces[floor];
  const Point low = grid_->origins[floor] + grid_->low(floor);
  const auto square = [&](double offset, int count) {
    return floor_int(std::clamp(offset / (grid_->cell * kTileSide), 0.0, count - 1.0));
  };
  const int last_x = square(box.high.x - low.x, surface.tiles_x);
  const int last_y = square(box.high.y - low.y, surface.tiles_y);
  for (int y = square(box.low.y - low.y, surface.tiles_y); y <= last_y; ++y) {
    for (int x = square(box.low.x - low.x, surface.tiles_x); x <= last_x; ++x) {
      if (const int tile = grid_->tile(floor, x, y); tile != kNone) visit(tile);
    }
  }
}

FocusMap::FocusMap(const Scene& scene, const Model& model, std::span<const Zone> areas)
    : grid_(&model.navigation.plan.grid),
      bins_(grid_->tiles.size(), areas.empty() ? kWholeTile : 0) {
  for (const Zone& zone : areas) add_area(zone.floor, zone.area);
  for (const Measure& measure : scene.measures) add_line(measure.floor, measure.line);
  for (const Door& door : scene.doors) add_line(door.floor, door.line);
  for (const Terrain& terrain : scene.terrains) {
    if (terrain.speed_factor != 1) add_area(terrain.floor, terrain.area);
  }
  for (const Waypoint& refuge : std::span(scene.waypoints).subspan(first_refuge(scene))) {
    add_area(refuge.floor, refuge.area);
  }
  // Only those in focus learn anything, or take a team's orders.
  const bool is_all = !scene.closures.empty() || std::ranges::any_of(scene.crowds, &Crowd::is_team);
  for (int tile = 0; tile < std::ssize(bins_); ++tile) {
    if (is_all || scene.floors[grid_->tiles[tile].surface].flight ||
        (model.air && model.air->may_reach(tile))) {
      bins_[tile] = kWholeTile;
    }
  }
}

void FocusMap::add_area(int floor, const Area& area) {
  std::vector<Segment> edges;
  for_each_edge(area, [&](const Segment& edge) { edges.push_back(edge); });
  add(floor, std::move(edges), true);
}

void FocusMap::add_line(int floor, const Polyline& line) {
  std::vector<Segment> edges;
  edges.reserve(line.size());
  for (std::size_t end = 1; end < line.size(); ++end) edges.push_back({line[end - 1], line[end]});
  add(floor, std::move(edges), false);
}

void FocusMap::add(int floor, std::vector<Segment> edges, bool is_filled) {
  if (edges.empty()) return;
  Box box;
  for (const auto& [a, b] : edges) {
    box.add(a);
    box.add(b);
  }
  const EdgeIndex outline(std::move(edges));
  const auto is_inside = [&](Point point) { return is_filled && outline.encloses(point); };
  for_each_tile(floor, box.grown(kRim), [&](int tile) {
    const auto at = [&](double across, double up) {
      return grid_->origins[floor] +
             grid_->point_in(tile, across * kTileSide - 0.5, up * kTileSide - 0.5);
    };
    if (!outline.nearest(at(0.5, 0.5), kRim + grid_->cell * kTileSide)) {
      if (is_inside(at(0.5, 0.5))) bins_[tile] = kWholeTile;
      return;
    }
    for (int row = 0; row < kBinsPerSide; ++row) {
      for (int column = 0; column < kBinsPerSide; ++column) {
        const Point middle = at((column + 0.5) / kBinsPerSide, (row + 0.5) / kBinsPerSide);
        if (!outline.nearest(middle, kRim) && !is_inside(middle)) continue;
        bins_[tile] |= std::uint64_t{1} << (row * kBinsPerSide + column);
      }
    }
  });
}

bool FocusMap::covers(int floor, Point point) const {
  const Point bins = (point - grid_->origins[floor] - grid_->low(floor)) *
                     (kBinsPerSide / (grid_->cell * kTileSide));
  const auto x = static_cast<int>(bins.x);
  const auto y = static_cast<int>(bins.y);
  const int tile = grid_->tile(floor, x / kBinsPerSide, y / kBinsPerSide);
  return tile != kNone &&
         ((bins_[tile] >> (y % kBinsPerSide * kBinsPerSide + x % kBinsPerSide)) & 1) != 0;
}

bool FocusMap::meets(int floor, const Box& box) const {
  std::uint64_t found = 0;
  for_each_tile(floor, box, [&](int tile) { found |= bins_[tile]; });
  return found != 0;
}

}  // namespace footfall::engine::focus
