// Builds a plan step by step, and compares its tiles with those of an earlier plan.
#include "engine/navigation/plan/plan.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <string_view>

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

// The floor itself comes first. It hides people from each other even if no class may use all of it.
std::vector<Domain> domains_of(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                               int floor) {
  const Area walkable = less_shut_doors(scene, floor);
  std::vector<Domain> domains{{floor, 0, grid.to_local(floor, walkable), true}};
  for (int capability = 0; capability < std::ssize(bodies.capabilities); ++capability) {
    const auto& [forbidden, access] = bodies.capabilities[capability];
    Area area = admits(scene.floors[floor], access)
                    ? grid.to_local(floor, allowed_ground(scene, floor, forbidden, walkable))
                    : Area();
    auto domain = std::ranges::find(domains, area, &Domain::area);
    if (domain == domains.end()) domain = domains.insert(domain, {floor, 0, std::move(area)});
    for (int body = 0; body < std::ssize(bodies.classes); ++body) {
      if (bodies.classes[body].capability == capability) domain->bodies |= 1ULL << body;
    }
  }
  return domains;
}

std::uint64_t hash_of(const Obstruction& obstruction) {
  const struct {
    Segment segment;
    std::uint64_t bodies, is_wall;  // whole words, so that no padding is hashed
  } key{obstruction.segment, obstruction.bodies, obstruction.is_wall};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof(key)});
}

}  // namespace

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

  std::vector<Domain> domains;
  for (int floor = 0; floor < std::ssize(scene.floors); ++floor) {
    std::ranges::move(domains_of(scene, bodies, plan.grid, floor), std::back_inserter(domains));
  }
  const std::vector<Obstruction> obstructions =
      list_obstructions(scene, bodies, plan.grid, domains);
  std::erase_if(domains, [](const Domain& domain) { return domain.bodies == 0; });

  const TileLists nearby = list_by_tile(plan.grid, obstructions, reach);
  // A sum, as the order of a tile's obstructions changes with walls elsewhere and means nothing.
  for (const std::vector<std::int32_t>& list : nearby) {
    std::uint64_t& hash = plan.wall_hashes.emplace_back();
    for (const std::int32_t near : list) hash += hash_of(obstructions[near]);
  }
  add_nodes(plan, scene, bodies, domains, obstructions, nearby, earlier);
  add_targets(plan, scene, bodies, domains, earlier, warnings);
  add_bins(plan, scene, obstructions, nearby,
           find_openings(scene, bodies, plan.grid, domains, known), reach);
  plan.banks = find_banks(plan.openings);
  add_links(plan, scene, bodies, obstructions);
  return plan;
}

}  // namespace footfall::engine
