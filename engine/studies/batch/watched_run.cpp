// Steps a run under watch, and sums it up in a record.

#include "engine/studies/batch/watched_run.hpp"

#include <algorithm>

#include "engine/base/rounding.hpp"
#include "engine/output/report/densities.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/output/report/tenability.hpp"
#include "engine/output/results/summary.hpp"
#include "engine/output/results/tables.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine::study {
namespace {

constexpr std::size_t kKeptGroups = 5;
constexpr std::size_t kKeptQueues = 12;

// The scene is as the run's events have left it.
void note_outcome(const Scene& scene, const Outcome& outcome, RunRecord& record) {
  std::vector<double> times;
  record.exits.resize(scene.exits.size());
  for (const PersonOutcome& person : outcome.people) {
    if (!is_safe(person.status)) continue;
    const double time = times.emplace_back(rounded(person.exit_time));
    if (person.status != Status::kArrived || person.exit < 0) continue;
    ExitUse& use = record.exits[person.exit];
    use.first = use.people++ == 0 ? time : std::min(use.first, time);
    use.last = std::max(use.last, time);
  }
  std::ranges::sort(times);
  record.people = std::ssize(outcome.people);
  record.remaining = record.people - std::ssize(times);
  for (int step = 0; step <= kCurveSteps; ++step) {
    const auto rank =
        std::max<std::int64_t>((record.people * step + kCurveSteps - 1) / kCurveSteps, 1);
    if (rank <= std::ssize(times)) record.curve.push_back(times[rank - 1]);
  }
  record.state_hash = outcome.state_hash;
  record.squeezes = outcome.squeezes;
  record.doors = outcome.door_passes;
  for (const RemainingGroup& group : group_remaining(outcome.people)) {
    if (record.stuck.size() == kKeptGroups) break;
    const PersonOutcome& person = outcome.people[group.first_person];
    record.stuck.push_back({group.count, std::string(status_name(person.status)),
                            scene.floors[person.floor].name, rounded(person.position.x),
                            rounded(person.position.y)});
  }
}

void note_distances(const Outcome& outcome, RunRecord& record) {
  double sum = 0;
  for (const PersonOutcome& person : outcome.people) {
    sum += person.distance;
    record.longest_distance = std::max(record.longest_distance, rounded(person.distance));
  }
  record.mean_distance = rounded(sum / std::max(static_cast<double>(outcome.people.size()), 1.0));
}

void note_queues(const Scene& scene, const Outcome& outcome, RunRecord& record) {
  if (outcome.openings.empty()) return;
  const report::Storeys storeys(scene);
  for (const OpeningUse& it :
       std::span(outcome.openings).first(std::min(outcome.openings.size(), kKeptQueues))) {
    record.queues.push_back({opening_label(it.opening, storeys), opening_place(it.opening, storeys),
                             rounded(it.opening.width), rounded(it.opening.capacity), it.passed,
                             it.longest_queue, rounded(it.longest_wait)});
  }
}

}  // namespace

WatchedRun::WatchedRun(const Scene& scene, Driver& driver, report::Observer::Purpose purpose)
    : scene_(scene), driver_(driver), observer_(scene, purpose), watch_(scene, crowd()) {}

const CrowdState& WatchedRun::crowd() const { return driver_.scenario().simulation().state(); }

bool WatchedRun::run(const std::function<bool()>& is_cancelled) {
  const auto observe = [this] {
    observer_.observe(driver_.scenario());
    watch_.observe(crowd());
  };
  observe();
  if (!driver_.run(is_cancelled, observe)) return false;
  observer_.catch_up();
  outcome_ = driver_.scenario().outcome();
  totals_ = summarise(scene_, outcome_);
  clearances_ =
      watch_.clearances(crowd(), end_time_of(totals_), totals_.evacuation_time.has_value());
  return true;
}

std::vector<RoomReport> WatchedRun::rooms() const {
  return watch_.reports(crowd(), end_time_of(totals_), totals_.evacuation_time.has_value());
}

void WatchedRun::fill(RunRecord& record) const {
  note_outcome(*driver_.scenario().scene(), outcome_, record);
  note_distances(outcome_, record);
  note_queues(scene_, outcome_, record);
  record.tenability = report::tenability_of(outcome_);
  record.sheltered = report::sheltered_in(outcome_);
  record.duration = totals_.simulated_time;
  for (const report::Clearance time : clearances_) record.clearances.push_back(time.value_or(-1));
  const report::Crowding worst =
      report::Densities(observer_, driver_.scenario(), record.duration).worst();
  record.peak_density = worst.peak;
  record.congested_time = rounded(worst.congested_time);
  record.jammed_time = rounded(worst.jammed_time);
}

}  // namespace footfall::engine::study
