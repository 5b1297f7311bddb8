#include "engine/studies/verify/readings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace footfall::engine::verification {
namespace {

template <typename Item>
int index_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end()) throw std::logic_error(fmt::format("the scene has no \"{}\"", name));
  return static_cast<int>(found - items.begin());
}

// By person.
Values first_crossings(const Record& record, std::string_view line) {
  const int measure = index_named(record.scene->measures, line);
  Values times(record.outcome.people.size(), kNoValue);
  for (const Crossing& crossing : record.outcome.crossings) {
    double& time = times[crossing.person];
    if (crossing.measure == measure && std::isnan(time)) time = crossing.time;
  }
  return times;
}

double arrival_time(const PersonOutcome& person) {
  return person.status == Status::kArrived ? person.exit_time : kNoValue;
}

Values known_and_rising(Values times) {
  std::erase_if(times, [](double time) { return std::isnan(time); });
  std::ranges::sort(times);
  return times;
}

Values arrival_times(const Record& record) {
  Values times(record.outcome.people.size());
  std::ranges::transform(record.outcome.people, times.begin(), arrival_time);
  return times;
}

}  // namespace

Values each(const Records& records, const Reading& reading) {
  Values values(records.size());
  std::ranges::transform(records, values.begin(), reading);
  return values;
}

double mean(const Records& records, const Reading& reading) { return mean(each(records, reading)); }

int floor_named(const Record& record, std::string_view name) {
  return index_named(record.scene->floors, name);
}

Values crossing_times(const Record& record, std::string_view line) {
  return known_and_rising(first_crossings(record, line));
}

Values times_between(const Record& record, std::string_view from, std::string_view to) {
  Values times = first_crossings(record, to);
  std::ranges::transform(times, first_crossings(record, from), times.begin(), std::minus());
  return times;
}

Values exit_times(const Record& record) { return known_and_rising(arrival_times(record)); }

double evacuation_time(const Record& record) { return highest(arrival_times(record)); }

double steady_exit_flow(const Record& record) { return steady_flow(exit_times(record)); }

Reading evacuation_time_of(std::string_view crowd) {
  return [name = std::string(crowd)](const Record& record) {
    const int wanted = index_named(record.scene->crowds, name);
    Values times;
    for (std::size_t i = 0; i < record.people.size(); ++i) {
      if (record.people[i].crowd == wanted) times.push_back(arrival_time(record.outcome.people[i]));
    }
    return highest(times);
  };
}

Reading arrivals_at(std::string_view exit) {
  return [name = std::string(exit)](const Record& record) {
    const int wanted = index_named(record.scene->exits, name);
    return static_cast<double>(std::ranges::count_if(record.outcome.people, [&](const auto& it) {
      return it.status == Status::kArrived && it.exit == wanted;
    }));
  };
}

Reading steady_flow_at(std::string_view line) {
  return [name = std::string(line)](const Record& record) {
    return steady_flow(crossing_times(record, name));
  };
}

}  // namespace footfall::engine::verification
