// Builds a plan step by step, and compares its tiles with those of an earlier plan.
#include "engine/navigation/plan/plan.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <optional>
#include <set>
#include <string_view>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/build_steps.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "kernels/fields.hpp"

namespace footfall::engine {
namespace {

// With a cell no larger than this, the node nearest to a body lies inside it. The nodes along any
// way that the body can take are then linked, whatever that way's angle and offset.
double cell_for(const Bodies& bodies) {
  double cell = 0.25;
  for (const Body& body : bodies.classes) cell = std::min(cell, 1.25 * body.radius);
  return std::floor(cell * 64 + 1e-4) / 64;  // exact as a float
}

bool admits(const Floor& floor, const Access& access) {
  if (!floor.flight || floor.flight->kind == FlightKind::kRamp) return true;
  return floor.flight->kind == FlightKind::kStair ? access.stairs : access.escalators;
}

Area less_known_closures(const Scene& scene, const Bodies& bodies, int floor, std::uint32_t facts,
                         Area area) {
  for (const Closure& closure : scene.closures) {
    if ((facts & bodies.fact_of(closure)) == 0) continue;
    if (closure.openings.empty() && closure.floor == floor) area = subtract(area, closure.area);
    for (const auto& [kind, index] : closure.openings) {
      if (kind != Switchable::Kind::kDoor || scene.doors[index].floor != floor) continue;
      area = subtract(area, leaf_of(scene.doors[index]));
    }
  }
  return area;
}

// The floor itself comes first. It hides people from each other even if no class may use all of it.
std::vector<Domain> domains_of(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                               int floor) {
  const Area walkable = less_shut_doors(scene, floor);
  std::vector<Domain> domains{{floor, 0, grid.to_local(floor, walkable), true}};
  for (int capability = 0; capability < std::ssize(bodies.capabilities); ++capability) {
    const auto& [forbidden, access, closures] = bodies.capabilities[capability];
    Area area = admits(scene.floors[floor], access)
                    ? grid.to_local(floor, less_known_closures(
                                               scene, bodies, floor, closures,
                                               allowed_ground(scene, floor, forbidden, walkable)))
                    : Area();
    auto domain = std::ranges::find(domains, area, &Domain::area);
    if (domain == domains.end()) domain = domains.insert(domain, {floor, 0, std::move(area)});
    for (int body = 0; body < std::ssize(bodies.classes); ++body) {
      if (bodies.classes[body].capability == capability) domain->bodies |= 1ULL << body;
    }
  }
  return domains;
}

// The scene with the doors that have leaves open, unless they all are.
std::optional<Scene> with_leaves_open(const Scene& scene, const Leaves& leaves) {
  std::optional<Scene> opened;
  for (const auto& entry : leaves) {
    if (scene.doors[entry.first].is_open) continue;
    if (!opened) opened = scene;
    opened->doors[entry.first].is_open = true;
  }
  return opened;
}

// Two leaves may cross the same gap.
void take_away_shut_openings(Plan& plan, const Leaves& leaves) {
  for (const bool is_shut : {false, true}) {
    for (const auto& [door, leaf] : leaves) {
      if (plan.is_shut[door] != is_shut) continue;
      for (const int opening : leaf.openings) plan.openings[opening].is_there = !is_shut;
    }
  }
}

// Those that list a leaf's faces or its openings.
void find_leaf_tiles(const Plan& plan, Fabric& fabric) {
  std::vector<std::vector<std::int32_t>> by_opening(plan.openings.size());
  for (const auto& [tile, listings] : fabric.openings) {
    for (const Listing& it : listings)
      by_opening[plan.opening_edges[it.item].opening].push_back(tile);
  }
  std::map<int, std::set<std::int32_t>> by_door;
  for (int tile = 0; tile < std::ssize(fabric.nearby); ++tile) {
    for (const std::int32_t near : fabric.nearby[tile]) {
      if (const int door = fabric.obstructions[near].door; door != kNone)
        by_door[door].insert(tile);
    }
  }
  for (auto& [door, leaf] : fabric.leaves) {
    std::set<std::int32_t>& tiles = by_door[door];
    for (const int it : leaf.openings) tiles.insert(by_opening[it].begin(), by_opening[it].end());
    leaf.tiles.assign(tiles.begin(), tiles.end());
  }
}

std::uint64_t hash_of(const Obstruction& obstruction) {
  const struct {
    Segment segment;
    std::uint64_t bodies, is_wall;  // whole words, so that no padding is hashed
  } key{obstruction.segment, obstruction.bodies, obstruction.is_wall};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof(key)});
}

// A sum, as the order of a tile's obstructions changes with walls elsewhere and means nothing.
std::uint64_t wall_hash_of(const Plan& plan, const Fabric& fabric, int tile) {
  std::uint64_t hash = 0;
  for (const std::int32_t near : fabric.standing_near(plan, tile)) {
    hash += hash_of(fabric.obstructions[near]);
  }
  return hash;
}

}  // namespace

std::vector<std::int32_t> Fabric::standing_near(const Plan& plan, int tile) const {
  std::vector<std::int32_t> standing = nearby[tile];
  std::erase_if(standing, [&](std::int32_t near) {
    return obstructions[near].door != kNone && !plan.is_shut[obstructions[near].door];
  });
  return standing;
}

const TileLinks& Plan::links_of(int tile) const {
  static const TileLinks none;
  const auto found = tile_links.find(tile);
  return found == tile_links.end() ? none : found->second;
}

