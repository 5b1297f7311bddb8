#include "engine/studies/batch/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/base/rounding.hpp"
#include "engine/output/results/remaining.hpp"
#include "engine/scene/reading/fingerprint.hpp"

namespace footfall::engine::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExitUse, people, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StuckGroup, count, reason, floor, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRecord, fingerprint, seed, version, error,
                                                people, remaining, squeezes, state_hash, curve,
                                                exits, doors, stuck)

namespace {

constexpr std::size_t kKeptGroups = 5;

std::string sealed_line(std::string_view run) {
  return fmt::format(R"({{"check":"{}","run":{}}})", fingerprint_of_text(run), run);
}

}  // namespace

void note_outcome(const Scene& scene, const Outcome& outcome, RunRecord& record) {
  std::vector<double> times;
  record.exits.resize(scene.exits.size());
  for (const PersonOutcome& person : outcome.people) {
    if (person.status != Status::kArrived) continue;
    const double time = times.emplace_back(rounded(person.exit_time));
    if (person.exit < 0) continue;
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

std::string line_of(const RunRecord& record) {
  return sealed_line(
      nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::optional<RunRecord> record_in(std::string_view line) {
  static const std::size_t frame = sealed_line("").size();
  if (line.size() < frame) return {};
  const std::string_view run = line.substr(frame - 1, line.size() - frame);
  if (sealed_line(run) != line) return {};
  try {
    return nlohmann::json::parse(run).get<RunRecord>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

}  // namespace footfall::engine::study
