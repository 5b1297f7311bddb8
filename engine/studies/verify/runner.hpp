// Runs a case's scenes, and reads figures from the runs by the names in the scene.

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/studies/verify/measurements.hpp"

namespace footfall::engine::verification {

// What scenes/verification/NAME.toml held at build time.
std::string_view scene_text(std::string_view name);

inline constexpr double kEveryStep = -1;

// A variant of a built-in scene, and how to run it.
struct Setup {
  std::string scene;
  std::string label{};  // tells a case's variants apart; part of a file's name
  std::vector<std::string> overrides{};
  int seeds = 1;                // how many, counting up from the scene's seed
  double fps = 0;               // of the film: 0 for none, or kEveryStep
  std::optional<Box> view{};    // if given, only people in it are filmed
  bool is_meant_to_end = true;  // with everyone out
};

struct Record {
  std::shared_ptr<const Scene> scene;
  std::vector<Person> people;
  Outcome outcome;
  Film film;
};
using Records = std::vector<Record>;

// Thrown by a run once `stop` is called.
struct Stopped {};

// Runs scenes on the calling thread's TBB arena. Any number of threads may use one.
class Runner {
 public:
  explicit Runner(bool uses_gpu) : uses_gpu_(uses_gpu) {}

  // One record for each seed. Throws whatever the first of them that fails does.
  Records run(const std::shared_ptr<const Scene>& scene, const Setup& setup);

  // Side by side on the CPU, and in turn on a GPU. The work must not throw.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

  void stop() { is_stopped_ = true; }
  [[nodiscard]] std::int64_t finished_runs() const { return finished_runs_; }

 private:
  bool uses_gpu_;
  std::atomic<bool> is_stopped_ = false;
  std::atomic<std::int64_t> finished_runs_ = 0;
};

using Reading = std::function<double(const Record&)>;

Values each(const Records& records, const Reading& reading);
double mean(const Records& records, const Reading& reading);

int floor_named(const Record& record, std::string_view name);

// When each person first crosses the line, rising.
Values crossing_times(const Record& record, std::string_view line);
// For each person, from their first crossing of one line to that of the other.
Values times_between(const Record& record, std::string_view from, std::string_view to);
// Rising, and of those who arrived.
Values exit_times(const Record& record);

// The last arrival; no value while anyone remains.
double evacuation_time(const Record& record);
double steady_exit_flow(const Record& record);
Reading evacuation_time_of(std::string_view crowd);
Reading arrivals_at(std::string_view exit);
Reading steady_flow_at(std::string_view line);

}  // namespace footfall::engine::verification
