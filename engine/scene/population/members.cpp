#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "engine/scene/population/placement.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine {
namespace {

// Deals out kinds in proportion to their shares, as exactly as whole people allow, in random order.
std::vector<int> deal(std::span<const double> shares, std::size_t people, Random random) {
  if (shares.empty()) return {};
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

}  // namespace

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
  const std::vector<int> exits = deal(crowd.exit_shares, members.size(), random(0, Purpose::kExit));

  tbb::parallel_for(std::size_t{0}, members.size(), [&](std::size_t member) {
    const auto draw = [&](const Distribution& distribution, Purpose purpose) {
      return static_cast<float>(random(member, purpose).draw(distribution));
    };
    Person& person = members[member];
    person.crowd = crowd_index;
    person.radius = draw(crowd.radius, Purpose::kRadius);
    person.premovement = draw(crowd.premovement, Purpose::kPremovement);
    if (!exits.empty()) person.exit_rank = exits[member];
    // One purpose for all three speeds, so that the quick on the level are quick on stairs.
    if (!gaits.empty()) {
      const Gait& gait = crowd.gaits[gaits[member]];
      person.speed = draw(gait.level, Purpose::kSpeed);
      person.speed_down = draw(gait.down, Purpose::kSpeed);
      person.speed_up = draw(gait.up, Purpose::kSpeed);
    }
    if (crowd.has_own_speed) person.speed = draw(crowd.speed, Purpose::kSpeed);
    if (crowd.speed_down) person.speed_down = draw(*crowd.speed_down, Purpose::kSpeed);
    if (crowd.speed_up) person.speed_up = draw(*crowd.speed_up, Purpose::kSpeed);
  });
  if (const auto* emission = std::get_if<Emission>(&crowd.start)) {
    time_appearances(*emission, members, random(0, Purpose::kAppearance));
  }
}

}  // namespace footfall::engine
