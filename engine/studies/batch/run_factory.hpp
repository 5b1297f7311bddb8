// Makes the runs of a batch.

#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/simulation/scenario.hpp"
#include "engine/studies/batch/run_record.hpp"

namespace footfall::engine::study {

// One run to be made. With the scene's file, it says all that another machine needs.
struct Job {
  std::vector<std::string> overrides;
  std::string fingerprint;
  std::uint64_t seed = 0;
};

// What the runs of a case share.
struct CompiledCase {
  std::string fingerprint;
  std::string geometry;  // a fingerprint; cases that share it can share navigation tiles
  Scene scene;
  std::shared_ptr<const Model> model;

  [[nodiscard]] Scene with_seed(std::uint64_t seed) const {
    Scene seeded = scene;
    seeded.settings.seed = seed;
    return seeded;
  }
};

// Makes runs of one scene, on the calling thread's TBB arena. Any number of threads may use it.
class RunFactory {
 public:
  // `text`, if given, replaces the file's contents.
  RunFactory(std::filesystem::path file, std::optional<std::string> text)
      : file_(std::move(file)), text_(std::move(text)) {}

  // Only the last few cases are cached, so jobs should come case by case.
  // Throws InputError, also if the scene is not the job's.
  std::shared_ptr<const CompiledCase> compiled(const Job& job);

  // Nothing if it is abandoned. A fault that only this seed has is noted in the record.
  std::optional<RunRecord> run(const Job& job, std::shared_ptr<kernels::Backend> backend,
                               const std::atomic<bool>& is_abandoned);

 private:
  std::filesystem::path file_;
  std::optional<std::string> text_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<const CompiledCase>> recent_;
};

}  // namespace footfall::engine::study
