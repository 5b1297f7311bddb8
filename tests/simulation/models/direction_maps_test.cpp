#include <gtest/gtest.h>

#include <array>

#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

// Two opposed streams, and a block with a way on either side. The south one is the shorter. Neither
// has room for two lanes, which would serve the streams as well as parting does.
std::string streams_round_a_block() {
  Sketch sketch;
  sketch.floor({{0, 0}, {24, 9}}, {{{8, 1}, {16, 8}}})
      .exit({{23, 0}, {24, 9}})
      .exit({{0, 0}, {1, 9}});
  const auto stream = [&](const char* name, double x, const char* exit) {
    sketch.add(entry("source", name,
                     fmt::format("area = {}\nrate = 0.6\ncount = 60\nexits = ['{}']",
                                 box({{x, 2.5}, {x + 1, 4}}), exit)));
  };
  stream("eastbound", 2, "exit0");
  stream("westbound", 21, "exit1");
  sketch.add(entry("measure", "south", "line = " + line({12, 0}, {12, 2})));
  return sketch.add(entry("measure", "north", "line = " + line({12, 7}, {12, 9}))).text();
}

// Of those who pass the block after the first 40 s, the share who go with most of the others there.
double share_with_the_flow(const std::string& text) {
  const engine::Outcome outcome = play(text);
  EXPECT_EQ(count_arrived(outcome), 120);
  std::array<std::array<int, 2>, 2> counts{};
  for (const engine::Crossing& it : outcome.crossings) {
    if (it.time > 40) ++counts[it.measure][it.direction > 0 ? 1 : 0];
  }
  return 1.0 * (std::ranges::max(counts[0]) + std::ranges::max(counts[1])) /
         (counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1]);
}

TEST(DirectionMaps, PartOpposedStreamsOntoSeparateWays) {
  const std::string text = streams_round_a_block();
  // With no map the share is 0.59 to 0.71 over seeds, as the streams part a little by chance.
  EXPECT_LT(share_with_the_flow(text), 0.75);
  for (const char* settings : {"seed = 1", "seed = 2\nrouting = 'shortest'",
                               "seed = 3\nmodel = 'orca'", "seed = 4\nmodel = 'continuum'"}) {
    EXPECT_GT(share_with_the_flow(fmt::format("{}[simulation]\n{}\n[model]\ndirection_weight = 2\n",
                                              text, settings)),
              0.9)
        << settings;
  }
}

TEST(DirectionMaps, CanBeTurnedOnDuringARun) {
  EXPECT_GT(share_with_the_flow(streams_round_a_block() +
                                event(5, "set = { 'model.direction_weight' = 2 }")),
            0.9);
}

TEST(DirectionMaps, DoNotDelayACrowdThatAllGoesOneWay) {
  Sketch sketch(20);
  sketch.floor({{0, 0}, {20, 4}}).exit({{19, 0}, {20, 4}}).crowd({{0, 0}, {8, 4}}, "count = 40");
  EXPECT_NEAR(last_arrival(play(sketch.text() + "[model]\ndirection_weight = 2")) /
                  last_arrival(play(sketch.text())),
              1, 0.05);
}

}  // namespace
}  // namespace footfall::test
