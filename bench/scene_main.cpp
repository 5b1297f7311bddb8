// Steps a scene to its end on the CPU, and prints as JSON where the time went.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <span>
#include <string>

#include "engine/api/prepare.hpp"
#include "engine/api/threads.hpp"
#include "kernels/backends.hpp"
#include "kernels/timed_backend.hpp"

namespace footfall::bench {
namespace {

void time_scene(const std::string& file, const SceneOptions& options) {
  const engine::Scene scene = engine::load_scene(file, options);
  const engine::Prepared prepared = engine::prepare(scene, options);
  const auto timed = std::make_shared<kernels::TimedBackend>(kernels::make_cpu_backend());
  engine::Scenario scenario(scene, prepared.model, prepared.people, prepared.cues, timed);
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
  fmt::print(
      R"({{"person_steps": {}, "dt": {}, "seconds": {}, "state_hash": "{}", "stages": {{{}"host": {}}}}})"
      "\n",
      outcome.agent_steps, scene.settings.dt, seconds.count(), outcome.state_hash, stages, rest);
}

int time_scene_as_asked(std::span<char*> words) try {
  if (words.size() < 2) {
    fmt::print(stderr, "Usage: footfall-scene-bench SCENE THREADS [KEY=VALUE]...\n");
    return 2;
  }
  SceneOptions options;
  options.overrides.assign(words.begin() + 2, words.end());
  engine::Threads(std::stoi(words[1])).run([&] { time_scene(words[0], options); });
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 1;
}

}  // namespace
}  // namespace footfall::bench

int main(int argc, char** argv) {
  return footfall::bench::time_scene_as_asked({argv + 1, argv + argc});
}
