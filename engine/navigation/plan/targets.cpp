// Works out where each body class arrives at each exit, waypoint and landing.
#include <fmt/format.h>

#include <map>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/build_steps.hpp"
#include "engine/scene/changes.hpp"

namespace footfall::engine {
namespace {

// A target depends only on the ground in this box.
Box surroundings(const Area& exit, double radius) { return bounds(exit).grown(3 * radius + 1); }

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
  const Area ground = clip(domain.area, surroundings(exit, radius));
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

bool is_unchanged(const Plan& plan, const Plan& earlier, const Target& target, const Box& box) {
  const TileGrid& grid = plan.grid;
  const Point low = (box.low - grid.low(target.surface)) * (1 / (grid.cell * kTileSide));
  const Point high = (box.high - grid.low(target.surface)) * (1 / (grid.cell * kTileSide));
  for (int y = floor_int(low.y); y <= floor_int(high.y); ++y) {
    for (int x = floor_int(low.x); x <= floor_int(high.x); ++x) {
      const int tile = grid.tile(target.surface, x, y);
      if (tile == kNone) continue;
      if (!has_same_walls(plan, earlier, tile)) return false;
      if (!has_same_nodes(plan, earlier, target.body, tile)) return false;
    }
  }
  return true;
}

struct Destination {
  int floor;
  const Area* area;
  const std::string* place;
  std::uint64_t users;  // a bit for each body class
};

std::vector<Destination> list_destinations(Plan& plan, const Scene& scene, const Bodies& bodies) {
  std::vector<Destination> all;
  all.reserve(scene.exits.size() + scene.waypoints.size());
  for (const Exit& exit : scene.exits) all.push_back({exit.floor, &exit.area, &exit.place, 0});
  plan.first_waypoint = static_cast<int>(all.size());
  for (const Waypoint& it : scene.waypoints) all.push_back({it.floor, &it.area, &it.place, 0});
  plan.first_landing = static_cast<int>(all.size());
  for (const kernels::Field& field : bodies.fields) {
    for (const int index : bodies.goals[field.goal]) {
      if (index >= plan.first_waypoint || scene.exits[index].is_open)
        all[index].users |= 1ULL << field.body;
    }
  }
  for (int exit = 0; exit < plan.first_waypoint; ++exit) {
    all[exit].users &= ~bodies.aware_of(closure_of(scene, {Switchable::Kind::kExit, exit}));
  }
  std::uint64_t riders = 0;
  for (int body = 0; body < std::ssize(bodies.classes); ++body) {
    if (bodies.access_of(body).lifts) riders |= 1ULL << body;
  }
  for (int index = 0; index < std::ssize(scene.lifts); ++index) {
    const Lift& lift = scene.lifts[index];
    const std::uint64_t aware =
        bodies.aware_of(closure_of(scene, {Switchable::Kind::kLift, index}));
    for (const LiftStop& stop : lift.stops)
      all.push_back({stop.floor, &stop.area, &lift.place, riders & ~aware});
  }
  plan.destinations = static_cast<int>(all.size());
  return all;
}

}  // namespace

void add_targets(Plan& plan, const Scene& scene, const Bodies& bodies,
                 std::span<const Domain> domains, const Plan* earlier,
                 std::vector<std::string>& warnings) {
  const std::vector<Destination> destinations = list_destinations(plan, scene, bodies);
  std::map<std::pair<int, int>, const Target*> known;
  if (earlier != nullptr) {
    // A new exit renumbers the destinations after it.
    const int added = plan.first_waypoint - earlier->first_waypoint;
    for (const Target& target : earlier->targets) {
      known[{target.exit + (target.exit < earlier->first_waypoint ? 0 : added), target.body}] =
          &target;
    }
  }
  for (int index = 0; index < plan.destinations; ++index) {
    const Destination& exit = destinations[index];
    const Area area = plan.grid.to_local(exit.floor, *exit.area);
    bool on_touch = false;
    const auto target_for = [&](const Domain& domain, int body) {
      const double radius = bodies.classes[body].radius;
      const auto found = known.find({index, body});
      const bool is_kept = found != known.end() &&
                           is_unchanged(plan, *earlier, *found->second, surroundings(area, radius));
      Target target = is_kept ? *found->second : make_target(domain, area, radius, on_touch);
      target.exit = index;
      target.body = body;
      return target;
    };
    for (const Domain& domain : domains) {
      if (domain.surface != exit.floor) continue;
      for (int body = 0; body < std::ssize(bodies.classes); ++body) {
        if ((((exit.users & domain.bodies) >> body) & 1) == 0) continue;
        plan.targets.push_back(target_for(domain, body));
      }
    }
    if (on_touch && index < plan.first_landing) {
      warnings.push_back(
          fmt::format("{}: the {} is too shallow for a body's centre to enter, so touching it "
                      "counts{}. Draw it "
                      "deeper than the body's radius to avoid this.",
                      *exit.place, index < plan.first_waypoint ? "exit" : "area",
                      scene.doors.empty() ? "" : ", even through a door"));
    }
  }
}

}  // namespace footfall::engine