bool has_same_walls(const Plan& plan, const Plan& earlier, int tile) {
  return tile < std::ssize(earlier.wall_hashes) &&
         plan.wall_hashes[tile] == earlier.wall_hashes[tile];
}

bool has_same_nodes(const Plan& plan, const Plan& earlier, int body, int tile) {
  return tile < std::ssize(earlier.grid.tiles) &&
         std::memcmp(nodes_of(plan.host_ground(), body, tile),
                     nodes_of(earlier.host_ground(), body, tile),
                     kTileNodes * sizeof(kernels::Node)) == 0;
}

bool has_same_links(const Plan& plan, const Plan& earlier, int body, int tile) {
  const auto links = [&](const Plan& it) { return it.links_in(body, tile).of(it.links); };
  return std::ranges::equal(links(plan), links(earlier), [](const auto& a, const auto& b) {
    return a.node == b.node && a.to_tile == b.to_tile && a.to_node == b.to_node;
  });
}

Plan make_plan(const Scene& scene, const Bodies& bodies, const Reach& reach, const Plan* earlier,
               std::span<const Opening> known, std::vector<std::string>& warnings) {
  // Graph and bins; then at worst each class's nodes and each field's flows.
  const auto bytes_per_tile =
      static_cast<double>(2048 +
                          kTileNodes * (bodies.classes.size() * sizeof(kernels::Node) +
                                        (bodies.fields.empty() ? 0 : sizeof(kernels::Flow))) +
                          bodies.fields.size() * 256);
  Plan plan;
  plan.grid = make_grid(scene, cell_for(bodies), bytes_per_tile,
                        earlier != nullptr ? &earlier->grid : nullptr);

  for (const Door& door : scene.doors) plan.is_shut.push_back(is_walled_up(door));

  Fabric fabric;
  fabric.reach = reach;
  fabric.leaves = list_leaves(scene, bodies, plan.grid);
  std::optional<Scene> opened;
  std::vector<Domain> domains;
  do {
    opened = with_leaves_open(scene, fabric.leaves);
    domains.clear();
    for (int floor = 0; floor < std::ssize(scene.floors); ++floor) {
      std::ranges::move(domains_of(opened ? *opened : scene, bodies, plan.grid, floor),
                        std::back_inserter(domains));
    }
  } while (drop_unfit_leaves(scene, bodies, domains, fabric.leaves));
  const Scene& built = opened ? *opened : scene;
  fabric.obstructions = list_obstructions(built, bodies, plan.grid, domains);
  add_leaf_faces(fabric.leaves, bodies, fabric.obstructions);
  std::erase_if(domains, [](const Domain& domain) { return domain.bodies == 0; });

  fabric.nearby = list_by_tile(plan.grid, fabric.obstructions, reach);
  for (int tile = 0; tile < std::ssize(plan.grid.tiles); ++tile) {
    plan.wall_hashes.push_back(wall_hash_of(plan, fabric, tile));
  }
  add_nodes(plan, scene, bodies, domains, fabric, earlier);
  add_targets(plan, scene, bodies, domains, earlier, warnings);
  FoundOpenings found = find_openings(built, bodies, plan.grid, domains, known);
  plan.openings = std::move(found.openings);
  find_leaf_openings(scene, plan, fabric.leaves);
  take_away_shut_openings(plan, fabric.leaves);
  add_bins(plan, scene, found, fabric);
  plan.banks = find_banks(plan.openings);
  add_links(plan, scene, bodies, fabric.obstructions);
  if (fabric.leaves.empty()) return plan;
  find_leaf_tiles(plan, fabric);
  plan.fabric = std::make_shared<Fabric>(std::move(fabric));
  return plan;
}

std::vector<int> switched_doors(const Scene& scene, const Plan& plan) {
  std::vector<int> doors;
  for (int door = 0; door < std::ssize(scene.doors); ++door) {
    if (is_walled_up(scene.doors[door]) != plan.is_shut[door]) doors.push_back(door);
  }
  return doors;
}

bool has_leaves(const Plan& plan, std::span<const int> doors) {
  return std::ranges::all_of(
      doors, [&](int door) { return plan.fabric && plan.fabric->leaves.contains(door); });
}

Plan switch_leaves(const Scene& scene, const Bodies& bodies, const Plan& earlier) {
  Plan plan = earlier;
  const Fabric& fabric = *plan.fabric;
  std::set<std::int32_t> tiles;
  for (const int door : switched_doors(scene, earlier)) {
    plan.is_shut[door] = !earlier.is_shut[door];
    const Leaf& leaf = fabric.leaves.at(door);
    tiles.insert(leaf.tiles.begin(), leaf.tiles.end());
  }
  plan.switched_tiles.assign(tiles.begin(), tiles.end());

  for (const int tile : tiles) plan.wall_hashes[tile] = wall_hash_of(plan, fabric, tile);
  relink_switched_tiles(plan, bodies);
  take_away_shut_openings(plan, fabric.leaves);
  refill_switched_bins(plan, earlier);
  plan.banks = find_banks(plan.openings);
  // A shut one-way door has no links yet.
  const auto has_passage = [&](int tile) {
    return earlier.tile_links.contains(tile) ||
           std::ranges::any_of(fabric.nearby[tile],
                               [&](std::int32_t it) { return fabric.obstructions[it].is_passage; });
  };
  if (std::ranges::any_of(tiles, has_passage)) add_links(plan, scene, bodies, fabric.obstructions);
  return plan;
}

}  // namespace footfall::engine
