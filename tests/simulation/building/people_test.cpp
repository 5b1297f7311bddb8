#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "tests/support/building.hpp"

namespace footfall::engine {
namespace {

using namespace test;

std::string field(const std::string& keys) {
  return Sketch()
      .floor({{0, 0}, {100, 100}})
      .exit({{0, 0}, {1, 100}})
      .crowd({{50, 0}, {100, 100}}, keys)
      .text();
}

double mean_of(const std::vector<Person>& people, float Person::*quantity) {
  double sum = 0;
  for (const Person& person : people) sum += person.*quantity;
  return sum / static_cast<double>(people.size());
}

// IMO's test 7.
TEST(Presets, OneImoGroupHasItsRanges) {
  const std::vector<Person> people =
      Trial(field("count = 4000\npopulation = \"imo-men-30-to-50\"")).populate();
  EXPECT_NEAR(mean_of(people, &Person::speed), 1.295, 0.01);
  for (const Person& person : people) {
    const double rank = (person.speed - 0.97) / (1.62 - 0.97);
    ASSERT_TRUE(rank >= 0 && rank <= 1);
    ASSERT_NEAR(person.speed_down, 0.64 + rank * (1.07 - 0.64), 1e-5);
    ASSERT_NEAR(person.speed_up, 0.47 + rank * (0.79 - 0.47), 1e-5);
  }
}

// The means of the tables, weighted by hand.
TEST(Presets, MixturesHaveTheirShares) {
  const std::vector<Person> imo =
      Trial(field("count = 4000\npopulation = \"imo-passengers\"")).populate();
  EXPECT_NEAR(mean_of(imo, &Person::speed), 0.9108, 0.01);
  const std::vector<Person> rimea = Trial(field("count = 4000\npopulation = \"RiMEA\"")).populate();
  EXPECT_NEAR(mean_of(rimea, &Person::speed), 1.31, 0.02);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(rimea, 0.76F, &Person::speed_down)) / 4000,
              0.145, 0.003);
}

TEST(Presets, ACrowdsOwnKeysOverrideThem) {
  for (const Person& person :
       Trial(field("count = 9\npopulation = \"wheelchair\"\nspeed = 1.1")).populate()) {
    EXPECT_EQ(person.speed, 1.1F);
    EXPECT_EQ(person.radius, 0.38F);
  }
}

TEST(Presets, ResponseTimesAreImosTruncatedCurves) {
  for (const auto& [name, least, median] :
       {std::tuple("imo-day", 0, 30.9), std::tuple("imo-night", 400, 450.9)}) {
    std::vector<Person> people =
        Trial(field(fmt::format("count = 4000\npremovement = \"{}\"", name))).populate();
    std::ranges::sort(people, {}, &Person::premovement);
    EXPECT_GE(people.front().premovement, least);
    EXPECT_LE(people.back().premovement, least + 300);
    EXPECT_NEAR(people[2000].premovement, median, 2.5);
  }
}

// ISO 20414's test 14, with the slow member well behind and late to start.
TEST(Groups, ArriveTogetherThoughTheirSpeedsDiffer) {
  const std::string text =
      Sketch()
          .floor({{0, 0}, {15, 20}})
          .exit({{7, 0}, {8, 0.5}})
          .crowd({{0, 14}, {15, 16}}, "count = 4\nspeed = 1.25\ngroup = \"family\"")
          .crowd({{0, 19}, {15, 20}},
                 "count = 1\nspeed = 0.5\npremovement = 30\ngroup = \"family\"")
          .text();
  const Outcome outcome = play(text);
  EXPECT_LT(last_arrival(outcome) -
                std::ranges::min(outcome.people, {}, &PersonOutcome::exit_time).exit_time,
            10);
}

TEST(Groups, WaitForEachOtherInACorridorOnlyIfThatHoldsNobodyUp) {
  const auto hall_and_corridor = [] {
    Sketch sketch;
    sketch.floor({{-12, -6}, {60, 8}}, {{{0, -7}, {61, 0}}, {{0, 2}, {61, 9}}})
        .exit({{59.5, 0}, {60, 2}});
    return sketch;
  };
  const auto time_with = [&](const std::string& keys) {
    return last_arrival(play(hall_and_corridor()
                                 .crowd({{-12, -6}, {0, 8}}, "count = 200\nspeed = 1.3\n" + keys)
                                 .text()));
  };
  EXPECT_LT(time_with("group_size = 4"), 1.08 * time_with(""));
  const std::string member = "count = 1\nspeed = 1.3\ngroup = 'pair'";
  const Outcome pair = play(
      hall_and_corridor().crowd({{1, 0}, {2, 2}}, member).crowd({{15, 0}, {16, 2}}, member).text());
  EXPECT_NEAR(pair.people[0].exit_time, pair.people[1].exit_time, 3);
}

TEST(Groups, StartTogetherAndStayTogetherThroughADoor) {
  const auto spread = [](bool are_grouped) {
    const std::string text =
        Sketch()
            .floor({{0, 0}, {60, 20}}, {{{30, 0}, {30.2, 9}}, {{30, 11}, {30.2, 20}}})
            .exit({{0, 0}, {1, 20}})
            .crowd({{40, 0}, {60, 20}},
                   std::string("count = 240\npremovement = { uniform = [0, 20] }\n") +
                       (are_grouped ? "group_size = 4" : ""))
            .text();
    const Outcome outcome = play(text);
    EXPECT_EQ(count_arrived(outcome), 240);
    double sum = 0;
    for (std::size_t first = 0; first < 240; first += 4) {
      const auto [early, late] = std::ranges::minmax(std::span(outcome.people).subspan(first, 4),
                                                     {}, &PersonOutcome::exit_time);
      sum += late.exit_time - early.exit_time;
    }
    return sum / 60;
  };
  EXPECT_LT(spread(true), 4);
  EXPECT_GT(spread(false), 30);
}

}  // namespace
}  // namespace footfall::engine
