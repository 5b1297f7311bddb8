// The viewer's run, which can be edited, undone and saved, on top of the Driver.

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "engine/run/session/edit.hpp"
#include "engine/run/session/frame.hpp"
#include "footfall/run.hpp"

namespace footfall::engine {

class Simulation;

struct TimelineEntry {
  double time = 0;      // s
  std::string summary;  // such as `close west`
  bool is_edit = false;
  bool has_happened = false;
};

struct StageSeconds {
  std::string name;
  double seconds = 0;
};

// A run that can be watched and edited. Each edit becomes an event at the current time, so the
// saved scene runs to the same state_hash. One thread at a time may use it, and its work is spread
// over that thread's TBB arena (see engine/base/threads.hpp).
class Session {
 public:
  // Throws InputError.
  Session(const std::filesystem::path& file, const SceneOptions& options, Backend backend);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Does nothing once finished.
  void step();
  // Everyone is out and no more are due, or max_time is reached. A new crowd can revive the run.
  [[nodiscard]] bool finished() const;
  [[nodiscard]] std::int64_t steps() const;

  // Both go back to the start. After `reset`, edits happen again at their times.
  void reset();
  void discard_edits();

  // Takes effect at once. Throws InputError, as for a wall or an erasure that has no effect, and
  // then has changed nothing. `joins_last` makes one undo of this and the edit before, as for the
  // drag of a slider.
  void edit(const Edit& edit, bool joins_last = false);

  [[nodiscard]] bool can_undo() const;
  // Takes back the last edit, and the run to the moment before it. Returns the step of that moment;
  // where no copy of it was kept the run is at the start, and the caller steps up to it.
  std::int64_t undo();

  // Adds areas to the scene's focus, in place of the last ones. They are no edit, and are not
  // saved, so the run may then end with another state_hash than its scene does.
  void focus_on(std::vector<Zone> areas);
  [[nodiscard]] bool has_departed_from_scene() const;

  // Writes the scene with its overrides and edits, whole or not at all. Throws std::exception.
  void save(const std::filesystem::path& file);
  [[nodiscard]] bool has_unsaved_edits() const;

  // The scene file first, then those that it names.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  [[nodiscard]] std::vector<TimelineEntry> timeline() const;
  // As events have left it.
  [[nodiscard]] std::shared_ptr<const Scene> scene() const;

  [[nodiscard]] bool is_on_gpu() const;
  // Why Backend::kAuto took the CPU; otherwise empty.
  [[nodiscard]] const std::string& backend_reason() const;

  // On a GPU, `on_device` leaves the instances in device memory.
  [[nodiscard]] Frame frame(bool on_device = false) const;
  // For engine/run/session/inspection.hpp. Valid until the session next changes.
  [[nodiscard]] const Simulation& simulation() const;
  // Slow, as it reads every person.
  [[nodiscard]] std::string state_hash() const;

  // Off at first, as timing makes a GPU wait round every stage.
  void set_timing(bool is_on);
  // Wall time since the last call.
  std::vector<StageSeconds> take_timings();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall::engine
