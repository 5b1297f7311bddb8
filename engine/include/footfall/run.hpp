// Checks a scene, or runs it and writes its results.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "footfall/error.hpp"

// Units are metres and seconds. Callbacks are optional, and are called on the calling thread.
namespace footfall {

struct SceneOptions {
  /// Changes to the scene, each `KEY=VALUE`, as in `crowd.visitors.count=500`.
  std::vector<std::string> overrides;
  /// Replaces the scene's seed.
  std::optional<std::uint64_t> seed;
  /// One per core by default. It never changes the results.
  std::optional<int> threads;
  /// Told of anything doubtful in the scene, or of a GPU left unused, before a run starts.
  std::function<void(std::string_view)> on_warning;
  /// The scene's TOML, in place of the file's contents. The file then need not exist: it names the
  /// scene in messages, and the files that the scene names are found beside it.
  std::optional<std::string> text{};
  /// The name of a [[scenario]], which is applied before the overrides. With none, a run takes the
  /// scene as written and warns of that, and a check or a batch takes every scenario.
  std::string scenario{};
};

/// A place that can limit the flow.
struct OpeningReport {
  std::string kind;  ///< "gap", "door", "stair", "ramp", "escalator" or "exit"
  std::string name;  ///< Empty for a gap, which is found in the plan.
  std::string floor;
  double x = 0;  ///< Of its middle, in m.
  double y = 0;
  double width = 0;         ///< m
  double capacity = 0;      ///< People a second.
  std::int64_t people = 0;  ///< Whose shortest way leads through it; from a sample if many.
};

struct CheckReport {
  std::string name;
  std::int64_t people = 0;
  std::int64_t floors = 0;
  std::int64_t exits = 0;
  double walkable_area = 0;  ///< m2
  /// The openings on anyone's shortest way, and all exits. The one that needs longest is first.
  std::vector<OpeningReport> openings{};
  /// The names of the exits that stand free of walls, and so pass any number.
  std::vector<std::string> unlimited_exits{};
  /// People who never have a way out, for what is shut or blocked before they set off and never
  /// opens.
  std::int64_t cut_off = 0;
  /// False if anyone is cut off, if some people are due to move only after `max_time`, if a door
  /// with a queue never opens, or if a measuring line can count nobody. Warnings say where. Such a
  /// scene still runs.
  bool is_ready = true;
  std::string scenario{};  ///< The one that the figures above are of, if any.
  /// A report for each scenario, if none was chosen. The figures above are then the first one's,
  /// but `cut_off` and `is_ready` are those of the worst.
  std::vector<CheckReport> scenarios{};
};

/// Reads a scene, places its people and makes sure that they can leave. Throws InputError.
CheckReport check_scene(const std::filesystem::path& file, const SceneOptions& options = {});

/// kAuto takes CUDA where a GPU gives the CPU's results in a short comparison and has room for the
/// scene, and the CPU elsewhere. The comparison's verdict is kept in the user's cache folder.
enum class Backend { kAuto, kCpu, kCuda };

struct Progress {
  double simulated_time = 0;  ///< s
  double max_time = 0;        ///< s
  std::int64_t people = 0;
  std::int64_t arrived = 0;  ///< May lag by a simulated second.
};

struct RunOptions {
  SceneOptions scene;
  /// The folder for the results, created if need be. Required.
  std::filesystem::path out;
  Backend backend = Backend::kAuto;
  bool trajectories = false;
  double fps = 10;  ///< Trajectory frames per simulated second.
  /// Called once the scene is accepted, before anything is written, and then after every step.
  std::function<void(const Progress&)> on_progress;
  /// Asked before every step. Returning true ends the run, with results up to that moment.
  std::function<bool()> cancelled;
  /// Seconds of wall time between checkpoints, which go to `checkpoint.bin` in `out`. A cancelled
  /// run writes one too, and a run that ends removes it. Not with `trajectories`.
  std::optional<double> checkpoint_every;
  /// Goes on from that checkpoint, which must be of the same scene, seed and overrides.
  bool resume = false;
};

struct RoomReport {
  std::string name;
  std::string floor;
  double area = 0;          ///< Its walkable part, in m2.
  std::int64_t people = 0;  ///< Who started in it.
  /// When the last person, whoever they are, had left it, in s. Rooms are looked at once a
  /// simulated second, so it is up to that much late. Zero if nobody was seen in it, and empty
  /// while anyone is.
  std::optional<double> clearance_time;
};

struct LimitReport {
  std::int64_t people = 0;  ///< Who passed the limit.
  double worst = 0;         ///< The worst value that anyone met.
};

/// What smoke and fire did to people. A quantity that the scene does not have is empty.
struct TenabilityReport {
  std::int64_t people = 0;  ///< Who passed any limit of [tenability].
  std::int64_t overcome = 0;
  std::optional<LimitReport> visibility;   ///< m
  std::optional<LimitReport> temperature;  ///< C
  std::optional<LimitReport> fed;          ///< The fractional effective dose of gases.

  [[nodiscard]] bool is_tenable() const { return people == 0 && overcome == 0; }
};

struct RunReport {
  std::string name;
  std::string backend;  ///< "cpu" or "cuda"
  int threads = 0;
  std::int64_t people = 0;
  std::int64_t arrived = 0;               ///< At an exit, a goal of their own or a refuge.
  std::optional<double> evacuation_time;  ///< s; empty while anyone remains.
  double simulated_time = 0;              ///< s
  bool cancelled = false;
  double setup_seconds = 0;  ///< Wall time, as is the next.
  double step_seconds = 0;
  std::string state_hash;
  std::string backend_reason;  ///< Why Backend::kAuto took the CPU; otherwise empty.
  /// Whether it ended before `max_time`, as those inside were overcome, or had no way out and
  /// no event was left.
  bool standstill = false;
  std::int64_t not_appeared = 0;  ///< Among those who have not arrived.
  /// The wall time from the first step to the last that was spent outside the back end's stages.
  double host_seconds = 0;
  std::int64_t device_waits = 0;  ///< How often the host needed a result from the back end.
  std::vector<RoomReport> rooms{};
  std::string scenario{};      ///< Empty for the scene as written.
  std::int64_t sheltered = 0;  ///< Among those who have arrived: in a refuge.
  /// Only with a fire or a hazard. Everyone may be out although it is not tenable.
  std::optional<TenabilityReport> tenability{};
  /// The evacuation time by the SFPE hand calculation, in s. Empty where that does not apply, or
  /// no results are written.
  std::optional<double> hand_time{};
};

/// Runs a scene and writes its results, which replace an earlier run's only once they are ready.
/// Throws InputError for a fault in the scene or the options, a scene too large for the GPU among
/// them, and another std::exception for a failure such as a full disk.
RunReport run_scene(const std::filesystem::path& file, const RunOptions& options);

}  // namespace footfall
