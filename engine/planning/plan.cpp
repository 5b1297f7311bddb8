#include "engine/planning/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/geometry/area.hpp"
#include "engine/planning/barriers.hpp"
#include "engine/planning/bins.hpp"
#include "engine/planning/nodes.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "kernels/fields.hpp"

namespace footfall::engine {
namespace {

// A gap as wide as the body, give or take rounding, is shut.
constexpr double kWidthRounding = 1e-6;

// With a cell no larger than this, the node nearest to a body lies inside it. The nodes along any
// way that the body can take are then linked, whatever that way's angle and offset.
double cell_for(const Bodies& bodies) {
  double cell = 0.25;
  for (const Body& body : bodies.classes) cell = std::min(cell, 1.25 * body.radius);
  return std::floor(cell * 64 + 1e-4) / 64;  // exact as a float
}

void add_seals(const Domain& domain, const Bodies& bodies, std::vector<Obstruction>& all) {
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

// The floor itself comes first. It hides people from each other even if no class may use all of it.
std::vector<Domain> domains_of(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                               int floor) {
  std::vector<Domain> domains{{floor, 0, grid.to_local(floor, scene.floors[floor].walkable)}};
  for (int capability = 0; capability < std::ssize(bodies.forbidden_terrains); ++capability) {
    Area area =
        grid.to_local(floor, allowed_ground(scene, floor, bodies.forbidden_terrains[capability],
                                            scene.floors[floor].walkable));
    auto domain = std::ranges::find(domains, area, &Domain::area);
    if (domain == domains.end()) domain = domains.insert(domain, {floor, 0, std::move(area)});
    for (int body = 0; body < std::ssize(bodies.classes); ++body) {
      if (bodies.classes[body].capability == capability) domain->bodies |= 1ULL << body;
    }
  }
  return domains;
}

// The parts of `zone` that are joined to `core` over the ground, and not through a wall.
Area joined_to(const Area& core, const Area& zone, const Area& ground) {
  Area parts = intersect(zone, ground);
  std::erase_if(parts, [&](const Polygon& part) { return intersect({part}, core).empty(); });
  return parts;
}

// An exit drawn thin along a wall holds no centre. It is then grown, but only until it holds some,
// so that a doorway round it still limits the flow. An exit in a slit stays out of reach.
Target make_part(const Domain& domain, const Area& exit, double radius, bool& on_touch) {
  constexpr double kLeastAim = 1e-4;  // m2
  constexpr int kGrowthSteps = 10;
  const Box box = bounds(exit);
  const Area ground = clip(domain.area, box.grown(3 * radius + 1));
  const Area centres = grow(ground, -radius);
  const auto aim_in = [&](const Area& zone) { return intersect(grow(zone, -0.005), centres); };
  Target target{0, 0, domain.surface, exit, aim_in(exit)};
  if (target.aim.empty()) target.aim = intersect(exit, centres);
  if (square_metres(target.aim) >= kLeastAim || length(box.high - box.low) <= 2 * radius ||
      square_metres(intersect(exit, grow(centres, radius))) <= 0.5 * square_metres(exit)) {
    return target;
  }
  on_touch = true;
  for (int step = 1; step <= kGrowthSteps && square_metres(target.aim) < kLeastAim; ++step) {
    target.zone = joined_to(exit, grow(exit, (radius + 0.01) * step / kGrowthSteps), ground);
    target.aim = aim_in(target.zone);
  }
  return target;
}

Target make_target(const Domain& domain, const Area& exit, double radius, bool& on_touch) {
  std::vector<Area> zones;
  std::vector<Area> aims;
  for (const Polygon& polygon : exit) {
    Target part = make_part(domain, {polygon}, radius, on_touch);
    zones.push_back(std::move(part.zone));
    aims.push_back(std::move(part.aim));
  }
  return {0, 0, domain.surface, unite(zones), unite(aims)};
}

std::vector<Target> make_targets(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                                 const std::vector<Domain>& domains,
                                 std::vector<std::string>& warnings) {
  std::vector<std::uint64_t> users(scene.exits.size());
  for (const kernels::Field& field : bodies.fields) {
    for (const int exit : bodies.goals[field.goal]) users[exit] |= 1ULL << field.body;
  }
  std::vector<Target> targets;
  for (int index = 0; index < std::ssize(scene.exits); ++index) {
    const Exit& exit = scene.exits[index];
    bool on_touch = false;
    for (const Domain& domain : domains) {
      if (domain.surface != exit.floor) continue;
      for (int body = 0; body < std::ssize(bodies.classes); ++body) {
        if ((((users[index] & domain.bodies) >> body) & 1) == 0) continue;
        Target& target = targets.emplace_back(make_target(
            domain, grid.to_local(exit.floor, exit.area), bodies.classes[body].radius, on_touch));
        target.exit = index;
        target.body = body;
      }
    }
    if (on_touch) {
      warnings.push_back(fmt::format(
          "{}: the exit is too shallow for a body's centre to enter, so touching it counts. Draw "
          "it deeper than the body's radius to avoid this.",
          exit.place));
    }
  }
  return targets;
}

}  // namespace

PlanAndTargets make_plan(const Scene& scene, const Bodies& bodies, const Reach& reach,
                         std::vector<std::string>& warnings) {
  // Graph and bins; then at worst each class's nodes and each field's flows.
  const auto bytes_per_tile =
      static_cast<double>(2048 +
                          kTileNodes * (bodies.classes.size() * sizeof(kernels::Node) +
                                        (bodies.fields.empty() ? 0 : sizeof(kernels::Flow))) +
                          bodies.fields.size() * 256);
  Plan plan;
  plan.grid = make_grid(scene, cell_for(bodies), bytes_per_tile);

  std::vector<Domain> domains;
  std::vector<Obstruction> obstructions;
  for (int floor = 0; floor < std::ssize(scene.floors); ++floor) {
    bool hides = true;
    for (Domain& domain : domains_of(scene, bodies, plan.grid, floor)) {
      for_each_edge(domain.area, [&](const Segment& wall) {
        obstructions.push_back({wall, floor, domain.bodies, true, hides});
      });
      hides = false;
      if (domain.bodies == 0) continue;
      if (!domain.area.empty()) add_seals(domain, bodies, obstructions);
      domains.push_back(std::move(domain));
    }
  }
  std::vector<Target> targets = make_targets(scene, bodies, plan.grid, domains, warnings);
  const TileLists nearby = list_by_tile(plan.grid, obstructions, reach);
  add_bins(plan, scene, obstructions, nearby, targets, reach);
  add_nodes(plan, scene, bodies, domains, obstructions, nearby);
  return {std::move(plan), std::move(targets)};
}

}  // namespace footfall::engine
