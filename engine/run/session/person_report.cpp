// Gathers one person's state, route and choice of ways, for the viewer.

#include <algorithm>

#include "engine/navigation/graph/graph_builder.hpp"
#include "engine/run/session/field_walker.hpp"
#include "engine/run/session/inspection.hpp"
#include "kernels/stages/barriers.hpp"
#include "kernels/stages/choice.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kMostWaysShown = 6;

using kernels::kFar;
using kernels::Vec2;

Point in_scene(const State& state, int floor, Vec2 point) {
  return state.model().navigation.plan.grid.origins[floor] + Point{point.x, point.y};
}

template <typename T>
T read_one(const State& state, const T* array, std::size_t index) {
  return kernels::download(*state.backend, array + index, 1)[0];
}

void extend_by_way(const State& state, FieldWalker& walker, int way, FieldWalker::Station from,
                   Polyline& points, std::vector<int>& floors) {
  for (const auto& [floor, point] : walker.way_from(
           state.model().navigation.network.ways[way].field, from.surface, from.point)) {
    points.push_back(in_scene(state, floor, point));
    floors.push_back(floor);
  }
}

void name_way(const Navigation& navigation, WeighedWay& way) {
  const WayField& field = navigation.network.field_of(way.number);
  const Plan& plan = navigation.plan;
  if (field.destination >= plan.first_waypoint) {
    way.waypoint = field.destination - plan.first_waypoint;
  } else if (field.destination != kNone) {
    way.exit = field.destination;
  } else if (field.pass.stop != kNone) {
    way.lift = plan.stops[field.pass.stop].car;
  } else {
    way.opening = plan.openings[field.pass.opening];
    way.is_bank = field.pass.gates > 0;
  }
}

// The quickest first.
std::vector<WeighedWay> weigh_on_host(const State& state, kernels::Vec2 point,
                                      const PersonReport& person) {
  const Navigation& navigation = state.model().navigation;
  const RouteChoice& choice = state.router.choice();
  const kernels::Ground ground = navigation.plan.host_ground();
  const kernels::Footing footing =
      footing_at(ground, ground.surfaces[person.floor], navigation.bodies.fields[person.field].body,
                 point, true);
  if (footing.tile == kNone) return {};
  const FlowSource flows = choice.flows();
  const auto idle =
      static_cast<float>(std::max(person.start_time - state.step * state.model().settings.dt, 0.0));
  std::vector<WeighedWay> ways;
  for (const int number : navigation.network.options_in(person.field, footing.tile)) {
    const kernels::Way& way = choice.graph().ways[number];
    const kernels::Option option = kernels::option_by(
        way, choice.forecast().ways()[number], number,
        flows(way.field, footing.tile)[index_in_tile(footing.cell)].cost, person.free_speed, idle);
    if (option.way == kNone) continue;
    WeighedWay& weighed = ways.emplace_back();
    weighed.number = number;
    weighed.time = option.time;
    weighed.wait = value_at(choice.forecast().ways()[number].wait, option.arrival);
    name_way(navigation, weighed);
  }
  std::ranges::stable_sort(ways, {}, &WeighedWay::time);
  return ways;
}

// Adds the ways that someone weighs, and their route by the one that they have chosen. False if
// they have none. `point` is local.
bool add_weighed_ways(const State& state, kernels::Vec2 point, PersonReport& person) {
  const Navigation& navigation = state.model().navigation;
  const std::int32_t* chosen = state.router.choice().ways().chosen;
  if (chosen == nullptr) return false;
  const int own = kernels::way_number(read_one(state, chosen, person.person));
  if (own == kNone || navigation.network.ways[own].owner != person.field) return false;

  FieldWalker walker(state, FieldWalker::Fields::kOfWays);
  for (WeighedWay& way : weigh_on_host(state, point, person)) {
    way.is_chosen = way.number == own;
    if (!way.is_chosen && person.ways.size() >= kMostWaysShown) continue;
    extend_by_way(state, walker, way.number, {person.floor, point}, way.points, way.floors);
    person.ways.push_back(std::move(way));
  }

  person.abstract_route = {person.position};
  person.abstract_route_floors = {person.floor};
  FieldWalker::Station from{person.floor, point};
  WeighedWay last;
  for (const int way : ways_from(state, own)) {
    extend_by_way(state, walker, way, from, person.field_way, person.field_way_floors);
    if (person.field_way.empty()) return false;
    person.abstract_route.push_back(person.field_way.back());
    person.abstract_route_floors.push_back(person.field_way_floors.back());
    last.number = way;
    const NodeRef beyond = navigation.network.field_of(way).beyond;
    if (beyond.tile == kNone) break;
    from = {navigation.plan.grid.tiles[beyond.tile].surface, navigation.plan.point_of(beyond)};
  }
  name_way(navigation, last);
  person.exit = last.exit;
  person.waypoint = last.waypoint;
  return true;
}

