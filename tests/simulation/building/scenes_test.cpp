// The example buildings, cut down to fit a test.

#include <gmock/gmock.h>

#include "tests/support/building.hpp"
#include "tests/support/files.hpp"
#include "tests/support/surface_checker.hpp"

namespace footfall::engine {
namespace {

using namespace test;

Scenario start_example(const std::string& name, const std::vector<std::string>& overrides) {
  const Scene scene = read_scene(source_path("scenes/" + name), overrides);
  const Prepared prepared = prepare(scene, {});
  EXPECT_THAT(prepared.warnings, testing::IsEmpty());
  return {scene, prepared.model, prepared.people, prepared.events, kernels::make_cpu_backend()};
}

// The staff of the four storeys above the ground, with their wheelchairs.
std::vector<std::string> lower_tower(int each) {
  std::vector<std::string> overrides{"room.*.count=0", "room.*.premovement=0", "crowd.*.count=0"};
  for (int storey = 1; storey <= 4; ++storey) {
    overrides.push_back(fmt::format(R"(room."level {}.office".count={})", storey, each));
    overrides.push_back(fmt::format(R"(crowd."level {}.wheelchair".count=1)", storey));
  }
  return overrides;
}

TEST(ExampleBuildings, TheTowerEmptiesWithEveryStepOnItsSurfaces) {
  EXPECT_EQ(count_arrived(play_checked(start_example("tower.toml", lower_tower(60)))), 244);
}

TEST(ExampleBuildings, AJammedStairBacksUpOntoTheFloorsAbove) {
  const auto left_on_floors = [](const std::string& max_flow) {
    std::vector<std::string> overrides = lower_tower(90);
    for (const char* side : {"west", "east"})
      overrides.push_back(fmt::format("door.{} core.max_flow={}", side, max_flow));
    Scenario scenario = start_example("tower.toml", overrides);
    play_to(scenario, 2000);
    const std::vector<Pose> poses = scenario.simulation().poses();
    const Scene& scene = *scenario.scene();
    return std::ranges::count_if(poses, [&](const Pose& it) {
      return it.floor >= 1 && it.floor <= 4 && !scene.floors[it.floor].flight;
    });
  };
  EXPECT_LT(left_on_floors("9"), 5);
  EXPECT_GT(left_on_floors("0.01"), 40);
}

TEST(ExampleBuildings, TheStationEmptiesWithEveryStepOnItsSurfaces) {
  const Outcome outcome = play_checked(start_example(
      "station.toml", {"source.alighting.schedule=[[0, 200]]", "source.boarding.end=60"}));
  EXPECT_EQ(count_arrived(outcome), 200 + 3 + 48);
}

}  // namespace
}  // namespace footfall::engine
