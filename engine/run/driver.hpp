// Prepares a scene and drives its run, for checks, runs, sessions, batches and verification alike.

#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/run/doctor/gpu_check.hpp"
#include "engine/simulation/readiness.hpp"
#include "engine/simulation/standstill.hpp"
#include "footfall/run.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine {

// Reads the file, or the text in the options, and applies their overrides and seed.
Scene load_scene(const std::filesystem::path& file, const SceneOptions& options);
// The same from the file's decoded text, for a caller that keeps that text.
Scene load_scene(std::string_view text, const std::filesystem::path& file,
                 const SceneOptions& options);

// The scene with the exits and crowds that its events will add, as results list them.
Scene with_exits_and_crowds(Scene scene);

// All that a run starts from, beside its scene.
struct Prepared {
  std::shared_ptr<const Model> model;
  std::vector<Person> people;  // those there at the start
  PendingEvents events;
  std::vector<std::string> warnings;
  Readiness readiness;  // its warnings are in `warnings` too

  // Both include the people whom events bring.
  [[nodiscard]] std::int64_t headcount() const;
  // It frees `people`, so call it once the run has started.
  [[nodiscard]] std::vector<Member> take_members();
};

// Appends the people whom the events bring.
void add_newcomers(const PendingEvents& events, std::vector<Member>& members);

// Compiles the scene, unless its model is given, places its people and judges its readiness,
// passing on each stage's warnings as it ends.
Prepared prepare(const Scene& scene, const SceneOptions& options,
                 std::shared_ptr<const Model> model = nullptr);
// Only places the people, as for another seed of a scene that has been checked.
Prepared place_people(const Scene& scene, std::shared_ptr<const Model> model);

// One run of a prepared scene on one back end. A copy is a snapshot.
class Driver {
 public:
  // Given a checkpoint that `save` wrote, it resumes from there. Throws InputError.
  Driver(const Scene& scene, const Prepared& prepared, std::shared_ptr<kernels::Backend> backend,
         const std::optional<Archive>& checkpoint = {});
  void save(const Archive& archive);

  // Steps until the run finishes or comes to a standstill. `is_cancelled` is asked before each
  // step; if it says yes, this returns false.
  bool run(const std::function<bool()>& is_cancelled, const std::function<void()>& after_step = {});
  // Makes `run` go on to max_time even if those inside have no way out.
  void ignore_standstill() { standstill_.reset(); }

  // The wall time of these three adds up to `step_seconds`. A GPU only queues a step, so wait for
  // it before reading results.
  void step();
  void wait();
  void reschedule(const PendingEvents& events);

  [[nodiscard]] Scenario& scenario() { return scenario_; }
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] bool is_at_standstill() const { return is_at_standstill_; }
  [[nodiscard]] double step_seconds() const { return step_seconds_; }

 private:
  void timed(const auto& work);

  Scenario scenario_;
  std::optional<Standstill> standstill_;
  bool is_at_standstill_ = false;
  double step_seconds_ = 0;
};

// As footfall::check_scene, on the calling thread's TBB arena.
CheckReport check_file(const std::filesystem::path& file, const SceneOptions& options);

// Throws InputError where the choice is CUDA and that cannot run here.
void require_available(Backend choice);

// Whether the choice comes to a GPU, for so many people who can step at once, and with so many
// threads for the CPU. Warns if `auto` leaves unused one that would pay. Throws as above.
bool takes_gpu(Backend choice, double people, int threads,
               const std::function<void(std::string_view)>& on_warning);

// Calls `start` with the back end chosen for so many people, and again with the CPU if `auto` finds
// the GPU too small. Returns why `auto` took the CPU, if it did.
std::optional<CpuFallback> start_on(
    Backend choice, std::int64_t people,
    const std::function<void(std::shared_ptr<kernels::Backend>)>& start);

// Throws InputError, since a scene too large for the GPU is a fault in the input.
[[noreturn]] void refuse_as_too_large(const std::filesystem::path& file,
                                      const kernels::MemoryShortage& shortage);

// Throws as `require_available` does.
std::shared_ptr<kernels::Backend> backend_for_paths(Backend choice);

}  // namespace footfall::engine
