#pragma once

#include <string>

#include "engine/run/driver.hpp"
#include "engine/scene/reading/read_scene.hpp"

namespace footfall::test {

// A scene with its events, at the start and on the CPU.
inline engine::Scenario start_scenario(const engine::Scene& scene) {
  const engine::Prepared prepared = engine::prepare(scene, {});
  return {scene, prepared.model, prepared.people, prepared.events, kernels::make_cpu_backend()};
}

inline engine::Scenario start_scenario(const std::string& text) {
  return start_scenario(engine::parse_scene(text, "trial.toml"));
}

inline void play_to(engine::Scenario& scenario, std::int64_t step) {
  while (!scenario.finished() && scenario.simulation().steps() < step) scenario.step();
}

inline engine::Outcome play_out(engine::Scenario scenario) {
  while (!scenario.finished()) scenario.step();
  return scenario.outcome();
}

}  // namespace footfall::test
