// A run that goes from checkpoint to checkpoint, and from back end to back end, gives the bits of
// one that was left alone.

#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/base/section_file.hpp"
#include "engine/run/driver.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "tests/cuda_check/runtime/device.hpp"
#include "tests/support/files.hpp"

namespace footfall::cuda_check {
namespace {

struct Resumable {
  std::string name;
  std::string file;
  std::vector<std::string> overrides;
};

std::vector<Resumable> resumables() {
  std::vector<Resumable> all;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::source_path("tests/cuda_check/scenes"))) {
    if (entry.path().extension() != ".toml") continue;
    std::string name = entry.path().stem();
    std::ranges::replace(name, '-', '_');
    all.push_back({name, entry.path().filename(), {}});
  }
  all.push_back({"orca", "events.toml", {"simulation.model=orca"}});
  all.push_back({"social_force", "storeys.toml", {"simulation.model=social-force"}});
  all.push_back({"continuum", "events.toml", {"simulation.model=continuum"}});
  all.push_back({"direction_map", "counterflow.toml", {"model.direction_weight=1"}});
  all.push_back({"behaviours",
                 "events.toml",
                 {"crowd.early.behaviours={ cohesion = 0.5, seek = { weight = 2, point = \"POINT "
                  "(9 3)\" } }"}});
  return all;
}

auto all_results_of(const engine::Scenario& scenario) {
  const engine::Outcome outcome = scenario.outcome();
  std::vector<std::tuple<engine::Status, std::optional<double>, double, double>> people;
  people.reserve(outcome.people.size());
  for (const engine::PersonOutcome& it : outcome.people) {
    people.emplace_back(it.status, it.start_time, it.exposure_time, it.approximated_time);
  }
  std::vector<std::tuple<int, std::uint32_t, double, int>> crossings;
  crossings.reserve(outcome.crossings.size());
  for (const engine::Crossing& it : outcome.crossings) {
    crossings.emplace_back(it.measure, it.person, it.time, it.direction);
  }
  return std::tuple(outcome.state_hash, outcome.steps, outcome.agent_steps, outcome.refined_tiles,
                    outcome.door_passes, people, crossings);
}

class Resuming : public testing::TestWithParam<Resumable> {};

INSTANTIATE_TEST_SUITE_P(Scenes, Resuming, testing::ValuesIn(resumables()),
                         [](const auto& it) { return it.param.name; });

TEST_P(Resuming, GivesTheSameBitsOnEitherBackEnd) {
  constexpr int kLastStep = 320;
  const engine::Scene scene = engine::read_scene(
      test::source_path("tests/cuda_check/scenes/" + GetParam().file), GetParam().overrides);
  const engine::Prepared prepared = engine::prepare(scene, {});
  const test::TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "checkpoint";
  reset_device();

  engine::Scenario alone(scene, prepared.model, prepared.people, prepared.events,
                         kernels::make_cpu_backend());
  auto resumed = std::make_unique<engine::Scenario>(alone);
  // A pair of legs takes 29 steps, so the checkpoints fall on every step between two readbacks.
  for (bool is_on_cuda = true; alone.simulation().steps() < kLastStep; is_on_cuda = !is_on_cuda) {
    engine::SectionWriter writer(file);
    resumed->save(engine::Archive(writer));
    writer.close();
    engine::SectionReader reader(file);
    resumed.reset();
    resumed = std::make_unique<engine::Scenario>(
        scene, prepared.model, prepared.people, prepared.events,
        is_on_cuda ? kernels::make_cuda_backend() : kernels::make_cpu_backend(),
        engine::Archive(reader));
    ASSERT_EQ(all_results_of(*resumed), all_results_of(alone)) << alone.simulation().steps();

    for (int left = is_on_cuda ? 3 : 26; left > 0 && !alone.finished(); --left) {
      alone.step();
      resumed->step();
    }
    ASSERT_EQ(all_results_of(*resumed), all_results_of(alone)) << alone.simulation().steps();
    ASSERT_EQ(resumed->finished(), alone.finished());
    if (alone.finished()) break;
  }
  EXPECT_THAT(faults(), testing::IsEmpty());
}

}  // namespace
}  // namespace footfall::cuda_check
