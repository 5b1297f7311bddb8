// Builds the tables of waypoints, sources, landings and gates from a scene.
#include "engine/simulation/fixture_tables.hpp"

#include <algorithm>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/tile_grid.hpp"
#include "engine/scene/population/random.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/waiting_areas.hpp"
#include "kernels/stages/move.hpp"

namespace footfall::engine {
namespace {

using kernels::Vec2;

constexpr std::size_t kMostSpots = 1024;
// A door that stood idle lets this long a share of its flow through at once (s). Without any, each
// moment by which the next person came late would be lost to the flow.
constexpr double kSavedFlowTime = 0.7;

// Appends evenly spaced quantiles, in steps, and returns the index of the first.
std::int32_t add_draws(const Distribution& time, double dt, std::vector<std::int32_t>& draws) {
  constexpr int kPerDraw = 15;
  Random random(0, 0, 0, Purpose::kProbe);
  std::vector<double> sample(std::size_t{kernels::kDraws} * kPerDraw);
  for (double& value : sample) value = random.draw(time);
  std::ranges::sort(sample);
  for (std::size_t index = kPerDraw / 2; index < sample.size(); index += kPerDraw) {
    draws.push_back(
        static_cast<std::int32_t>(std::min(std::round(sample[index] / dt), kMostSteps / 2)));
  }
  return static_cast<std::int32_t>(draws.size()) - kernels::kDraws;
}

// Appends places in an area where bodies of a field's class fit, clear of each other. Those from
// which the field leads anywhere are preferred.
kernels::SpotRange add_spots(const Navigation& navigation, int field, int floor, const Area& area,
                             std::vector<Vec2>& spots) {
  const Plan& plan = navigation.plan;
  const kernels::Ground ground = plan.host_ground();
  const kernels::Surface& surface = plan.grid.surfaces[floor];
  const int body = navigation.bodies.fields[field].body;
  const float radius = navigation.bodies.classes[body].radius;

  const Area local = plan.grid.to_local(floor, area);
  std::vector<Vec2> points;
  for (const NodeRef at : nodes_inside(plan.grid, floor, local))
    points.push_back(plan.point_of(at));
  // A strip may be too thin to hold a node.
  points.push_back(to_vec2(interior_point(local)));
  std::erase_if(points, [&](Vec2 point) {
    return footing_at(ground, surface, body, point).tile == kNone ||
           clearance_at(ground, bin_at(ground, surface, point), body, point, radius).distance <
               radius - 1e-3F;
  });
  const auto is_cut_off = [&](Vec2 point) {
    return !navigation.routes[field].can_leave[footing_at(ground, surface, body, point).region];
  };
  if (!std::ranges::all_of(points, is_cut_off)) std::erase_if(points, is_cut_off);

  const std::size_t first = spots.size();
  Random random(0, 0, 0, Purpose::kSite);
  for (std::size_t left = points.size(); left > 0 && spots.size() < first + kMostSpots; --left) {
    Vec2& drawn = points[static_cast<std::size_t>(random.uniform() * static_cast<double>(left))];
    const Vec2 point = std::exchange(drawn, points[left - 1]);
    const auto overlaps = [&](Vec2 other) { return kernels::length(other - point) < 2 * radius; };
    if (std::ranges::none_of(std::span(spots).subspan(first), overlaps)) spots.push_back(point);
  }
  return {static_cast<std::int32_t>(first), static_cast<std::int32_t>(spots.size())};
}

// Among the fields that pass a test, one of the widest bodies; or kNone.
template <typename Test>
int widest_field(const Bodies& bodies, Test test) {
  int widest = kNone;
  const auto radius = [&](int field) { return bodies.classes[bodies.fields[field].body].radius; };
  for (int field = 0; field < std::ssize(bodies.fields); ++field) {
    if (test(bodies.fields[field]) && (widest == kNone || radius(field) > radius(widest)))
      widest = field;
  }
  return widest;
}

void add_landings(const Scene& scene, const Navigation& navigation, FixtureTables& tables) {
  const Plan& plan = navigation.plan;
  for (const Lift& lift : scene.lifts) {
    for (const LiftStop& stop : lift.stops) {
      const int field = widest_field(navigation.bodies, [&](const kernels::Field& it) {
        return plan.hubs[it.body * plan.stops.size() + tables.landings.size()].tile != kNone;
      });
      tables.landings.push_back(
          field != kNone ? add_spots(navigation, field, stop.floor, stop.area, tables.spots)
                         : kernels::SpotRange{});
    }
  }
}

std::vector<std::uint32_t> mark_ways_out(const Navigation& navigation) {
  std::vector<std::uint32_t> bits(navigation.demand_bits / 32);
  for (std::size_t field = 0; field < navigation.routes.size(); ++field) {
    std::uint32_t bit = navigation.bodies.fields[field].first_demand;
    for (const bool can_leave : navigation.routes[field].can_leave) {
      bits[bit / 32] |= (can_leave ? 1U : 0U) << (bit % 32);
      ++bit;
    }
  }
  return bits;
}

}  // namespace

FixtureTables make_fixture_tables(const Scene& scene, const Itineraries& itineraries,
                                  const Navigation& navigation) {
  const double dt = scene.settings.dt;
  const Bodies& bodies = navigation.bodies;
  FixtureTables tables;
  for (const Waypoint& waypoint : scene.waypoints) {
    const int destination = navigation.plan.first_waypoint + static_cast<int>(tables.stays.size());
    const int field = widest_field(bodies, [&](const kernels::Field& it) {
      return std::ranges::binary_search(bodies.goals[it.goal], destination);
    });
    const bool holds = highest(waypoint.wait) > 0 || waypoint.until > 0 || waypoint.every > 0;
    kernels::Stay stay{};
    stay.first_draw = add_draws(waypoint.wait, dt, tables.draws);
    stay.until = step_at(waypoint.until, dt);
    stay.every = step_at(waypoint.every, dt);
    if (field != kNone && holds) {
      stay.spots = add_spots(navigation, field, waypoint.floor, waypoint.area, tables.spots);
      lay_out_waiting_area(scene, navigation, waypoint, bodies.fields[field].body, stay, tables);
    }
    tables.stays.push_back(stay);
  }
  for (const Crowd& crowd : scene.crowds) {
    const auto* emission = std::get_if<Emission>(&crowd.start);
    // Nobody appears in a block, be it announced or not.
    const int field = itineraries.field_of(
        itineraries.alone[tables.sources.size()].back().first_leg, kernels::kClosureFacts);
    tables.sources.push_back(emission != nullptr ? add_spots(navigation, field, crowd.floor,
                                                             emission->area, tables.spots)
                                                 : kernels::SpotRange{});
  }
  add_landings(scene, navigation, tables);
  tables.first_refuge = first_refuge(scene);
  if ((itineraries.facts_in_use & (kernels::kTriesAnyExit | kernels::kSeeksRefuge)) != 0) {
    tables.can_leave = mark_ways_out(navigation);
  }
  for (const Door& door : scene.doors) {
    if (!is_gate(door)) continue;
    tables.gates.push_back(
        {static_cast<float>(door.max_flow * dt),
         static_cast<float>(door.max_flow * std::max(kSavedFlowTime, dt)),
         door.service_time ? add_draws(*door.service_time, dt, tables.draws) : kNone});
  }
  return tables;
}

kernels::Fixtures share_fixtures(const FixtureTables& tables, const Itineraries& itineraries,
                                 const Navigation& navigation, kernels::Arena& arena) {
  const Plan& plan = navigation.plan;
  kernels::Fixtures fixtures{};
  fixtures.legs = arena.share(itineraries.legs);
  fixtures.stays = arena.share(tables.stays);
  fixtures.sources = arena.share(tables.sources);
  fixtures.landings = arena.share(tables.landings);
  fixtures.spots = arena.share(tables.spots);
  fixtures.stay_walls = arena.share(tables.stay_walls);
  fixtures.turns = arena.share(tables.turns);
  fixtures.detours = arena.share(tables.detours);
  fixtures.draws = arena.share(tables.draws);
  fixtures.gates = arena.share(tables.gates);
  fixtures.cars = arena.share(plan.cars);
  fixtures.stops = arena.share(plan.stops);
  fixtures.hubs = arena.share(plan.hubs);
  fixtures.gate_count = static_cast<std::int32_t>(tables.gates.size());
  fixtures.car_count = static_cast<std::int32_t>(plan.cars.size());
  fixtures.stop_count = static_cast<std::int32_t>(plan.stops.size());
  fixtures.spot_count = static_cast<std::int32_t>(tables.spots.size());
  fixtures.first_waypoint = plan.first_waypoint;
  fixtures.first_refuge = plan.first_waypoint + tables.first_refuge;
  fixtures.first_landing = plan.first_landing;
  fixtures.has_gaits = !plan.flights.empty() || !tables.stays.empty();
  fixtures.leg_count = itineraries.leg_count;
  fixtures.facts_in_use = itineraries.facts_in_use;
  return fixtures;
}

}  // namespace footfall::engine
