#include "engine/output/results/remaining.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace footfall::engine {
namespace {

// Sixteen bits span over 300 km, so squares of one scene never share a number.
std::uint64_t square_number(double coordinate) {
  const auto square = static_cast<std::int64_t>(std::floor(coordinate / kRemainingSquare));
  return static_cast<std::uint16_t>(square);
}

std::uint64_t group_key(const PersonOutcome& person) {
  return static_cast<std::uint64_t>(person.floor) << 40 |
         static_cast<std::uint64_t>(person.status) << 32 | square_number(person.position.y) << 16 |
         square_number(person.position.x);
}

}  // namespace

std::vector<RemainingGroup> group_remaining(std::span<const PersonOutcome> people) {
  std::vector<RemainingGroup> groups;
  std::unordered_map<std::uint64_t, std::size_t> group_of_key;
  for (std::size_t i = 0; i < people.size(); ++i) {
    if (people[i].status == Status::kArrived) continue;
    const auto [entry, is_new] = group_of_key.try_emplace(group_key(people[i]), groups.size());
    if (is_new) groups.push_back({.first_person = i});
    ++groups[entry->second].count;
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& a, const auto& b) { return a.count > b.count; });
  return groups;
}

std::string_view status_name(Status status) {
  switch (status) {
    case Status::kArrived:
      return "arrived";
    case Status::kNotAppeared:
      return "not_appeared";
    case Status::kNotStarted:
      return "not_started";
    case Status::kWalking:
      return "walking";
    case Status::kHeldUp:
      return "held_up";
    case Status::kNoRoute:
      return "no_route";
    case Status::kWaiting:
      return "waiting";
    case Status::kInLift:
      return "in_lift";
  }
  return "unknown";
}

}  // namespace footfall::engine
