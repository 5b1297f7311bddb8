// A run that the caller steps, reads and changes.

#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "footfall/run.hpp"

// Units are metres and seconds, and points are in the scene's own coordinates.
namespace footfall {

struct SimulationOptions {
  /// Its `on_warning` is kept, and is also told of anything doubtful in a change.
  SceneOptions scene;
  /// The folder for the results, which are written when the run ends. None are if it is empty.
  std::filesystem::path out;
  Backend backend = Backend::kAuto;
  bool trajectories = false;  ///< Needs `out`.
  double fps = 10;            ///< Trajectory frames per simulated second.
};

/// What the indices in the three structs below stand for.
struct SceneNames {
  std::vector<std::string> floors;  ///< Stairs, ramps and escalators follow the level ones.
  std::vector<std::string> exits;   ///< With those of events, past and to come, as is the next.
  std::vector<std::string> crowds;
  std::vector<std::string> measures;  ///< The measuring lines.
};

struct PersonPosition {
  std::int64_t id = 0;  ///< From 1, as in people.csv.
  int floor = 0;
  double x = 0;
  double y = 0;
  double heading_x = 0;  ///< A unit vector.
  double heading_y = 0;
};

struct PersonRecord {
  std::int64_t id = 0;
  int crowd = 0;
  /// "arrived", "sheltered", or a reason for remaining as in summary.json. The text is static.
  std::string_view status;
  std::optional<double> start_time;  ///< s
  std::optional<int> exit;          ///< Empty also for someone who has reached a goal of their own.
  std::optional<double> exit_time;  ///< s
  double distance = 0;              ///< m walked
  double radius = 0;                ///< m
  int floor = 0;                    ///< With the next two, where they are or last were.
  double x = 0;
  double y = 0;
};

struct MeasuredCrossing {
  int measure = 0;
  std::int64_t id = 0;
  double time = 0;    ///< s
  int direction = 0;  ///< 1 from the line's left to its right, else -1.
};

/// A run that its caller steps, reads and changes. However the steps are grouped, and whatever is
/// read between them, the results are those of `run_scene`. One thread may use it at a time.
/// Everything throws as `run_scene` does, and a step that throws ends the run with no results.
class Simulation {
 public:
  explicit Simulation(const std::filesystem::path& file, const SimulationOptions& options = {});
  /// A run that has not ended leaves `out` as it found it.
  ~Simulation();
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;

  /// Returns the steps taken, which are fewer if the run ends. It ends at `max_time`, or within a
  /// simulated second of the last arrival. It goes on while people stand with no way out, as a
  /// change may yet open one.
  std::int64_t step(std::int64_t count = 1);
  /// Steps until `time()` is at least this, and returns as `step` does.
  std::int64_t step_until(double time, std::int64_t most_steps = INT64_MAX);
  /// Ends the run where it is, if it has not ended.
  void stop();

  /// Does what an [[event]] with these keys would do at this time, as in `close = "west"`. If they
  /// are refused, nothing has changed. Running out of memory ends the run, as in a step.
  void change(std::string_view keys);
  /// Writes the scene with its overrides, its seed and an [[event]] for each change so far.
  void save_scene(const std::filesystem::path& target) const;

  /// Whether the run has ended. It can then still be read.
  [[nodiscard]] bool finished() const;
  [[nodiscard]] std::int64_t steps() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] double dt() const;

  /// Of those who are inside, by id, as in a frame of the trajectories.
  [[nodiscard]] std::vector<PersonPosition> positions() const;
  /// Everyone, by id. A change that adds a crowd moves up the ids of events still to come.
  [[nodiscard]] std::vector<PersonRecord> people() const;
  /// All so far, by time.
  [[nodiscard]] std::vector<MeasuredCrossing> crossings() const;
  [[nodiscard]] RunReport report() const;

  [[nodiscard]] SceneNames names() const;
  /// As WKT, and as events and changes have left it.
  [[nodiscard]] std::string walkable_area(int floor) const;
  /// The values in force of the keys of [model] that the model in force reads.
  [[nodiscard]] std::map<std::string, double> parameters() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
