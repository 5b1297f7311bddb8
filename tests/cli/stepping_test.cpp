#include <gmock/gmock.h>

#include "footfall/scene.hpp"
#include "footfall/simulation.hpp"
#include "tests/cli/program.hpp"

// The Python package's tests cover the rest of this interface.
namespace footfall::test {
namespace {

using Stepping = ProgramTest;

TEST_F(Stepping, GivesTheResultsOfARunWithTheSameEvent) {
  SimulationOptions options;
  options.out = out;
  footfall::Simulation simulation(scene, options);
  EXPECT_EQ(simulation.step_until(2.5), 25);
  simulation.change(R"(set = { "model.time_gap" = 0.7 })");
  while (!simulation.finished()) simulation.step(7);

  RunOptions whole;
  whole.out = folder.path() / "whole";
  whole.scene.text =
      read_scene_text(scene) + "[[event]]\nat = 2.5\nset = { \"model.time_gap\" = 0.7 }";
  EXPECT_EQ(simulation.report().state_hash, run_scene("no such file", whole).state_hash);
  EXPECT_EQ(read_file(out / "people.csv"), read_file(whole.out / "people.csv"));
  EXPECT_EQ(simulation.parameters().at("time_gap"), 0.7);
}

TEST_F(Stepping, RefusesAChangeThatIsNotOneEventNow) {
  footfall::Simulation simulation(scene);
  for (const char* keys : {"", "close = ", "at = 9\nclose = 'west'", "every = 1\nclose = 'west'",
                           "[set]\n'model.time_gap' = 1", "close = 'west'\n[[event]]\nat = 1"}) {
    EXPECT_THROW(simulation.change(keys), InputError) << keys;
  }
  EXPECT_THROW(simulation.step(-1), InputError);
  EXPECT_THROW(static_cast<void>(simulation.walkable_area(1)), InputError);

  simulation.step(INT64_MAX);
  RunOptions plain;
  plain.out = out;
  EXPECT_EQ(simulation.report().state_hash, run_scene(scene, plain).state_hash);
}

TEST_F(Stepping, LeavesNothingBehindIfTheRunNeverEnds) {
  SimulationOptions options;
  options.out = out;
  options.trajectories = true;
  EXPECT_EQ(footfall::Simulation(scene, options).step(3), 3);
  EXPECT_FALSE(std::filesystem::exists(out));
}

}  // namespace
}  // namespace footfall::test