// The cheapest transition out of the person's connected region of their tile, or kNone.
int first_transition(const State& state, const PersonReport& person,
                     const kernels::Footing& footing) {
  const Navigation& navigation = state.model().navigation;
  const kernels::Ground ground = navigation.plan.host_ground();
  const int body = navigation.bodies.fields[person.field].body;
  const int tile = footing.tile;
  const int region = footing.region - body_tile(ground, body, tile).first_region;
  const std::vector<Hop>& hops = state.router.hops(person.field);
  int best = kNone;
  double least = kFar;
  for (const int index : navigation.graph.clusters[tile].transitions) {
    const int node = entry_node(ground, body, navigation.graph.transitions[index], tile);
    if (node == kNone || nodes_of(ground, body, tile)[node].region != region) continue;
    const double cost =
        hops[index].cost + length(navigation.point_of_transition(index) - person.position);
    if (hops[index].cluster == tile || hops[index].cost >= kFar || cost >= least) continue;
    least = cost;
    best = index;
  }
  return best;
}

// `start` and `end` are those of the field's way.
void add_abstract_route(const State& state, FieldWalker::Station start, FieldWalker::Station end,
                        PersonReport& person) {
  const Navigation& navigation = state.model().navigation;
  const kernels::Ground ground = navigation.plan.host_ground();
  const auto footing = [&](FieldWalker::Station at) {
    return footing_at(ground, ground.surfaces[at.surface],
                      navigation.bodies.fields[person.field].body, at.point);
  };
  const auto add = [&](Point point, int floor) {
    person.abstract_route.push_back(point);
    person.abstract_route_floors.push_back(floor);
  };
  add(person.position, person.floor);
  int transition = first_transition(state, person, footing(start));
  if (transition == kNone || footing(start).tile == footing(end).tile) {
    return add(person.field_way.back(), end.surface);
  }
  const std::vector<Hop>& hops = state.router.hops(person.field);
  for (;; transition = hops[transition].next) {
    const int cluster = navigation.graph.transitions[transition].clusters[0];
    add(navigation.point_of_transition(transition), ground.tiles[cluster].surface);
    if (hops[transition].next == kNone) break;
  }
  const int last = hops[transition].cluster;
  const IndexRange seeds = navigation.seeds_in(person.field, last);
  Polyline ends;
  for (int seed = seeds.first; seed < seeds.end; ++seed) {
    ends.push_back(navigation.point_of({last, navigation.seeds[seed].node}));
  }
  add(std::ranges::min(ends, {},
                       [&](Point it) { return length(it - person.abstract_route.back()); }),
      ground.tiles[last].surface);
}

void add_ways(const State& state, Vec2 local, PersonReport& person) {
  FieldWalker walker(state);
  const std::vector<FieldWalker::Station> way = walker.way_from(person.field, person.floor, local);
  if (way.empty()) return;
  for (const auto& [floor, point] : way) {
    person.field_way.push_back(in_scene(state, floor, point));
    person.field_way_floors.push_back(floor);
  }
  const int goal = walker.exit_from(person.field, way.back().surface, way.back().point);
  const int first_waypoint = state.model().navigation.plan.first_waypoint;
  if (goal >= first_waypoint) {
    person.waypoint = goal - first_waypoint;
  } else if (goal != kNone) {
    person.exit = goal;
  }
  add_abstract_route(state, way.front(), way.back(), person);
}

// For someone with a goal of their own. The way is refined only as far as their steering target.
void add_own_route(const State& state, PersonReport& person) {
  const std::vector<Guidance::Stop> stops = state.guidance.stops_ahead(state, person.person);
  if (stops.empty()) return;
  person.abstract_route = {person.position};
  person.abstract_route_floors = {person.floor};
  for (const auto& [floor, point] : stops) {
    person.abstract_route.push_back(in_scene(state, floor, point));
    person.abstract_route_floors.push_back(floor);
  }
  person.goal = person.abstract_route.back();
  const kernels::PathFollower follower =
      read_one(state, state.guidance.followers().followers, person.person);
  if ((follower.flags & kernels::PathFollower::kHasTarget) == 0) return;
  person.field_way = {person.position, in_scene(state, person.floor, follower.target)};
  person.field_way_floors = {person.floor, person.floor};
}

