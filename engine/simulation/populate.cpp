// Placing people with the model's word on who can get where.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/words.hpp"
#include "engine/scene/population/population.hpp"
#include "engine/simulation/guidance/goal_assigner.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/simulation.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

void require_joined_legs(const Scene& scene, const Model& model, std::size_t crowd) {
  const Navigation& navigation = model.navigation;
  const Bodies& bodies = navigation.bodies;
  const auto goal_of = [&](int field) {
    const int waypoint =
        bodies.goals[bodies.fields[field].goal].front() - navigation.plan.first_waypoint;
    return waypoint < 0 ? std::string("an exit")
                        : "waypoint " + in_quotes(scene.waypoints[waypoint].name);
  };
  for (const Itinerary& itinerary : model.itineraries.alone[crowd]) {
    for (const auto& [from, to] : model.itineraries.successions(itinerary)) {
      // Each goal of their own is checked as it is given.
      if (bodies.fields[to].has_own_goals || navigation.leads_on(to, from)) continue;
      throw InputError(fmt::format(
          "{}: its people cannot get from {} to {}. {}", scene.crowds[crowd].place, goal_of(from),
          goal_of(to),
          remedy_for_no_way(scene, scene.crowds[crowd], bodies.classes[itinerary.body].radius)));
    }
  }
}

void require_usable_source(const Scene& scene, const Model& model, int index,
                           const CanLeave& can_leave) {
  const Crowd& crowd = scene.crowds[index];
  const auto radius = static_cast<float>(std::min(highest(crowd.radius), kLargestRadius));
  const kernels::SpotRange spots = model.fixtures.sources[index];
  if (spots.first == spots.end) {
    throw InputError(
        fmt::format("{}: people {:.2f} m wide do not fit in its area, as it lies too close to "
                    "walls. Enlarge or "
                    "move its `area`, or lower its `radius`.",
                    crowd.place, 2 * radius));
  }
  if (can_leave(index, radius, spot_point(model, index, spots.first))) return;
  throw InputError(fmt::format("{}: its people cannot reach {}. {}", crowd.place,
                               first_goal_of(scene, crowd),
                               remedy_for_no_way(scene, crowd, radius)));
}

// Someone who starts apart, where the rest of the group could not get out, goes their own way.
void join_group_way(const Model& model, Person& person) {
  const Navigation& navigation = model.navigation;
  if (model.itineraries.with_group[person.crowd].empty()) return;
  const Itinerary& way = model.itineraries.with_group[person.crowd][person.exit_rank];
  const CrowdOutline& crowd = model.crowds[person.crowd];
  if (crowd.goal_floor) return;
  const auto is_joined = [&](const auto& legs) {
    return navigation.leads_on(legs.second, legs.first);
  };
  if (navigation.can_leave(model.itineraries.first_field(way), crowd.floor, person.start) &&
      std::ranges::all_of(model.itineraries.successions(way), is_joined)) {
    person.exit_rank += kWithGroup;
  }
}

void require_helpers_in_reach(const Scene& scene, const Model& model,
                              std::span<const Person> people) {
  const Navigation& navigation = model.navigation;
  const auto region_of = [&](const Person& person, int body) {
    return navigation.footing_of(body, model.crowds[person.crowd].floor, person.start).region;
  };
  for (const Person& client : people) {
    const std::optional<Assistance>& assistance = model.crowds[client.crowd].assistance;
    if (!assistance) continue;
    const auto first = std::ranges::lower_bound(people, assistance->team, {}, &Person::crowd);
    int missing = assistance->helpers;
    for (const Person& helper : std::span(first, headcount(scene.crowds[assistance->team]))) {
      const int body = fitting(model.itineraries.fetching[helper.crowd], helper.radius).body;
      const int from = region_of(helper, body);
      const int to = region_of(client, body);
      const bool can_reach = from == kNone || to == kNone ||
                             navigation.wayfinding.bodies.at(body).reachability.leads(from, to);
      if (can_reach && --missing == 0) break;
    }
    if (missing == 0) continue;
    throw InputError(fmt::format(
        "{}: too few of its team {} can get to ({:.1f}, {:.1f}). Check the `direction` of stairs "
        "and "
        "doors on their way there, and the team's `stairs`, `lifts` and `terrains`.",
        scene.crowds[client.crowd].place, in_quotes(scene.crowds[assistance->team].name),
        client.start.x, client.start.y));
  }
}

}  // namespace

Population populate(const Scene& scene, const Model& model, std::uint64_t seed,
                    std::size_t first_crowd) {
  std::map<int, GoalAssigner> givers;
  for (auto crowd = static_cast<int>(first_crowd); crowd < std::ssize(scene.crowds); ++crowd) {
    if (scene.crowds[crowd].goals) givers.try_emplace(crowd, scene, model, crowd);
  }
  const CanLeave can_leave = [&](int crowd, float radius, Point point) {
    if (scene.crowds[crowd].goals && !givers.at(crowd).can_start(radius, point)) return false;
    if (scene.crowds[crowd].goals && scene.crowds[crowd].via.empty()) return true;
    for (int rank = 0; rank <= model.itineraries.alone[crowd].back().exit_rank; ++rank) {
      const Itinerary& itinerary = model.itineraries.of(crowd, radius, rank);
      if (!model.can_set_off(itinerary, model.crowds[crowd].floor, point)) return false;
    }
    return true;
  };
  for (std::size_t crowd = first_crowd; crowd < scene.crowds.size(); ++crowd) {
    require_joined_legs(scene, model, crowd);
    if (model.crowds[crowd].is_source)
      require_usable_source(scene, model, static_cast<int>(crowd), can_leave);
  }
  Population population = populate(scene, seed, can_leave, first_crowd);
  // Until they appear, people of a source stand in for those who will, so that routes are ready.
  int turn = 0;
  for (Person& person : population.people) {
    if (!model.crowds[person.crowd].is_source) continue;
    const kernels::SpotRange spots = model.fixtures.sources[person.crowd];
    person.start =
        spot_point(model, person.crowd, spots.first + turn++ % (spots.end - spots.first));
  }
  for (Person& person : population.people) join_group_way(model, person);
  require_helpers_in_reach(scene, model, population.people);
  for (const auto& [crowd, giver] : givers) {
    const auto first = std::ranges::lower_bound(population.people, crowd, {}, &Person::crowd);
    giver.give(seed, {first, headcount(scene.crowds[crowd])});
  }
  return population;
}

}  // namespace footfall::engine
