#include "bench/whole_scene.hpp"

#include <fmt/format.h>

#include <chrono>

#include "engine/base/threads.hpp"
#include "engine/run/driver.hpp"
#include "kernels/backends.hpp"
#include "kernels/timed_backend.hpp"

namespace footfall::bench {
namespace {

std::string time_scene(const std::string& file, const SceneOptions& options) {
  const engine::Scene scene = engine::load_scene(file, options);
  const engine::Prepared prepared = engine::prepare(scene, options);
  const auto timed = std::make_shared<kernels::TimedBackend>(kernels::make_cpu_backend());
  engine::Scenario scenario(scene, prepared.model, prepared.people, prepared.events, timed);
  timed->take_times();

  const auto start = std::chrono::steady_clock::now();
  while (!scenario.finished()) scenario.step();
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  std::string stages;
  double rest = seconds.count();
  for (const kernels::StageTime& stage : timed->take_times()) {
    if (stage.runs > 0) stages += fmt::format(R"("{}": {}, )", stage.name, stage.seconds);
    rest -= stage.seconds;
  }
  const engine::Outcome outcome = scenario.outcome();
  return fmt::format(
      R"({{"person_steps": {}, "dt": {}, "seconds": {}, "state_hash": "{}", "stages": {{{}"host": {}}}}})"
      "\n",
      outcome.agent_steps, scene.settings.dt, seconds.count(), outcome.state_hash, stages, rest);
}

}  // namespace

std::string time_whole_scene(const std::string& file, const SceneOptions& options) {
  return engine::Threads(options.threads).run([&] { return time_scene(file, options); });
}

}  // namespace footfall::bench
