// Compiles and caches cases, runs a job, and writes its record as a journal line.

#include "engine/studies/batch/run_factory.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/base/memory.hpp"
#include "engine/base/rounding.hpp"
#include "engine/output/results/tables.hpp"
#include "engine/run/driver.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "footfall/error.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

// The last runs of a case may start after the first of the next.
constexpr std::size_t kKeptCases = 3;

// A fingerprint without the keys that events can change too, since `revise` handles those exactly.
std::string geometry_of(Value document, const std::filesystem::path& file) {
  std::erase_if(document.children, [](const Value& it) {
    return it.key == "crowd" || it.key == "room" || it.key == "source" || it.key == "model" ||
           it.key == "event";
  });
  for (Value& table : document.children) {
    if (table.key != "simulation") continue;
    std::erase_if(table.children, [](const Value& it) {
      return it.key == "model" || it.key == "routing" || it.key == "profile";
    });
  }
  return fingerprint_of(document, file);
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExitUse, people, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StuckGroup, count, reason, floor, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRecord, fingerprint, seed, version, error,
                                                people, remaining, squeezes, state_hash, curve,
                                                exits, doors, stuck)

namespace {

constexpr std::size_t kKeptGroups = 5;

std::string with_checksum(std::string_view run) {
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
  return with_checksum(
      nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::optional<RunRecord> record_in(std::string_view line) {
  static const std::size_t frame = with_checksum("").size();
  if (line.size() < frame) return {};
  const std::string_view run = line.substr(frame - 1, line.size() - frame);
  if (with_checksum(run) != line) return {};
  try {
    return nlohmann::json::parse(run).get<RunRecord>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

std::shared_ptr<const CompiledCase> RunFactory::compiled(const Job& job) {
  const std::scoped_lock lock(mutex_);
  for (const auto& known : recent_) {
    if (known->fingerprint == job.fingerprint) return known;
  }
  Value document =
      without_study(overridden_document(text_or_file(text_, file_), file_, job.overrides));
  auto made = std::make_shared<CompiledCase>();
  made->fingerprint = fingerprint_of(document, file_);
  if (made->fingerprint != job.fingerprint) {
    throw InputError(fmt::format(
        "{}: it is not the scene with which the batch began. Keep it and the files that it names "
        "the same, on every machine, until the batch ends.",
        file_.string()));
  }
  made->scene = read_document(document, file_);
  made->geometry = geometry_of(std::move(document), file_);
  const bool can_borrow = !recent_.empty() && recent_.back()->geometry == made->geometry;
  if (recent_.size() == kKeptCases) recent_.pop_front();
  made->model = can_borrow ? revise(made->scene, *recent_.back()->model) : compile(made->scene);
  return recent_.emplace_back(std::move(made));
}

std::optional<RunRecord> RunFactory::run(const Job& job, std::shared_ptr<kernels::Backend> backend,
                                         const std::atomic<bool>& is_abandoned) {
  const std::shared_ptr<const CompiledCase> shared = compiled(job);
  RunRecord record;
  record.fingerprint = job.fingerprint;
  record.seed = job.seed;
  record.version = build_version();
  try {
    const Scene scene = shared->with_seed(job.seed);
    Driver driver(scene, place_people(scene, shared->model), std::move(backend));
    if (!driver.run([&] { return is_abandoned.load(); })) return {};
    note_outcome(*driver.scenario().scene(), driver.scenario().outcome(), record);
  } catch (const MemoryRefusal&) {
    throw;
  } catch (const InputError& error) {
    record.error = error.what();
  }
  return record;
}

}  // namespace footfall::engine::study
