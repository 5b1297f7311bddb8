#include "engine/run/session/weighed_ways.hpp"

#include <algorithm>

#include "engine/run/session/field_walker.hpp"
#include "kernels/stages/choice.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kMostWaysShown = 6;

void extend_by_way(const State& state, FieldWalker& walker, int way, FieldWalker::Station from,
                   Polyline& points, std::vector<int>& floors) {
  const Navigation& navigation = state.model().navigation;
  for (const auto& [floor, point] :
       walker.way_from(navigation.network.ways[way].field, from.surface, from.point)) {
    points.push_back(navigation.plan.grid.origins[floor] + Point{point.x, point.y});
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

}  // namespace

std::vector<int> ways_from(const State& state, int way) {
  const RouteChoice& choice = state.router.choice();
  std::vector<int> ways;
  for (; way != kNone && std::ranges::count(ways, way) == 0;
       way = choice.forecast().quickest_after(choice.graph(), way, 0)) {
    ways.push_back(way);
  }
  return ways;
}

bool add_weighed_ways(const State& state, kernels::Vec2 point, PersonReport& person) {
  const Navigation& navigation = state.model().navigation;
  const std::int32_t* chosen = state.router.choice().ways().chosen;
  if (chosen == nullptr) return false;
  const int own =
      kernels::way_number(kernels::download(*state.backend, chosen + person.person, 1)[0]);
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

}  // namespace footfall::engine
