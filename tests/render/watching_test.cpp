// Looking at a run or a replay in the window.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "render/overlays/overlay.hpp"
#include "tests/render/window.hpp"

namespace footfall::test {
namespace {

using Watching = WindowTest;

TEST_F(Watching, ZoomsToThePointerPansAndFits) {
  start_paused();
  const std::string fitted = value("camera");
  const Point held = pixel_of(10, 6);
  const double metre = pixel_of(11, 6).x - held.x;
  desktop.xdotool(fmt::format("mousemove {:.0f} {:.0f} click 4", held.x, held.y));
  wait_until("a zoom", [&] { return value("camera") != fitted; });
  EXPECT_LT(length(pixel_of(10, 6) - held), 1);
  EXPECT_GT(pixel_of(11, 6).x - pixel_of(10, 6).x, 1.1 * metre);

  drag(held, held + Point{60, 30});
  wait_until("a pan", [&] { return length(pixel_of(10, 6) - held - Point{60, 30}) < 1; });
  press("f");
  wait_for("camera", fitted);
  wait_for("idle", "true");
}

TEST_F(Watching, LookingInsideARunDoesNotChangeIt) {
  start_paused();
  click(pixel_of(26, 4));
  wait_for_control("deselect");
  EXPECT_GT(std::stoi(value("person")), 30);  // one of the late crowd

  for (const render::Overlay& overlay : render::all_overlays()) {
    if (is_of_air(overlay)) continue;  // the corridor has no smoke
    click(std::string(overlay.name));
    wait_until("the overlay",
               [&] { return value("overlays").find(overlay.name) != std::string::npos; });
    step();
  }
  click("Target exit");
  const std::string hash = run_to_the_end();
  EXPECT_THAT(summary_of("corridor.toml"), testing::HasSubstr('"' + hash + '"'));
  click("speed", 0.01);  // or the second run may end before it is seen
  click("reset");
  wait_for("finished", "false");
}

TEST_F(Watching, KeepsPeopleExactOnlyInViewIfAsked) {
  start_paused();
  click("focus");
  const Point end = pixel_of(0, 4);
  desktop.xdotool(
      fmt::format("mousemove {:.0f} {:.0f} click --repeat 12 --delay 5 4", end.x, end.y));
  wait_for("focus", "some");
  press("f");
  wait_for("focus", "all");
}

TEST_F(Watching, ReplaysARunWithATimeSlider) {
  ASSERT_EQ(footfall({"run", "corridor.toml", "--out", "out", "--trajectories"}).status, 0);
  start({"out"});
  click("time", 0.5);
  wait_for("paused", "true");
  wait_for("arrived", "30");
  EXPECT_NEAR(std::stod(value("time")), 110, 10);
  click(pixel_of(26, 4));
  wait_for_control("deselect");

  drag(control("time", 0.5), control("time", 0) - Point{20, 0});
  wait_for("time", "0.00");
  EXPECT_EQ(value("arrived"), "0");
  step();
  run_to_the_end();
  EXPECT_GE(std::stoi(value("arrived")), 77);
}

TEST_F(Watching, ShowsOneFloorAtATime) {
  start({source_path("tests/cuda_check/scenes/two-floors.toml").string()});
  wait_for("floor", "0");
  press("Prior");
  wait_for("floor", "1");
  click("ground");
  wait_for("floor", "0");
}

}  // namespace
}  // namespace footfall::test
