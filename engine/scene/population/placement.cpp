// Places people at given positions or scattered, and explains why some cannot leave.
#include "engine/scene/population/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/population/packing.hpp"
#include "engine/scene/population/patches.hpp"
#include "engine/scene/population/population.hpp"
#include "engine/scene/population/random.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

constexpr double kNudge = 0.001;
constexpr int kNudgeTries = 256;

// Two people at one point would have no direction in which to part.
void nudge_duplicates(const Placement& placement, int floor, std::vector<Person*> people) {
  std::ranges::sort(people, {}, [](const Person* person) {
    return std::tuple(person->start.x, person->start.y, person);
  });
  std::vector<Person*> duplicates;
  for (std::size_t i = 1; i < people.size(); ++i) {
    if (people[i]->start == people[i - 1]->start) duplicates.push_back(people[i]);
  }
  if (duplicates.empty()) return;

  const Area& walkable = placement.scene.floors[floor].walkable;
  const NearbyWalls walls(placement.scene, floor, {bounds(walkable).low, 4}, 2 * kNudge);
  for (Person* person : duplicates) {
    const bool by_wall =
        clearance(walls.of(walls.squares().key_at(person->start)),
                  placement.scene.crowds[person->crowd], person->start) < 2 * kNudge;
    Random random(placement.seed, person->crowd, person - placement.members(person->crowd).data(),
                  Purpose::kNudge);
    for (int tries = 0; tries < kNudgeTries; ++tries) {
      const Point direction = random.direction();
      const Point point = person->start + direction * (kNudge * (1 + random.uniform() / 2));
      if (by_wall && !contains(walkable, point)) continue;
      if (!placement.can_leave(person->crowd, person->radius, point)) continue;
      person->start = point;
      break;
    }
  }
}

// Squares are 2 m wide unless that makes far more of them than there are people.
double square_size(double square_metres, std::size_t people) {
  const double most_squares = std::max(100'000.0, static_cast<double>(people) / 4);
  double size = 2;
  while (square_metres > most_squares * size * size) size *= 2;
  return size;
}

// Whether a crowd can leave is decided without the seed, for the widest body of a fixed sample. The
// rare person who is drawn wider still, and would be trapped, gets that width.
void narrow_trapped_bodies(const Placement& placement, const CrowdGround& ground) {
  const float widest = ground.sizes().widest;
  int narrowed = 0;
  for (Person& person : placement.members(ground.crowd_index())) {
    if (person.radius > widest && !placement.can_leave(person.crowd, person.radius, person.start)) {
      person.radius = widest;
      ++narrowed;
    }
  }
  if (narrowed == 0) return;
  placement.population.warnings.push_back(fmt::format(
      "{}: {} of its people were drawn too wide to reach an exit, and are {:.3f} m wide instead. "
      "Set `max` in its `radius`.",
      ground.crowd().place, narrowed, 2 * widest));
}

}  // namespace

void place_given(const Placement& placement, int floor) {
  std::vector<Person*> placed;
  for (int index = 0; index < std::ssize(placement.scene.crowds); ++index) {
    const Crowd& crowd = placement.scene.crowds[index];
    const auto* given = std::get_if<GivenPositions>(&crowd.start);
    if (crowd.floor != floor || given == nullptr) continue;
    const std::span<Person> members = placement.members(index);
    for (std::size_t member = 0; member < members.size(); ++member) {
      const GivenPosition& row = given->rows[member];
      Person& person = members[member];
      if (!placement.can_leave(index, person.radius, row.point)) {
        throw InputError(
            fmt::format("{}: {}:{}: the person at ({:.2f}, {:.2f}) cannot reach {}. {} Or move or "
                        "delete that row.",
                        crowd.place, given->file, row.line, row.point.x, row.point.y,
                        first_goal_of(placement.scene, crowd),
                        remedy_for_no_way(placement.scene, crowd, person.radius)));
      }
      person.start = row.point;
      person.appear_time = static_cast<float>(row.appear_time);
      placed.push_back(&person);
    }
  }
  nudge_duplicates(placement, floor, std::move(placed));
}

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
    widest = std::max({widest, body_sizes_of(crowd).widest,
                       std::ranges::max(members, {}, &Person::radius).radius});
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
                          widest + 2 * kContactMargin);
  std::vector<ScatteredCrowd> crowds;
  for (const int index : scattered) {
    crowds.push_back({CrowdGround(scene, index, walls, placement.can_leave), placement.seed,
                      static_cast<PlacedBodies::Index>(placement.first_of_crowd[index]),
                      static_cast<PlacedBodies::Index>(placement.members(index).size())});
    if (const auto& warning = crowds.back().ground.warning()) {
      placement.population.warnings.push_back(*warning);
    }
  }
  // Those with the least choice of ground go first.
  std::ranges::stable_sort(crowds, {},
                           [](const ScatteredCrowd& crowd) { return crowd.ground.body_room(); });

  PlacedBodies bodies(people, headcount, box, widest);
  for (const PlacedBodies::Index index : standing) bodies.put(index, people[index].start);
  share_out_ground(crowds, bodies, standing);
  pack(crowds, scene.crowds.size(), bodies);
  for (const ScatteredCrowd& crowd : crowds) narrow_trapped_bodies(placement, crowd.ground);
}

std::string first_goal_of(const Scene& scene, const Crowd& crowd) {
  if (crowd.goals) return crowd.via.empty() ? "its goals" : "its waypoints and its goals";
  if (!crowd.via.empty()) return "waypoint " + in_quotes(scene.waypoints[crowd.via.front()].name);
  return crowd.exit_shares.size() > 1 ? "every exit that it is assigned" : "an exit";
}

std::string remedy_for_no_way(const Scene& scene, const Crowd& crowd, double radius) {
  std::string remedy = fmt::format(
      "Its bodies are up to {:.2f} m wide: open a way wider than that, or check its `{}`, "
      "`terrains` and `radius`.",
      2 * radius, crowd.goals ? "goals" : "exits");
  for (const Door& door : scene.doors) {
    if (door.one_way == 0) continue;
    remedy +=
        fmt::format(" Check too which way one-way doors such as {} face.", in_quotes(door.name));
    break;
  }
  if (crowd.goals && crowd.goals->floor != crowd.floor && !crowd.access.lifts &&
      !scene.lifts.empty()) {
    remedy += " They take lifts only with `lifts = true`.";
  }
  for (const Lift& lift : scene.lifts) {
    if (!lift.discharge || !crowd.access.lifts) continue;
    remedy +=
        fmt::format(" Lift {} takes people only to its `discharge` floor.", in_quotes(lift.name));
    break;
  }
  const auto is_here = [&](int exit) { return scene.exits[exit].floor == crowd.floor; };
  if (crowd.exits.empty() || std::ranges::all_of(crowd.exits, is_here)) return remedy;
  const bool has_none = std::ranges::none_of(crowd.exits, is_here);
  const std::string floor =
      fmt::format("Floor {} {} of its exits", in_quotes(scene.floors[crowd.floor].name),
                  has_none ? "has none" : "lacks some");
  if (!crowd.access.stairs) {
    return fmt::format(
        "{}, and it takes no stairs, so it needs a [[ramp]] or a [[lift]] with room for it. {} Or "
        "give it a [[refuge]] on that floor, or a team with `assisted_by`.",
        floor, remedy);
  }
  return fmt::format("{}, so it needs a [[stair]] that leads the right way{}. {}", floor,
                     crowd.access.lifts || scene.lifts.empty() ? "" : ", or lifts = true", remedy);
}

}  // namespace footfall::engine
