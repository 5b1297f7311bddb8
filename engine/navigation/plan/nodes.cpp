// Fills in the nodes of every tile for each body class, with their terrain.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <unordered_map>

#include "engine/navigation/plan/build_steps.hpp"

namespace footfall::engine {
namespace {

using kernels::Node;

using TerrainTile = std::array<std::uint8_t, kTileNodes>;
using TerrainMap = std::unordered_map<int, TerrainTile>;

// Routing counts a stair at about half the speed on the level, as Weidmann found. People avoid
// climbing, so an escalator counts as quicker than that even where it is not.
constexpr double kStairShare = 0.49;
constexpr double kLeastEscalatorShare = 0.6;

kernels::Slope slope_of(const Scene& scene, const Flight& flight) {
  const Point run = run_of(flight);
  const double rise =
      scene.floors[flight.upper.floor].elevation - scene.floors[flight.lower.floor].elevation;
  const double walk = shape_of(flight).run();
  return {to_vec2(run * (1 / length(run))),
          static_cast<float>(walk / length(Point{walk, rise})),
          flight.kind == FlightKind::kRamp ? static_cast<float>(flight.speed_factor) : 0,
          flight.kind == FlightKind::kStair || flight.is_walked ? 1.0F : 0.0F,
          static_cast<float>(flight.belt_speed),
          flight.kind == FlightKind::kEscalator ? (flight.goes_up ? 1.0F : -1.0F) : 0.0F};
}

float routing_speed(const kernels::Slope& slope) {
  const double share =
      slope.stair_share * kStairShare +
      (slope.walking_share + slope.belt_speed / kernels::kOrdinarySpeed) * slope.cosine;
  return static_cast<float>(
      std::ceil(std::max(share, slope.belt_speed > 0 ? kLeastEscalatorShare : 0) * 50) / 50);
}

// Adds the speed to the table. Once that is full, returns the index of the nearest speed.
std::uint8_t index_of_speed(std::vector<float>& speeds, float speed) {
  if (speeds.size() <= UINT8_MAX && std::ranges::count(speeds, speed) == 0) speeds.push_back(speed);
  const auto off = [&](float known) { return std::abs(known - speed); };
  return static_cast<std::uint8_t>(std::ranges::min_element(speeds, {}, off) - speeds.begin());
}

TerrainMap paint_terrain(Plan& plan, const Scene& scene) {
  plan.terrain_speed = {1};
  TerrainMap painted;
  for (const Terrain& terrain : scene.terrains) {
    const std::uint8_t index =
        index_of_speed(plan.terrain_speed, static_cast<float>(terrain.speed_factor));
    plan.grid.surfaces[terrain.floor].has_terrain = 1;
    const Area area = plan.grid.to_local(terrain.floor, terrain.area);
    for (const auto& [tile, mask] : rasterize(plan.grid, terrain.floor, area)) {
      TerrainTile& nodes = painted[tile];
      for (int node = 0; node < kTileNodes; ++node) {
        if (has_node(mask, node % kTileSide, node / kTileSide)) nodes[node] = index;
      }
    }
  }
  for (const Floor& floor : scene.floors) {
    if (floor.flight) plan.flights.push_back(slope_of(scene, *floor.flight));
  }
  for (int tile = 0; tile < std::ssize(plan.grid.tiles); ++tile) {
    const int flight = plan.grid.surfaces[plan.grid.tiles[tile].surface].flight;
    if (flight == kNone) continue;
    painted[tile].fill(index_of_speed(plan.terrain_speed, routing_speed(plan.flights[flight])));
  }
  return painted;
}

int regions_in(const Plan& plan, int body, int tile) {
  const std::vector<std::int32_t>& region_tiles = plan.region_tiles[body];
  const auto [first, end] = std::equal_range(region_tiles.begin(), region_tiles.end(), tile);
  return static_cast<int>(end - first);
}

// `counts` is by tile. The rows that a network has added for the body class get the same numbers.
void number_regions(Plan& plan, int body, std::span<const int> counts) {
  std::vector<std::int32_t>& region_tiles = plan.region_tiles[body];
  region_tiles.clear();
  for (int tile = 0; tile < std::ssize(counts); ++tile) {
    for (std::size_t entry = body * counts.size() + tile; entry < plan.body_tiles.size();
         entry += plan.region_tiles.size() * counts.size()) {
      plan.body_tiles[entry].first_region = static_cast<std::int32_t>(region_tiles.size());
    }
    region_tiles.insert(region_tiles.end(), counts[tile], tile);
  }
}

// Returns the number of regions.
int link_standing(const Plan& plan, const Fabric& fabric, const Bodies& bodies, int body, int tile,
                  std::span<Node, kTileNodes> nodes) {
  return link_tile(plan.grid, tile, fabric.inside[body], body, bodies.classes[body].radius,
                   fabric.obstructions, fabric.standing_near(plan, tile), nodes);
}

// Copies a tile's nodes if they were linked against the same walls, and returns its regions.
std::optional<int> reuse_nodes(const Plan& plan, const Plan* earlier, int body, int tile,
                               std::span<Node, kTileNodes> nodes) {
  if (earlier == nullptr || !has_same_walls(plan, *earlier, tile)) return std::nullopt;
  const kernels::Ground ground = earlier->host_ground();
  if (body_tile(ground, body, tile).first_node <= kSolidNodes) return std::nullopt;
  std::copy_n(nodes_of(ground, body, tile), kTileNodes, nodes.begin());
  return regions_in(*earlier, body, tile);
}

}  // namespace

void add_nodes(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Domain> domains, Fabric& fabric, const Plan* earlier) {
  const TileGrid& grid = plan.grid;
  const int tiles = static_cast<int>(grid.tiles.size());
  const TerrainMap terrain = paint_terrain(plan, scene);
  const auto is_plain = [&](int tile) {
    return fabric.nearby[tile].empty() && !terrain.contains(tile);
  };

  std::vector<std::int32_t> detailed;
  for (int tile = 0; tile < tiles; ++tile) {
    if (!is_plain(tile)) detailed.push_back(tile);
  }
  plan.nodes.resize((2 + bodies.classes.size() * detailed.size()) * kTileNodes);
  std::fill_n(&plan.nodes[std::size_t{kOpenNodes} * kTileNodes], kTileNodes, Node{0xFF, 0, 0, 0});
  std::fill_n(&plan.nodes[std::size_t{kSolidNodes} * kTileNodes], kTileNodes,
              Node{0, 0, 0, kernels::kSolid});

  fabric.node_count = plan.nodes.size();

  plan.region_tiles.resize(bodies.classes.size());
  std::atomic<std::int64_t> linked = 0;
  for (int body = 0; body < std::ssize(bodies.classes); ++body) {
    Raster& inside = fabric.inside.emplace_back();
    for (const Domain& domain : domains) {
      if (((domain.bodies >> body) & 1) == 0) continue;
      inside.merge(rasterize(grid, domain.surface, domain.area));
    }
    std::vector<std::int32_t> blocks(tiles);
    std::vector<int> regions(tiles);
    for (int tile = 0; tile < tiles; ++tile) {
      regions[tile] = inside.contains(tile) ? 1 : 0;
      blocks[tile] = inside.contains(tile) ? kOpenNodes : kSolidNodes;
    }
    tbb::parallel_for(std::size_t{0}, detailed.size(), [&](std::size_t index) {
      const int tile = detailed[index];
      if (!inside.contains(tile)) return;
      const std::size_t block = 2 + body * detailed.size() + index;
      const std::span<Node, kTileNodes> nodes(&plan.nodes[block * kTileNodes], kTileNodes);
      blocks[tile] = static_cast<std::int32_t>(block);
      if (const auto kept = reuse_nodes(plan, earlier, body, tile, nodes)) {
        regions[tile] = *kept;
        return;
      }
      ++linked;
      regions[tile] = link_standing(plan, fabric, bodies, body, tile, nodes);
      if (const auto painted = terrain.find(tile); painted != terrain.end()) {
        for (int node = 0; node < kTileNodes; ++node) nodes[node].terrain = painted->second[node];
      }
    });

    for (const std::int32_t block : blocks) plan.body_tiles.push_back({block, 0});
    number_regions(plan, body, regions);
  }
  plan.linked_tiles = linked;
}

void relink_switched_tiles(Plan& plan, const Bodies& bodies) {
  const Fabric& fabric = *plan.fabric;
  const std::size_t tiles = plan.grid.tiles.size();
  std::atomic<std::int64_t> linked = 0;
  for (int body = 0; body < std::ssize(bodies.classes); ++body) {
    std::vector<int> regions(tiles);
    for (const std::int32_t tile : plan.region_tiles[body]) ++regions[tile];
    tbb::parallel_for(std::size_t{0}, plan.switched_tiles.size(), [&](std::size_t index) {
      const int tile = plan.switched_tiles[index];
      const std::size_t block = plan.body_tiles[body * tiles + tile].first_node;
      if (block <= kSolidNodes) return;
      ++linked;
      std::array<Node, kTileNodes> fresh;
      regions[tile] = link_standing(plan, fabric, bodies, body, tile, fresh);
      Node* nodes = &plan.nodes[block * kTileNodes];
      for (int node = 0; node < kTileNodes; ++node) fresh[node].terrain = nodes[node].terrain;
      std::ranges::copy(fresh, nodes);
    });
    number_regions(plan, body, regions);
  }
  plan.linked_tiles = linked;
}

}  // namespace footfall::engine
