// Means, ranges and percentiles of what a case's runs have recorded.

#include "engine/studies/batch/case_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/base/rounding.hpp"
#include "engine/output/report/densities.hpp"

namespace footfall::engine::study {
namespace {

std::optional<double> mean_of_some(const std::vector<double>& values) {
  if (values.empty()) return {};
  return rounded(std::accumulate(values.begin(), values.end(), 0.0) /
                 static_cast<double>(values.size()));
}

// There must be some.
Spread spread_among(std::vector<double> values) {
  std::ranges::sort(values);
  const auto endless = std::ranges::count(values, kNeverOut);
  return {endless > 0 ? kNeverOut : mean_of_some(values).value(), values.front(),
          percentile_of(values, 95), values.back(), endless};
}

std::vector<const RunRecord*> measured_runs(const CaseRuns& own) {
  std::vector<const RunRecord*> runs = own.runs;
  std::erase_if(runs, [](const RunRecord* it) { return !it->is_measured(); });
  return runs;
}

}  // namespace

std::optional<Spread> spread_of(const CaseRuns& own, double RunRecord::*figure) {
  std::vector<double> values;
  for (const RunRecord* run : measured_runs(own)) values.push_back(run->*figure);
  if (values.empty()) return std::nullopt;
  return spread_among(std::move(values));
}

std::vector<Spread> clearance_spreads(const SweepCase& one, const CaseRuns& own) {
  std::vector<const RunRecord*> runs = own.runs;
  // Another build may count the places otherwise.
  std::erase_if(runs, [&](const auto* it) { return it->clearances.size() != one.places->size(); });
  std::vector<Spread> spreads;
  std::vector<double> times(runs.size());
  for (std::size_t place = 0; place < one.places->size() && !runs.empty(); ++place) {
    std::ranges::transform(runs, times.begin(), [&](const RunRecord* it) {
      return it->clearances[place] < 0 ? kNeverOut : it->clearances[place];
    });
    spreads.push_back(spread_among(times));
  }
  return spreads;
}

std::int64_t congested_runs(const CaseRuns& own) {
  return std::ranges::count_if(own.runs, [](const RunRecord* it) {
    return it->congested_time > report::kSignificantShare * it->duration;
  });
}

std::vector<QueueSpread> queue_spreads(const CaseRuns& own) {
  const std::vector<const RunRecord*> runs = measured_runs(own);
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const QueueRecord*>> openings;
  for (const RunRecord* run : runs) {
    for (const QueueRecord& it : run->queues) openings[{it.opening, it.place}].push_back(&it);
  }
  std::vector<QueueSpread> spreads;
  for (const auto& [name, records] : openings) {
    std::vector<double> passed;
    std::vector<double> queues;
    std::vector<double> waits;
    for (const QueueRecord* it : records) {
      passed.push_back(static_cast<double>(it->passed));
      queues.push_back(static_cast<double>(it->longest_queue));
      waits.push_back(it->longest_wait);
    }
    queues.resize(std::max(queues.size(), runs.size()));
    waits.resize(queues.size());
    spreads.push_back({records.front(), std::ssize(records), mean_of_some(passed).value(),
                       spread_among(queues).p95, spread_among(waits).p95});
  }
  std::erase_if(spreads, [](const QueueSpread& it) { return it.wait == 0; });
  std::ranges::stable_sort(spreads, std::greater(), &QueueSpread::wait);
  return spreads;
}

std::vector<MeanUse> mean_exit_use(const SweepCase& one, const CaseRuns& own) {
  const std::vector<const RunRecord*> runs = own.ended_runs();
  std::vector<MeanUse> means(one.exits.size());
  for (std::size_t exit = 0; exit < means.size(); ++exit) {
    std::vector<double> people;
    std::vector<double> lasts;
    std::vector<double> flows;
    for (const RunRecord* run : runs) {
      // A run may end before an event adds the exit.
      const ExitUse use = exit < run->exits.size() ? run->exits[exit] : ExitUse();
      people.push_back(static_cast<double>(use.people));
      if (use.people > 0) lasts.push_back(use.last);
      if (use.last > use.first) flows.push_back((people.back() - 1) / (use.last - use.first));
    }
    means[exit] = {mean_of_some(people).value_or(0), mean_of_some(lasts), mean_of_some(flows)};
  }
  return means;
}

std::vector<double> mean_door_use(const SweepCase& one, const CaseRuns& own) {
  std::vector<double> means(one.doors.size());
  for (std::size_t door = 0; door < means.size(); ++door) {
    std::vector<double> passes;
    for (const RunRecord* run : own.runs) {
      if (door < run->doors.size()) passes.push_back(static_cast<double>(run->doors[door]));
    }
    means[door] = mean_of_some(passes).value_or(0);
  }
  return means;
}

}  // namespace footfall::engine::study
