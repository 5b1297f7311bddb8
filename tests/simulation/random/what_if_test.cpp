// Random buildings answer what-if questions as an engineer would expect.

#include <gmock/gmock.h>

#include <random>

#include "tests/support/building.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

// Upstairs a room leads through a corridor and a door to a lobby, and from there a straight or a
// dog-leg stair leads down to a hall with the exit. Beside the corridor's mouth a one-way door
// leads into a yard, and beside the stair an escalator to a cellar, and neither has a way out.
struct Storeys {
  double degrees;
  double room;
  double approach;
  double corridor_length;
  double door;
  double stair;
  double rise;
  double exit;
  bool is_dog_leg;
  int people;
  int premovement;
  bool is_measured;

  [[nodiscard]] std::string text() const {
    const Sketch frame(degrees);
    const auto ground = [&](const std::vector<engine::Box>& boxes) {
      std::string wkt;
      for (const engine::Box& part : boxes)
        wkt += frame.box(part).substr(1, frame.box(part).size() - 2);
      return "walkable = \"" + wkt + "\"\n";
    };
    const auto flight = [&](const char* list, const char* name, const char* upper,
                            const char* lower, engine::Point head, double foot_x, double width) {
      return entry(
          list, name,
          fmt::format(
              "upper = {{ floor = '{}', edge = {} }}\nlower = {{ floor = '{}', edge = {} }}", upper,
              line(head, {head.x, head.y + width}, frame), lower,
              line({foot_x, head.y}, {foot_x, head.y + width}, frame)));
    };
    const double wall = corridor_length;
    const double head = wall + 4;
    const double foot = head + 3;
    const engine::Box start{{-room, -room / 2}, {0, room / 2}};
    const double yard = approach / 2 + 0.4;
    std::string text = fmt::format("format = 1\n[simulation]\nprofile = '{}'\n",
                                   is_measured ? "measured" : "design");
    text += entry("floor", "top",
                  fmt::format("elevation = {}\n", 2 * rise) +
                      ground({start,
                              {{-1, -approach / 2}, {wall, approach / 2}},
                              {{wall - 1, -door / 2}, {wall + 1, door / 2}},
                              {{wall + 0.2, -3}, {head, 4}},
                              {{-1, yard}, {2, yard + 1}}}));
    const engine::Box hall = is_dog_leg ? engine::Box{{head - 9, -3}, {head, 9}}
                                        : engine::Box{{foot + 3, -3}, {foot + 12, 9}};
    text += entry("floor", "hall", ground({hall}));
    text +=
        entry("floor", "cellar", "elevation = -1\n" + ground({{{head + 9, -9}, {head + 14, 0}}}));
    if (is_dog_leg) {
      text += entry("floor", "landing",
                    fmt::format("elevation = {}\n", rise) +
                        ground({{{foot, 0}, {foot + stair, 2 * stair + 0.2}}}));
      text += flight("stair", "first", "top", "landing", {head, 0}, foot, stair);
      text += flight("stair", "second", "landing", "hall", {foot, stair + 0.2}, head, stair);
    } else {
      text += flight("stair", "first", "top", "hall", {head, 0}, foot + 3, stair);
    }
    text += flight("escalator", "down", "top", "cellar", {head, -1.3}, head + 9, 1) +
            "direction = 'down'\n";
    text += entry("door", "yard",
                  "floor = 'top'\none_way = 'left-to-right'\nline = " +
                      line({0.1, yard}, {0.1, yard + 1}, frame));
    text += entry(
        "exit", "out",
        "floor = 'hall'\narea = " + frame.box({{hall.low.x + 3, 8.5}, {hall.low.x + 3 + exit, 9}}));
    text += entry("measure", "down",
                  "floor = 'down'\nline = " + line({head + 0.1, -2}, {head + 0.1, 0}, frame));
    return text +
           entry("crowd", "people",
                 fmt::format("floor = 'top'\narea = {}\ncount = {}\npremovement.uniform = [0, {}]",
                             frame.box(start), people, premovement));
  }
};

Storeys random_storeys(int seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  Storeys it{between(0, 360),
             between(9, 14),
             between(1.4, 3),
             between(3, 10),
             0,
             between(1, 2.4),
             between(1.5, 2.1),
             between(0.8, 2.5),
             random() % 2 == 0,
             static_cast<int>(between(100, 180)),
             static_cast<int>(between(1, 30)),
             random() % 3 == 0};
  it.door = between(0.7, it.approach - 0.3);
  return it;
}

double mean_time(const Storeys& storeys, int seeds) {
  const Trial trial(storeys.text());
  double sum = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const engine::Outcome outcome = trial.run(seed);
    EXPECT_EQ(count_arrived(outcome), storeys.people);
    EXPECT_THAT(outcome.crossings, testing::IsEmpty()) << "down the escalator";
    EXPECT_EQ(outcome.door_passes[0], 0) << "into the yard";
    // The last person's own speed would swamp the comparison.
    std::vector<engine::PersonOutcome> people = outcome.people;
    std::ranges::sort(people, {}, &engine::PersonOutcome::exit_time);
    sum += people[people.size() * 19 / 20].exit_time;
  }
  return sum / seeds;
}

class WhatIf : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, WhatIf, testing::Range(1, is_thorough() ? 201 : 7),
                         testing::PrintToStringParamName());

TEST_P(WhatIf, WiderIsNeverSlowerAndNobodyTakesAWayThatIsNotTheirs) {
  const Storeys built = random_storeys(GetParam());
  const double time = mean_time(built, 4);
  // Single runs differ by up to a tenth, so a change that goes the wrong way is run on more seeds.
  const auto time_with = [&](double Storeys::*size, double value) {
    Storeys changed = built;
    changed.*size = value;
    const double ratio = mean_time(changed, 4) / time;
    const bool is_in_doubt = value > built.*size ? ratio > 1.03 : ratio < 0.97;
    return is_in_doubt ? mean_time(changed, 24) / mean_time(built, 24) : ratio;
  };
  EXPECT_LT(time_with(&Storeys::door, built.door + 0.25), 1.05) << "a wider door";
  EXPECT_LT(time_with(&Storeys::stair, built.stair * 1.3), 1.05) << "a wider stair than in\n"
                                                                 << built.text();
  EXPECT_LT(time_with(&Storeys::exit, built.exit * 1.3), 1.05) << "a wider exit";
  EXPECT_GT(time_with(&Storeys::approach, 0.5 * (built.approach + built.door)), 0.95)
      << "a narrower approach";
}

}  // namespace
}  // namespace footfall::test
