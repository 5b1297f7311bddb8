// An opening is clear no sooner than anyone's arrival plus the flow time of all who follow them.
#include "engine/simulation/hydraulic/opening_load.hpp"

#include <algorithm>

namespace footfall::engine {

OpeningLoad::OpeningLoad(std::vector<Comer> comers, double interval)
    : comers_(std::move(comers)), still_to_come_(comers_.size() + 1), interval_(interval) {
  if (comers_.empty()) return;
  std::ranges::stable_sort(comers_, {}, &Comer::time);
  for (std::size_t index = comers_.size(); index-- > 0;) {
    still_to_come_[index] = still_to_come_[index + 1] + comers_[index].people;
  }
  std::size_t last_queue = 0;
  busy_until_.push_back(first_arrival() + flow_time());
  for (std::size_t index = 1; index < comers_.size(); ++index) {
    const double end = comers_[index].time + still_to_come_[index + 1] * interval_;
    if (end > busy_until_.back()) last_queue = index;
    busy_until_.push_back(std::max(end, busy_until_.back()));
  }
  for (const Comer& comer : std::span(comers_).subspan(last_queue)) {
    travel_beyond_ += comer.travel_beyond * comer.people / still_to_come_[last_queue];
  }
}

double OpeningLoad::queue_end(double time, double more_people) const {
  const auto come = std::ranges::upper_bound(comers_, time, {}, &Comer::time) - comers_.begin();
  const double end = time + still_to_come_[come] * interval_;
  return (come == 0 ? end : std::max(end, busy_until_[come - 1])) + more_people * interval_;
}

std::vector<OpeningLoad> load_openings(std::span<const Evacuee> evacuees,
                                       std::span<const double> intervals) {
  std::vector<std::vector<OpeningLoad::Comer>> comers(intervals.size());
  for (const Evacuee& evacuee : evacuees) {
    const HandRoute& route = evacuee.routes[evacuee.taken];
    for (const auto& [opening, time] : route.passings) {
      comers[opening].push_back({evacuee.start + time, evacuee.people, route.time - time});
    }
  }
  std::vector<OpeningLoad> loads;
  loads.reserve(intervals.size());
  for (std::size_t opening = 0; opening < intervals.size(); ++opening) {
    loads.emplace_back(std::move(comers[opening]), intervals[opening]);
  }
  return loads;
}

}  // namespace footfall::engine
