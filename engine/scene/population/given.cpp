#include <fmt/format.h>

#include <algorithm>
#include <footfall/error.hpp>
#include <tuple>

#include "engine/geometry/area.hpp"
#include "engine/scene/population/no_way.hpp"
#include "engine/scene/population/patches.hpp"
#include "engine/scene/population/placement.hpp"
#include "engine/scene/population/random.hpp"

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

}  // namespace footfall::engine
