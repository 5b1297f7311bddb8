#include <fmt/format.h>

#include <algorithm>

#include "engine/geometry/area.hpp"
#include "engine/scene/population/party.hpp"
#include "engine/scene/population/placement.hpp"

namespace footfall::engine {
namespace {

// Squares are 2 m wide unless that makes far more of them than there are people.
double square_size(double square_metres, std::size_t people) {
  const double most_squares = std::max(100'000.0, static_cast<double>(people) / 4);
  double size = 2;
  while (square_metres > most_squares * size * size) size *= 2;
  return size;
}

// Whether a crowd can leave is decided without the seed, for nearly its widest body. The rare
// person who is drawn wider still, and would be shut in, gets that width.
void slim_those_shut_in(const Placement& placement, const CrowdGround& ground) {
  const float widest = ground.build().widest;
  int slimmed = 0;
  for (Person& person : placement.members(ground.crowd_index())) {
    if (person.radius > widest && !placement.can_leave(person.crowd, person.radius, person.start)) {
      person.radius = widest;
      ++slimmed;
    }
  }
  if (slimmed == 0) return;
  placement.population.warnings.push_back(fmt::format(
      "{}: {} of its people were drawn too wide to reach an exit, and are {:.3f} m wide instead. "
      "Set `max` in its `radius`.",
      ground.crowd().place, slimmed, 2 * widest));
}

}  // namespace

void place_scattered(const Placement& placement, int floor) {
  const Scene& scene = placement.scene;
  const std::span<Person> people = placement.population.people;
  std::vector<int> scattered;
  std::vector<PlacedBodies::Index> standing;
  std::size_t headcount = 0;
  double area = 0;
  float widest = 0;
  for (int index = 0; index < std::ssize(scene.crowds); ++index) {
    const Crowd& crowd = scene.crowds[index];
    const std::span<const Person> members = placement.members(index);
    if (crowd.floor != floor || members.empty() || std::holds_alternative<Emission>(crowd.start))
      continue;
    headcount += members.size();
    widest = std::max(
        {widest, build_of(crowd).widest, std::ranges::max(members, {}, &Person::radius).radius});
    if (const auto* start = std::get_if<Scatter>(&crowd.start)) {
      scattered.push_back(index);
      area += square_metres(start->area);
      continue;
    }
    for (const Person& person : members) {
      if (person.appear_time <= 0) standing.push_back(&person - people.data());
    }
  }
  if (scattered.empty()) return;

  const Box box = bounds(scene.floors[floor].walkable);
  const NearbyWalls walls(scene, floor, {box.low, square_size(area, headcount)},
                          widest + 2 * kHairline);
  std::vector<Party> parties;
  for (const int index : scattered) {
    parties.push_back({CrowdGround(scene, index, walls, placement.can_leave), placement.seed,
                       static_cast<PlacedBodies::Index>(placement.first_of_crowd[index]),
                       static_cast<PlacedBodies::Index>(placement.members(index).size())});
    if (const auto& warning = parties.back().ground.warning()) {
      placement.population.warnings.push_back(*warning);
    }
  }
  // Those with the least choice of ground go first.
  std::ranges::stable_sort(parties, {},
                           [](const Party& party) { return party.ground.body_room(); });

  PlacedBodies bodies(people, headcount, box, widest);
  for (const PlacedBodies::Index index : standing) bodies.put(index, people[index].start);
  share_out_ground(parties, bodies, standing);
  pack(parties, scene.crowds.size(), bodies);
  for (const Party& party : parties) slim_those_shut_in(placement, party.ground);
}

}  // namespace footfall::engine
