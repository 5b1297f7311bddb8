#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run/doctor/gpu_check.hpp"
#include "engine/simulation/readiness.hpp"
#include "engine/simulation/scenario.hpp"
#include "footfall/run.hpp"
#include "kernels/backends.hpp"

// The steps that checking and running share, so that a scene which passes one passes the other.
namespace footfall::engine {

Scene load_scene(const std::filesystem::path& file, const SceneOptions& options);
// From the file's decoded text, for a caller that keeps that.
Scene load_scene(std::string_view text, const std::filesystem::path& file,
                 const SceneOptions& options);

// With those of its events. Nothing where there are no events, which spares a copy.
std::optional<Scene> with_exits_and_crowds(const Scene& scene);

struct Prepared {
  std::shared_ptr<const Model> model;
  std::vector<Person> people;
  Cues cues;
  std::vector<std::string> warnings;
  Readiness readiness;  // its warnings are among those

  // With those whom events bring.
  [[nodiscard]] std::int64_t headcount() const;
  // Of all those. It gives up `people`, so a scenario must have them by then.
  [[nodiscard]] std::vector<Member> take_members();
};

void enrol_newcomers(const Cues& cues, std::vector<Member>& members);

// Compiles the scene, unless its model is given, places its people and judges its readiness,
// passing on each stage's warnings as it ends.
Prepared prepare(const Scene& scene, const SceneOptions& options,
                 std::shared_ptr<const Model> model = nullptr);

// For a further seed of a scene that has been prepared before, and so without its readiness.
Prepared prepare_again(const Scene& scene, std::shared_ptr<const Model> model);

// As footfall::check_scene, on the calling thread's TBB arena.
CheckReport check_file(const std::filesystem::path& file, const SceneOptions& options);

// Throws InputError where the choice is CUDA and that cannot run here.
void require_available(Backend choice);

// Calls `start` with the chosen back end, and again with the CPU if `auto` finds the GPU too small.
// Returns why `auto` took the CPU, if it did.
std::optional<CpuFallback> start_on(
    Backend choice, const std::function<void(std::shared_ptr<kernels::Backend>)>& start);

// Throws as `require_available` does.
std::shared_ptr<kernels::Backend> backend_for_paths(Backend choice);

}  // namespace footfall::engine
