// Crowds that are many, or that events bring.

#include <gtest/gtest.h>

#include "engine/simulation/model.hpp"
#include "tests/support/building.hpp"
#include "tests/support/play.hpp"

namespace footfall::test {
namespace {

using engine::Scenario;

TEST(Newcomers, AFewKeepTheNavigationAndManyDoNot) {
  const auto keeps_navigation = [](int count) {
    Scenario scenario =
        start_scenario(Sketch()
                           .floor({{0, 0}, {20, 10}})
                           .exit({{19, 0}, {20, 10}})
                           .crowd({{0, 0}, {9, 9}}, "count = 100")
                           .text() +
                       event(1, fmt::format("crowd = {{ name = 'more', count = {} }}", count)));
    const auto before = scenario.model();
    play_to(scenario, 20);
    const bool is_kept = &scenario.model()->navigation == &before->navigation;
    EXPECT_EQ(count_arrived(play_out(scenario)), 100 + count);
    return is_kept;
  };
  EXPECT_TRUE(keeps_navigation(3));
  EXPECT_FALSE(keeps_navigation(60));
}

TEST(Crowds, MayEachHaveARadiusOfTheirOwn) {
  Sketch sketch;
  sketch.floor({{0, 0}, {20, 10}}).exit({{19, 0}, {20, 10}});
  for (int crowd = 0; crowd < 80; ++crowd) {
    sketch.crowd({{0, 0}, {15, 10}}, fmt::format("count = 1\nradius = {}", 0.18 + 0.0005 * crowd));
  }
  EXPECT_EQ(count_arrived(play(sketch.text())), 80);
}

}  // namespace
}  // namespace footfall::test
