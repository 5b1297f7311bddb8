// Compiles and caches cases, and runs a job.

#include "engine/studies/batch/run_factory.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/memory.hpp"
#include "engine/run/driver.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/reading/scenarios.hpp"
#include "engine/studies/batch/watched_run.hpp"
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
    WatchedRun watched(scene, driver, report::Observer::Purpose::kDensitiesOnly);
    if (!watched.run([&] { return is_abandoned.load(); })) return {};
    watched.fill(record);
  } catch (const MemoryRefusal&) {
    throw;
  } catch (const InputError& error) {
    record.error = error.what();
  }
  return record;
}

}  // namespace footfall::engine::study
