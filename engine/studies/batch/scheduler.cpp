// Hands out runs, tests convergence, and bounds percentiles for any distribution.

#include "engine/studies/batch/scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/rounding.hpp"
#include "engine/output/report/tenability.hpp"

namespace footfall::engine::study {
namespace {

constexpr double kShareBelow = 0.95;
constexpr double kConfidence = 0.95;

std::optional<double> unless_endless(double time) {
  return std::isfinite(time) ? std::optional(rounded(time)) : std::nullopt;
}

// The time of a rank is below the true percentile if at least that many runs are, which is
// binomial.
void bound_percentile(std::span<const double> ascending, CaseReport& report) {
  const auto count = static_cast<double>(ascending.size());
  double log_chance = count * std::log(kShareBelow);
  double at_least = 0;
  for (std::size_t rank = ascending.size(); rank > 0; --rank) {
    at_least += std::exp(log_chance);
    if (at_least <= 1 - kConfidence) report.p95_high = unless_endless(ascending[rank - 1]);
    if (at_least >= kConfidence) {
      report.p95_low = unless_endless(ascending[rank - 1]);
      return;
    }
    const auto below = static_cast<double>(rank);
    log_chance += std::log(below / (count - below + 1) * (1 - kShareBelow) / kShareBelow);
  }
}

void add_tenability(CaseRuns& own) {
  std::optional<TenabilityReport>& worst = own.report.tenability;
  for (const RunRecord* run : own.runs) {
    if (!run->tenability) continue;
    own.report.untenable += run->is_untenable() ? 1 : 0;
    report::take_worse(worst ? *worst : worst.emplace(), *run->tenability);
  }
}

// The fewest runs that bound the 95th percentile from above.
constexpr std::int64_t kFirstCheck = 59;

// Each test of convergence is a chance to stop by luck, so they are few.
std::int64_t check_after(std::int64_t runs) { return runs + runs / 5; }

}  // namespace

CaseReport describe_times(std::vector<double> times) {
  CaseReport report;
  if (times.empty()) return report;
  std::ranges::sort(times);
  report.runs = std::ssize(times);
  report.failed = std::ranges::count_if(times, [](double time) { return std::isinf(time); });
  const auto count = static_cast<double>(times.size());
  const double mean = std::accumulate(times.begin(), times.end(), 0.0) / count;
  double squares = 0;
  for (const double time : times) squares += (time - mean) * (time - mean);
  report.mean = unless_endless(mean);
  if (count > 1) report.deviation = unless_endless(std::sqrt(squares / (count - 1)));
  report.minimum = unless_endless(times.front());
  report.maximum = unless_endless(times.back());
  report.p95 = unless_endless(percentile_of(times, 95));
  bound_percentile(times, report);
  return report;
}

Scheduler::Scheduler(const Outline& study, const BatchOptions& options)
    : study_(study),
      options_(options),
      progress_(study.cases.size(), {options.runs, {}, kFirstCheck}) {
  for (std::size_t one = 0; one < study.cases.size(); ++one) {
    cases_.emplace(study.cases[one].first.fingerprint, one);
    for (std::int64_t run = 0; run < options.runs; ++run) wanted_ += is_own(one, run) ? 1 : 0;
  }
}

const RunRecord* Scheduler::find(std::size_t one, std::int64_t run) const {
  const Job& first = study_.cases[one].first;
  const auto own = records_.find(first.fingerprint);
  if (own == records_.end()) return nullptr;
  const auto found = own->second.find(first.seed + run);
  return found == own->second.end() ? nullptr : &found->second;
}

bool Scheduler::is_own(std::size_t one, std::int64_t run) const {
  return (static_cast<std::int64_t>(one) * options_.runs + run + 1 - options_.shard) %
             options_.shards ==
         0;
}

bool Scheduler::note(const RunRecord& record) {
  if (!records_[record.fingerprint].try_emplace(record.seed, record).second) return false;
  for (auto [entry, end] = cases_.equal_range(record.fingerprint); entry != end; ++entry) {
    const std::size_t one = entry->second;
    const std::uint64_t run = record.seed - study_.cases[one].first.seed;
    if (run >= static_cast<std::uint64_t>(progress_[one].wanted)) continue;
    if (is_own(one, static_cast<std::int64_t>(run))) ++done_;
    if (options_.converge) check_convergence(one);
  }
  return true;
}

void Scheduler::check_convergence(std::size_t one) {
  CaseProgress& progress = progress_[one];
  while (std::ssize(progress.times) < progress.wanted) {
    const RunRecord* record = find(one, std::ssize(progress.times));
    if (record == nullptr) return;
    progress.times.push_back(record->evacuation_time());
    const std::int64_t count = std::ssize(progress.times);
    if (count != progress.next_check && count != progress.wanted) continue;
    progress.next_check = check_after(count);
    const CaseReport so_far = describe_times(progress.times);
    if (!so_far.p95_high || *so_far.p95_high - *so_far.p95_low > *options_.converge * *so_far.p95)
      continue;
    progress.has_converged = true;
    for (; progress.wanted > count; --wanted_)
      done_ -= find(one, --progress.wanted) != nullptr ? 1 : 0;
  }
}

std::optional<Job> Scheduler::next() {
  while (next_ < std::ssize(progress_) * options_.runs) {
    const std::size_t one = next_ / options_.runs;
    const std::int64_t run = next_++ % options_.runs;
    if (run < progress_[one].wanted && is_own(one, run) && find(one, run) == nullptr) {
      return study_.cases[one].job(run);
    }
  }
  return {};
}

std::vector<CaseRuns> Scheduler::results() const {
  std::vector<CaseRuns> all(progress_.size());
  for (std::size_t one = 0; one < all.size(); ++one) {
    CaseRuns& own = all[one];
    std::vector<double> times;
    for (std::int64_t run = 0; run < options_.runs; ++run) {
      const RunRecord* record = find(one, run);
      if (record == nullptr) continue;
      if (run >= progress_[one].wanted) {
        own.uncounted_failures += record->has_failed() ? 1 : 0;
        continue;
      }
      own.runs.push_back(record);
      times.push_back(record->evacuation_time());
    }
    own.missing = progress_[one].wanted - std::ssize(times);
    own.report = describe_times(std::move(times));
    add_tenability(own);
    own.report.scenario = study_.cases[one].scenario.name;
    own.report.values = study_.cases[one].values;
    own.report.converged = progress_[one].has_converged;
  }
  return all;
}

}  // namespace footfall::engine::study
