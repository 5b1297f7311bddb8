// Draws each person's values, has them placed, and forms groups.
#include "engine/scene/population/population.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/exit_sets.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/population/placement.hpp"
#include "engine/scene/population/random.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// Deals out kinds in proportion to their shares, as exactly as whole people allow, in random order.
std::vector<int> deal(std::span<const double> shares, std::size_t people, Random random) {
  if (shares.empty()) return {};
  if (shares.size() == 1) return std::vector<int>(people);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  const double phase = random.uniform();
  std::vector<int> kinds;
  kinds.reserve(people);
  double sum = 0;
  for (int kind = 0; kind < std::ssize(shares); ++kind) {
    sum += shares[kind];
    const auto end = static_cast<std::size_t>(sum / total * static_cast<double>(people) + phase);
    kinds.resize(std::min(end, people), kind);
  }
  for (std::size_t left = people; left > 1; --left) {
    const auto pick = static_cast<std::size_t>(random.uniform() * static_cast<double>(left));
    std::swap(kinds[left - 1], kinds[pick]);
  }
  return kinds;
}

void time_appearances(const Emission& emission, std::span<Person> members, Random random) {
  std::vector<double> times;
  times.reserve(members.size());
  for (const auto& [time, people] : emission.schedule) {
    times.insert(times.end(), static_cast<std::size_t>(people), time);
  }
  // Given their number, the moments of a Poisson process are uniform and independent.
  while (times.size() < members.size()) {
    const double turn = emission.is_random ? random.uniform() * static_cast<double>(members.size())
                                           : static_cast<double>(times.size());
    times.push_back(emission.start + turn / emission.rate);
  }
  std::ranges::sort(times);
  for (std::size_t member = 0; member < members.size(); ++member) {
    members[member].appear_time = static_cast<float>(times[member]);
  }
}

// Everything about a crowd's people but where they stand and their group.
void draw_members(const Placement& placement, int crowd_index) {
  const Crowd& crowd = placement.scene.crowds[crowd_index];
  const std::span<Person> members = placement.members(crowd_index);
  if (members.empty()) return;
  const auto random = [&](std::size_t member, Purpose purpose) {
    return Random(placement.seed, crowd_index, member, purpose);
  };
  std::vector<double> gait_shares(crowd.gaits.size());
  std::ranges::transform(crowd.gaits, gait_shares.begin(), &Gait::share);
  const std::vector<int> gaits = deal(gait_shares, members.size(), random(0, Purpose::kGait));
  const std::vector<int> exits =
      deal(exit_set_shares(crowd), members.size(), random(0, Purpose::kExit));

  std::vector<std::pair<const PersonKey*, Distribution>> own_keys;
  for (const PersonKey& key : kPersonKeys) {
    if (key.value == &Person::speed && !crowd.has_own_speed) continue;
    const auto given = std::visit([&](auto it) { return std::optional<Distribution>(crowd.*it); },
                                  key.distribution);
    if (given) own_keys.emplace_back(&key, *given);
  }

  tbb::parallel_for(std::size_t{0}, members.size(), [&](std::size_t member) {
    const auto draw = [&](const Distribution& distribution, Purpose purpose) {
      return static_cast<float>(random(member, purpose).draw(distribution));
    };
    Person& person = members[member];
    person.crowd = crowd_index;
    person.exit_rank = exits[member];
    if (crowd.assistance) {
      person.preparation = draw(crowd.assistance->preparation, Purpose::kPreparation);
    }
    if (!gaits.empty()) {
      const Gait& gait = crowd.gaits[gaits[member]];
      person.speed = draw(gait.level, Purpose::kSpeed);
      person.speed_down = draw(gait.down, Purpose::kSpeed);
      person.speed_up = draw(gait.up, Purpose::kSpeed);
    }
    for (const auto& [key, given] : own_keys) person.*key->value = draw(given, key->purpose);
  });
  if (const auto* emission = std::get_if<Emission>(&crowd.start)) {
    time_appearances(*emission, members, random(0, Purpose::kAppearance));
  }
}

std::vector<std::size_t> number_people(const Scene& scene, std::size_t first_crowd) {
  constexpr std::string_view kRemedy = "Lower its `count` or `density`.";
  std::vector<std::size_t> first_of_crowd(first_crowd + 1, 0);
  const Crowd* largest = nullptr;
  for (const Crowd& crowd : std::span(scene.crowds).subspan(first_crowd)) {
    if (headcount(crowd) > kMostPeople - first_of_crowd.back()) {
      throw InputError(fmt::format("{}: {} people take the scene past the limit of {}. {}",
                                   crowd.place, headcount(crowd), kMostPeople, kRemedy));
    }
    first_of_crowd.push_back(first_of_crowd.back() + headcount(crowd));
    if (largest == nullptr || headcount(crowd) > headcount(*largest)) largest = &crowd;
  }
  if (largest != nullptr) {
    require_memory(static_cast<double>(first_of_crowd.back()) * kBytesPerPerson,
                   fmt::format("{}: a scene of {} people", largest->place, first_of_crowd.back()),
                   kRemedy);
  }
  return first_of_crowd;
}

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

// Only the order of the people changes. Each keeps their position and radius, so none overlap.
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

// Once all are placed. People are reordered so that each group is made of neighbours.
void form_groups(const Placement& placement) {
  int groups = 0;
  std::map<std::string, std::vector<Person*>> named;
  for (int index = 0; index < std::ssize(placement.scene.crowds); ++index) {
    const Crowd& crowd = placement.scene.crowds[index];
    const std::span<Person> members = placement.members(index);
    if (!crowd.group.empty()) {
      for (Person& person : members) named[crowd.group].push_back(&person);
    }
    // Their helpers will join it.
    for (std::size_t member = 0; crowd.assistance && member < members.size(); ++member) {
      members[member].group = groups++;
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

}  // namespace

Population populate(const Scene& scene, std::uint64_t seed, const CanLeave& can_leave,
                    std::size_t first_crowd) {
  const std::vector<std::size_t> first_of_crowd = number_people(scene, first_crowd);
  Population population;
  population.people.resize(first_of_crowd.back());
  const Placement placement{scene, seed, can_leave, first_of_crowd, population};
  for (int crowd = 0; crowd < std::ssize(scene.crowds); ++crowd) draw_members(placement, crowd);
  for (int floor = 0; floor < std::ssize(scene.floors); ++floor) {
    place_given(placement, floor);
    place_scattered(placement, floor);
  }
  for (Person& person : population.people) {
    const double until_alarm =
        scene.crowds[person.crowd].alarm - scene.changed_at - person.appear_time;
    person.premovement += static_cast<float>(std::max(until_alarm, 0.0));
  }
  form_groups(placement);
  return population;
}

}  // namespace footfall::engine
