// The plan: a scene's geometry as the arrays that the kernels read.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/navigation/bodies.hpp"
#include "engine/navigation/containers.hpp"
#include "engine/navigation/openings/opening.hpp"
#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::engine {

// How far from a person the kernels look for features (m).
struct Reach {
  double step = 0;
  double barriers = 0;
  double sight = 0;
};

// An open exit, a waypoint or a landing, as one body class meets it, in local coordinates.
struct Target {
  int exit = 0;  // among the destinations
  int body = 0;
  int surface = 0;
  Area zone;  // a centre that enters it has arrived
  Area aim;   // the part of the zone that a centre can be in
};

// One Link that stands for all those between two regions, in the abstract graph.
struct Shortcut {
  int body = 0;
  NodeRef from;
  NodeRef to;
  float cost = 0;  // m of walking
};

// The tiles that Links join one tile to, for any body class.
struct TileLinks {
  std::vector<std::int32_t> targets;
  std::vector<std::int32_t> sources;
  std::vector<std::int32_t> on_foot;  // among the targets
};

// The shared blocks of nodes, for tiles that no barrier or terrain comes near.
inline constexpr std::int32_t kOpenNodes = 0;
inline constexpr std::int32_t kSolidNodes = 1;

struct Fabric;

// The arrays behind kernels::Ground, and what a later plan may reuse.
struct Plan {
  TileGrid grid;
  std::vector<kernels::BodyTile> body_tiles;
  std::vector<std::vector<std::int32_t>> region_tiles;  // [body][region]
  std::vector<kernels::Node> nodes;
  std::vector<float> terrain_speed;  // factors on the walking speed
  std::vector<kernels::Bin> bins;
  std::vector<std::int32_t> bin_items;
  std::vector<kernels::Barrier> barriers;
  std::vector<kernels::ExitZone> zones;
  std::vector<kernels::Edge> zone_edges;
  std::vector<kernels::MeasureEdge> measure_edges;
  std::vector<kernels::OpeningEdge> opening_edges;
  std::vector<kernels::BendCorner> bends;
  std::vector<kernels::Slope> flights;
  std::vector<kernels::Link> links;  // by body class, tile and node

  std::vector<Opening> openings;
  std::vector<std::vector<int>> banks;  // rows of gates, as indices into `openings`
  std::map<std::pair<int, int>, IndexRange> link_ranges;  // by body class and tile
  std::unordered_map<std::int32_t, TileLinks> tile_links;
  std::vector<Shortcut> shortcuts;
  std::vector<kernels::Car> cars;
  std::vector<kernels::Stop> stops;
  std::vector<kernels::Hub> hubs;  // [body][stop]

  std::int32_t first_waypoint = 0;  // among the destinations
  std::int32_t first_landing = 0;
  std::int32_t destinations = 0;
  std::vector<Target> targets;
  std::vector<std::uint64_t> wall_hashes;  // by tile, of the obstructions near it
  std::int64_t linked_tiles = 0;           // linked afresh and not reused, over all classes

  std::vector<bool> is_shut;                 // by door: it is a wall now
  std::shared_ptr<const Fabric> fabric;      // null unless some door has a leaf to switch
  std::vector<std::int32_t> switched_tiles;  // all that `switch_leaves` redid, ascending

  // `share` turns each array into a pointer that the stages can read.
  template <typename Share>
  [[nodiscard]] kernels::Ground ground(Share share) const {
    return {static_cast<float>(grid.cell),
            static_cast<float>(1 / grid.cell),
            static_cast<std::int32_t>(grid.tiles.size()),
            share(grid.surfaces),
            share(grid.tile_at),
            share(grid.tiles),
            share(body_tiles),
            share(nodes),
            share(terrain_speed),
            share(bins),
            share(bin_items),
            share(barriers),
            share(zones),
            share(zone_edges),
            share(measure_edges),
            share(opening_edges),
            share(bends),
            share(flights),
            share(links)};
  }

  [[nodiscard]] kernels::Ground host_ground() const {
    return ground([](const auto& values) { return values.data(); });
  }

  [[nodiscard]] IndexRange links_in(int body, int tile) const {
    return find_range(link_ranges, {body, tile});
  }
  [[nodiscard]] const TileLinks& links_of(int tile) const;
  // Where a body class waits for a lift. The tile is kNone if it cannot use that stop.
  [[nodiscard]] NodeRef hub_node(int body, int stop) const {
    const kernels::Hub& hub = hubs[body * stops.size() + stop];
    return {hub.tile, hub.node};
  }
  [[nodiscard]] int surface_of(NodeRef at) const { return grid.tiles[at.tile].surface; }
  [[nodiscard]] kernels::Vec2 point_of(NodeRef at) const {
    const int row = at.node / kTileSide;
    return to_vec2(grid.point_in(at.tile, at.node % kTileSide, row));
  }
};

inline int region_among_all(const kernels::Ground& ground, int body, NodeRef at) {
  return body_tile(ground, body, at.tile).first_region +
         nodes_of(ground, body, at.tile)[at.node].region;
}

// Whether an earlier plan of the same run has the tile, with the same nearby walls, nodes or links.
bool has_same_walls(const Plan& plan, const Plan& earlier, int tile);
bool has_same_nodes(const Plan& plan, const Plan& earlier, int body, int tile);
bool has_same_links(const Plan& plan, const Plan& earlier, int body, int tile);

// Throws InputError. An `earlier` plan of the same run, for the same body classes, supplies
// whatever is unchanged. The result is the same without it, except for the numbers of its tiles.
// The openings `known` to the run keep their numbers.
Plan make_plan(const Scene& scene, const Bodies& bodies, const Reach& reach, const Plan* earlier,
               std::span<const Opening> known, std::vector<std::string>& warnings);

// The doors that the scene has open and the plan shut, or the other way round.
std::vector<int> switched_doors(const Scene& scene, const Plan& plan);

// Whether each of the doors has a leaf. Any other is cut out of the ground while it is shut.
bool has_leaves(const Plan& plan, std::span<const int> doors);

// What make_plan gives for a scene that differs from the `earlier` plan's only in doors with
// leaves. It redoes the tiles near those, and leaves a network's marks for `carry_network`.
Plan switch_leaves(const Scene& scene, const Bodies& bodies, const Plan& earlier);

struct Occupant {
  int surface = 0;
  int body = 0;
  float radius = 0;       // m
  kernels::Vec2 point{};  // m, in local coordinates
};

// Moves people whom the later plan's new walls touch to free ground nearby. They cross a wall of
// the earlier plan only if all the ground that they could reach is gone. The plans are for the same
// body classes. Returns whether there was ground left for everyone.
bool evict(const Plan& earlier, const Plan& later, std::span<Occupant> people);

}  // namespace footfall::engine
