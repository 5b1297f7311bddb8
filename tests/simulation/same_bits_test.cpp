// One seed gives one state hash. tests/cuda_check does the same for the CUDA sources.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "tests/support/trial.hpp"

namespace footfall::test {
namespace {

// Enough people for every stage to be split, with queues, counterflow, two sizes and thin walls.
std::string hash_of_busy_scene(std::uint64_t seed = 1, const Trial::Watch& watch = {}) {
  Sketch sketch(27, {395000, 5268000});
  std::vector<engine::Box> walls;
  walls.reserve(20);
  for (int wall = 0; wall < 20; ++wall)
    walls.push_back({{45, 3.0 * wall}, {45.05, 3.0 * wall + 2}});
  sketch.floor({{0, 0}, {90, 60}}, walls).exit({{89, 0}, {90, 60}}).exit({{0, 0}, {1, 60}});
  sketch.crowd({{5, 0}, {45, 60}}, "count = 8000\nexits = ['exit0']");
  sketch.crowd({{46, 0}, {60, 30}},
               "count = 400\nexits = ['exit1']\nradius = 0.3\npremovement = { uniform = [0, 4] }");
  return Trial(sketch.text(), {"simulation.max_time=12"}).run(seed, watch).state_hash;
}

TEST(SameBits, WhateverTheThreadCount) {
  std::vector<std::string> hashes;
  for (const int threads : {1, 2, 7}) {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
    hashes.push_back(tbb::task_arena(threads).execute([] { return hash_of_busy_scene(); }));
  }
  EXPECT_EQ(hashes[1], hashes[0]);
  EXPECT_EQ(hashes[2], hashes[0]);
}

void expect_one_hash_on_every_target(const std::function<std::string()>& hash) {
  const std::string expected = hash();
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash(), expected) << hwy::TargetName(target);
    testing::Test::RecordProperty(hwy::TargetName(target), expected);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SameBits, OnEveryHighwayTarget) {
  expect_one_hash_on_every_target([] { return hash_of_busy_scene(); });
}

// People on one spot, and far more neighbours than any list starts with room for.
TEST(SameBits, OnEveryHighwayTargetInAHeapOfPeopleUnderEachVectorModel) {
  Sketch sketch;
  sketch.floor({{0, 0}, {12, 8}}, {{{6, 0}, {6.05, 4}}}).exit({{11, 0}, {12, 8}});
  sketch.crowd({{0, 0}, {6, 8}}, "count = 100");
  std::string heap = "[[crowd]]\nname = 'heap'\npositions = [";
  for (int person = 0; person < 300; ++person) {
    const int spot = person / 2;
    heap += fmt::format("[{}, {}],", 5.5 + 0.003 * spot, 4.5 - 0.01 * (spot % 7));
  }
  for (const std::string model : {"headway", "orca"}) {
    const Trial trial(sketch.text() + heap + "]\n",
                      {"simulation.max_time=3", "simulation.model=" + model});
    expect_one_hash_on_every_target([&] { return trial.run().state_hash; });
  }
}

TEST(SameBits, WhetherOrNotAnyoneWatchesButNotForAnotherSeed) {
  const std::string expected = hash_of_busy_scene();
  EXPECT_EQ(hash_of_busy_scene(1, [](auto /*poses*/) {}), expected);
  EXPECT_NE(hash_of_busy_scene(2), expected);
}

}  // namespace
}  // namespace footfall::test
