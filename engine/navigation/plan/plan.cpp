#include "engine/navigation/plan/plan.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>

#include "engine/navigation/openings/banks.hpp"
#include "engine/navigation/openings/openings.hpp"
#include "engine/navigation/plan/barriers.hpp"
#include "engine/navigation/plan/bins.hpp"
#include "engine/navigation/plan/links.hpp"
#include "engine/navigation/plan/nodes.hpp"
#include "engine/navigation/plan/passages.hpp"
#include "engine/navigation/plan/targets.hpp"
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

void add_gap_blockers(const Domain& domain, const Bodies& bodies, std::vector<Obstruction>& all) {
  const auto wider_than = [&](double gap) {
    std::uint64_t mask = 0;
    for (int body = 0; body < std::ssize(bodies.classes); ++body) {
      if (2 * bodies.classes[body].radius + kWidthRounding >= gap) mask |= 1ULL << body;
    }
    return mask & domain.bodies;
  };
  double widest = 0;
  for (const Body& body : bodies.classes) widest = std::max(widest, 2.0 * body.radius);
  for (const Segment& gap : find_narrow_gaps(domain.area, widest + kWidthRounding)) {
    const std::uint64_t stopped = wider_than(length(gap.b - gap.a));
    if (stopped != 0) all.push_back({gap, domain.surface, stopped, false, false});
  }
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
  std::uint64_t hash = obstruction.bodies * 2 + (obstruction.is_wall ? 1 : 0);
  const auto [a, b] = obstruction.segment;
  for (const double value : {a.x, a.y, b.x, b.y, 1.0}) {
    hash = (hash ^ std::bit_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29;
  }
  return hash;
}

// Sums, as the order of a tile's obstructions changes with walls elsewhere and means nothing.
std::vector<std::uint64_t> hash_walls(std::span<const Obstruction> obstructions,
                                      const TileLists& nearby) {
  std::vector<std::uint64_t> hashes(nearby.size());
  for (std::size_t tile = 0; tile < nearby.size(); ++tile) {
    for (const std::int32_t near : nearby[tile]) hashes[tile] += hash_of(obstructions[near]);
  }
  return hashes;
}

}  // namespace

IndexRange Plan::links_in(int body, int tile) const {
  const auto found = link_ranges.find({body, tile});
  return found == link_ranges.end() ? IndexRange{} : found->second;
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
  const Passages passages(scene, bodies, plan.grid, domains);
  std::vector<Obstruction> obstructions;
  for (const Domain& domain : domains) {
    for_each_edge(domain.area, [&](const Segment& wall) {
      passages.add_wall({wall, domain.surface, domain.bodies, true, domain.hides}, obstructions);
    });
    if (domain.bodies != 0 && !domain.area.empty()) add_gap_blockers(domain, bodies, obstructions);
  }
  passages.add_thresholds(obstructions);
  std::erase_if(domains, [](const Domain& domain) { return domain.bodies == 0; });

  const TileLists nearby = list_by_tile(plan.grid, obstructions, reach);
  plan.wall_hashes = hash_walls(obstructions, nearby);
  add_nodes(plan, scene, bodies, domains, obstructions, nearby, earlier);
  add_targets(plan, scene, bodies, domains, earlier, warnings);
  add_bins(plan, scene, obstructions, nearby,
           find_openings(scene, bodies, plan.grid, domains, known), reach);
  plan.banks = find_banks(plan.openings);
  add_links(plan, scene, bodies, obstructions);
  return plan;
}

}  // namespace footfall::engine
