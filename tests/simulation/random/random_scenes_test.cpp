// In any scene, nobody is lost, goes through a wall, or is stuck while a way is open.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/simulation/random/judge.hpp"
#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

// FOOTFALL_SEEDS is one seed, or the first and the last, as in 1-1000.
std::vector<int> seeds_to_try() {
  int first = 1;
  int last = 24;
  if (const char* given = std::getenv("FOOTFALL_SEEDS")) {
    const int numbers = std::sscanf(given, "%d-%d", &first, &last);
    if (numbers < 1) return {};  // which GoogleTest reports as a failure
    if (numbers == 1) last = first;
  }
  std::vector<int> seeds;
  // Someone sways at a wall, behind people who stand.
  if (std::getenv("FOOTFALL_SEEDS") == nullptr) seeds.push_back(95);
  for (int seed = first; seed <= last; ++seed) seeds.push_back(seed);
  return seeds;
}

class RandomScenes : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, RandomScenes, testing::ValuesIn(seeds_to_try()),
                         testing::PrintToStringParamName());

TEST_P(RandomScenes, AreLeftByAllWhoCan) {
  const RandomScene scene = random_scene(GetParam());
  // Written first, so that a crash or a hang leaves it too.
  const auto file = std::filesystem::absolute(fmt::format("random-scene-{}.toml", GetParam()));
  std::ofstream(file) << scene.text;
  const Judgement judgement = judge(scene);
  ASSERT_FALSE(judgement.fault) << *judgement.fault << "\nThe scene is in " << file.string();
  if (std::getenv("FOOTFALL_KEEP_SCENES") == nullptr) remove(file);
  RecordProperty("arrived", judgement.arrived);
  RecordProperty("cut_off", judgement.cut_off);
  RecordProperty("steps_checked", judgement.steps_checked);
}

// The engine is given a scene that differs from the drawing, and the judge must notice.
class TheJudge : public testing::Test {
 protected:
  static Shape shape_of(const engine::Box& area) {
    return Shape::polygon(
        strip_beside({area.low, {area.high.x, area.low.y}}, 0, area.high.y - area.low.y));
  }

  [[nodiscard]] std::string fault_with(const std::string& more_text) const {
    const std::string text = Sketch()
                                 .floor({{0, 0}, {8, 2}})
                                 .exit({{7, 0}, {8, 2}})
                                 .crowd({{0, 0}, {2, 2}}, "count = 3")
                                 .add(entry("door", "door", "line = " + line({4, 0}, {4, 2})))
                                 .add(more_text + "\n[simulation]\nmax_time = 30")
                                 .text();
    return judge({text, {"ground"}, {{0, drawn}}, {{}}}).fault.value_or("");
  }

  Premises drawn{.floors = {shape_of({{0, 0}, {8, 2}})},
                 .doors = {{{"door"}, 0, {{4, 0}, {4, 2}}, false}},
                 .exits = {{{"exit0"}, 0, shape_of({{7, 0}, {8, 2}})}},
                 .flights = {},
                 .lifts = {},
                 .lawns = {}};
};

TEST_F(TheJudge, NoticesAStepThroughAThinWallOrADoor) {
  EXPECT_EQ(fault_with(""), "");
  drawn.doors[0].is_one_way = true;
  EXPECT_EQ(fault_with(""), "");
  drawn.doors[0].line = {{4, 2}, {4, 0}};
  EXPECT_THAT(fault_with(""), testing::HasSubstr("has gone back through a one-way door"));
  drawn.doors[0].is_open = false;
  EXPECT_THAT(fault_with(""), testing::HasSubstr("has crossed a wall or a shut door"));
  drawn.floors[0] = drawn.floors[0].minus(shape_of({{3, -1}, {3.01, 3}}));
  drawn.doors.clear();
  EXPECT_THAT(fault_with(""), testing::HasSubstr("has crossed a wall or a shut door"));
}

TEST_F(TheJudge, NoticesThoseWhoVanish) {
  EXPECT_THAT(fault_with(entry("exit", "hole", "area = " + box({{5, 0}, {6, 2}}))),
              testing::HasSubstr("has left, but not by an open exit"));
}

TEST_F(TheJudge, TellsThoseWhoAreStuckFromThoseWhoAreCutOff) {
  EXPECT_THAT(fault_with("open = false\nqueue_when_shut = true"),
              testing::HasSubstr("has a route but is stuck"));
  EXPECT_THAT(fault_with("open = false"), testing::HasSubstr("though a way is open"));
  drawn.doors[0].is_open = false;
  EXPECT_EQ(fault_with("open = false"), "");
}

}  // namespace
}  // namespace footfall::test
