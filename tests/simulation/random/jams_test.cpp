// Jams that random scenes have found, and that once lasted for ever.

#include <gtest/gtest.h>

#include "tests/simulation/random/judge.hpp"
#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

void expect_no_fault_in(std::initializer_list<int> seeds) {
  for (const int seed : seeds) EXPECT_EQ(judge(random_scene(seed)).fault.value_or(""), "") << seed;
}

TEST(Jams, AnArchAtAGapBarelyWiderThanABodyGivesWay) { expect_no_fault_in({585, 602, 669, 780}); }

TEST(Jams, PeopleWhoMeetInADoorwayGetPast) { expect_no_fault_in({2730, 3231, 3553}); }

TEST(Jams, WalkersGetPastThoseWhoHaveNoRoute) { expect_no_fault_in({2846, 3459}); }

TEST(Jams, SomeoneTurnsRoundTheEndOfAFullFlight) { expect_no_fault_in({120, 259, 472}); }

// The obstacle closes in on the stair's edge, so the gap is narrowest further along, and yet it is
// the stair's corner that leaves no room.
TEST(Jams, NoRouteLeadsThroughAGapBesideAFlightThatIsTooNarrow) {
  const auto scene_with = [](double gap) {
    return entry("floor", "low",
                 fmt::format("walkable = {}\nobstacles = [\"POLYGON (({} -1, 1.9 -1, 1.9 0.4, {} "
                             "0.4, {} -1))\"]",
                             box({{0, -4}, {9, 5}}), 4.4 - gap - 0.2, 4.4 - gap + 0.08,
                             4.4 - gap - 0.2)) +
           entry("floor", "high", "elevation = 2\nwalkable = " + box({{7, -4}, {12, 5}})) +
           entry("stair", "stair",
                 fmt::format("lower = {{ floor = 'low', edge = {} }}\n"
                             "upper = {{ floor = 'high', edge = {} }}",
                             line({4.4, 0}, {4.4, 1.5}), line({7, 0}, {7, 1.5}))) +
           entry("exit", "out", "floor = 'high'\narea = " + box({{11, -4}, {12, 5}})) +
           entry("crowd", "one", "positions = [[4.6, -1.5]]") + "[simulation]\nmax_time = 60";
  };
  for (const double gap : {0.3, 0.34, 0.38}) {
    EXPECT_EQ(count_arrived(play(scene_with(gap))), 1) << gap;
  }
  expect_no_fault_in({2290, 2388});
}

}  // namespace
}  // namespace footfall::test
