// A run's checkpoint file, from which it can resume.

#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/archive.hpp"
#include "engine/base/section_file.hpp"
#include "footfall/run.hpp"

namespace footfall::engine {

inline constexpr std::string_view kCheckpointFile = "checkpoint.bin";

// The checkpoint in a run's folder: which run it belongs to, and when the next is due.
// In a run that has asked for none, it does nothing.
class Checkpoints {
 public:
  // Throws InputError where the options cannot be met, or the checkpoint to resume from is unsound
  // or another run's.
  Checkpoints(std::string_view scene_text, const std::filesystem::path& scene_file,
              std::uint64_t seed, const RunOptions& options);

  // Nothing unless the run resumes.
  [[nodiscard]] std::optional<Archive> to_load();

  // Once the run has been set up or loaded.
  void start();

  [[nodiscard]] bool are_wanted() const { return are_wanted_; }
  [[nodiscard]] bool is_due() const;

  // The draft is made in `staging`, on the same file system. If anything fails, it throws
  // std::runtime_error and the earlier checkpoint stays.
  void write(const std::filesystem::path& staging, const std::function<void(const Archive&)>& save);

  // Once the results of the whole run are in place.
  void discard() const;

  // If the run goes on from another build's checkpoint.
  [[nodiscard]] const std::optional<std::string>& warning() const { return warning_; }

 private:
  struct Identity {
    std::uint64_t seed = 0;
    std::string fingerprint;
    std::string overrides;  // only for messages
    std::string release;

    void archive(const Archive& archive);
  };

  void open(const std::function<std::string()>& former_fingerprint);

  std::filesystem::path file_;
  bool are_wanted_;
  std::optional<double> interval_;  // s of wall time
  Identity identity_;
  std::optional<std::string> warning_;
  std::optional<SectionReader> reader_;
  std::chrono::steady_clock::time_point last_;
};

}  // namespace footfall::engine