// For someone who walks by a planner, its path is the way that they take.
void add_planned_path(const State& state, PersonReport& person) {
  const std::span<const kernels::PathPoint> path =
      state.guidance.points_ahead(state, person.person);
  if (path.empty()) return;
  person.field_way = {person.position};
  for (const kernels::PathPoint& next : path) {
    person.field_way.push_back(in_scene(state, person.floor, next.point));
  }
  person.field_way_floors.assign(person.field_way.size(), person.floor);
}

std::size_t slot_of(const State& state, std::uint32_t person) {
  const auto ids = state.slots.read(state.slots.people().id);
  const auto keys = state.slots.read(state.slots.keys());
  // The slots of those who have left may hold stale ids.
  std::size_t slot = 0;
  while (ids.at(slot) != person || keys[slot] == gone_key(state.model().sorting)) ++slot;
  return slot;
}

}  // namespace

std::optional<PersonReport> report_person(const Simulation& simulation, std::uint32_t person) {
  const State& state = simulation.state();
  if (person >= static_cast<std::uint32_t>(state.total)) return std::nullopt;
  const double dt = state.model().settings.dt;
  const kernels::Trip* trips = state.traffic.complete({}).trips;
  const kernels::Trip trip = trips != nullptr ? read_one(state, trips, person) : kernels::Trip{};
  const std::int32_t start_step = state.records.first_start_step(
      person, read_one(state, state.records.device_appear_steps.data(), person));
  PersonReport report;
  report.person = person;
  report.crowd = state.records.crowds[person];
  report.start_time = start_step * dt;
  if (const kernels::Arrival arrival = read_one(state, state.records.arrivals.data(), person);
      arrival.step > 0) {
    report.status = Status::kArrived;
    report.floor = state.model().floor_of(arrival);
    report.position = in_scene(state, report.floor, arrival.position);
    report.distance = arrival.distance;
    report.exit_time = arrival.step * dt;
    if (arrival.exit >= 0) report.exit = arrival.exit;
    return report;
  }

  if (const auto snapshot = state.detail ? state.detail->snapshot(state, person) : std::nullopt) {
    const focus::Walker& walker = snapshot->walker;
    report.status = status_of(*snapshot, start_step, state.step);
    report.floor = walker.floor;
    report.field = walker.field;
    report.position = walker.point;
    report.radius = walker.radius;
    report.free_speed = walker.speed;
    report.speed = report.status == Status::kWalking ? walker.speed : 0;
    report.distance = walker.distance;
    return report;
  }

  if (const Latecomers::Entry* late = state.latecomers.find(person)) {
    report.status = Status::kNotAppeared;
    report.floor = kernels::surface_of(late->tag);
    report.field = kernels::field_of(late->tag);
    report.position = in_scene(state, report.floor, late->point);
    report.radius = late->radius;
    report.free_speed = late->speed;
    return report;
  }

  const std::size_t slot = slot_of(state, person);
  const auto read = [&](const auto* array) { return read_one(state, array, slot); };
  const kernels::People people = state.slots.people();
  const kernels::Intents intents = state.slots.intents();
  const Vec2 local{read(people.x), read(people.y)};
  report.floor = kernels::surface_of(read(people.tag));
  report.field = kernels::field_of(read(people.tag));
  report.status =
      status_of({read(state.slots.keys()) == absent_key(state.model().sorting), trip.is_riding != 0,
                 start_step, read(people.start_step), read(people.pace), read(intents.goal)},
                state.step);
  report.position = in_scene(state, report.floor, local);
  report.radius = read(people.radius);
  report.free_speed = read(people.free_speed);
  report.distance = read(people.distance);
  if (report.distance > 0 && report.status != Status::kInLift) {
    report.speed = kernels::length({read(intents.velocity_x), read(intents.velocity_y)});
  }
  if (!add_weighed_ways(state, local, report)) add_ways(state, local, report);
  add_own_route(state, report);
  add_planned_path(state, report);
  return report;
}

}  // namespace footfall::engine
