#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/scene/population/placement.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine {
namespace {

// The place of a point along a Hilbert curve through a box, which keeps neighbours near each other.
std::uint64_t hilbert_rank(Point point, const Box& box) {
  constexpr std::uint32_t kSide = 1U << 20;
  const double scale = (kSide - 1) / std::max(box.high.x - box.low.x, box.high.y - box.low.y);
  auto x = static_cast<std::uint32_t>(std::max((point.x - box.low.x) * scale, 0.0));
  auto y = static_cast<std::uint32_t>(std::max((point.y - box.low.y) * scale, 0.0));
  std::uint64_t rank = 0;
  for (std::uint32_t half = kSide / 2; half > 0; half /= 2) {
    const std::uint32_t right = (x & half) != 0 ? 1 : 0;
    const std::uint32_t up = (y & half) != 0 ? 1 : 0;
    rank = 4 * rank + ((3 * right) ^ up);
    if (up != 0) continue;
    if (right != 0) {
      x = ~x;
      y = ~y;
    }
    std::swap(x, y);
  }
  return rank;
}

// A body keeps its place, so that nobody comes to overlap.
void line_up(std::span<Person> members, const Box& box) {
  std::vector<std::pair<std::uint64_t, Person>> ranked;
  ranked.reserve(members.size());
  for (const Person& person : members) ranked.emplace_back(hilbert_rank(person.start, box), person);
  std::ranges::stable_sort(ranked, {}, [](const auto& it) { return it.first; });
  std::ranges::transform(ranked, members.begin(), [](const auto& it) { return it.second; });
}

// Those of one crowd take the first one's exit and pre-movement time, which keeps the crowd's
// distributions. Then all wait for the last to set off, and walk no faster than the slowest.
void unite_group(std::span<Person* const> group, int number) {
  const Person* first = group.front();
  float speed = first->speed;
  float premovement = 0;
  for (Person* person : group) {
    if (person->crowd != first->crowd) first = person;
    person->exit_rank = first->exit_rank;
    premovement = std::max(premovement, first->premovement);
    speed = std::min(speed, person->speed);
  }
  for (Person* person : group) {
    person->group = number;
    person->speed = speed;
    person->premovement = premovement;
  }
}

}  // namespace

void form_groups(const Placement& placement) {
  int groups = 0;
  std::map<std::string, std::vector<Person*>> named;
  for (int index = 0; index < std::ssize(placement.scene.crowds); ++index) {
    const Crowd& crowd = placement.scene.crowds[index];
    const std::span<Person> members = placement.members(index);
    if (!crowd.group.empty()) {
      for (Person& person : members) named[crowd.group].push_back(&person);
    }
    if (!crowd.group_size) continue;
    if (const auto* scatter = std::get_if<Scatter>(&crowd.start)) {
      line_up(members, bounds(scatter->area));
    }
    std::vector<Person*> group;
    for (std::size_t next = 0; next < members.size(); group.clear()) {
      const double size =
          Random(placement.seed, index, next, Purpose::kGroup).draw(*crowd.group_size);
      while (std::ssize(group) < std::lround(size) && next < members.size()) {
        group.push_back(&members[next++]);
      }
      if (std::holds_alternative<Emission>(crowd.start)) {
        for (Person* person : group) person->appear_time = group.front()->appear_time;
      }
      if (group.size() > 1) unite_group(group, groups++);
    }
  }
  for (const auto& entry : named) unite_group(entry.second, groups++);
}

}  // namespace footfall::engine
