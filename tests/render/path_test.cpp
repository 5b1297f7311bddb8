// The path tool, worked in the window.
#include <gmock/gmock.h>

#include <sstream>

#include "tests/render/window.hpp"

namespace footfall::test {
namespace {

class FindingPaths : public WindowTest {
 protected:
  struct Found {
    double length = 0;
    int expanded = 0;
    int images = 0;
    int strokes = 0;
    int sketched = 0;  // strokes under the people
  };

  // Waits for a path that meets the condition.
  Found path_with(const std::string& what, const std::function<bool(const Found&)>& condition) {
    Found found;
    wait_until(what, [&] {
      std::istringstream words(value("path"));
      return words >> found.length >> found.expanded >> found.images >> found.strokes >>
                 found.sketched &&
             condition(found);
    });
    return found;
  }

  // A click is within a pixel of its place.
  Found path_of(double metres) {
    return path_with(std::to_string(metres) + " m",
                     [&](const Found& found) { return std::abs(found.length - metres) < 0.3; });
  }
};

TEST_F(FindingPaths, ThePathFollowsItsEndsTheChoicesAndTheWalls) {
  folder.write("muddy.toml", read_file(folder.path() / "corridor.toml") + R"toml(
[[terrain]]
name = "puddle"
kind = "mud"
area = "POLYGON ((500019 5000000, 500021 5000000, 500021 5000006, 500019 5000006, 500019 5000000))"
)toml");
  start({"muddy.toml"});
  wait_for("scene", "Corridor");
  press("space p");
  click(pixel_of(5, 2));
  click(pixel_of(30, 2));
  EXPECT_EQ(path_of(25).images, 1);
  drag(pixel_of(30, 2), pixel_of(35, 2));
  path_of(30);

  // Round the mud by diagonals, and then by the straight lines to its corners.
  click("mud");
  const Found flat = path_of(30 + 2 * 4.25 * (std::sqrt(2) - 1));
  click("Smooth");
  path_of(2 + 2 * std::hypot(14, 4.2));

  click("hpa");
  const Found layered = path_with("dots", [](const Found& found) { return found.images == 0; });
  EXPECT_LT(layered.expanded, flat.expanded / 4);
  click("Level 2");
  path_with("less drawn", [&](const Found& found) { return found.strokes < layered.strokes; });

  const std::string cut_off = "No way between them on this floor is open and wide enough.";
  click("wall");
  drag(pixel_of(33, -1), pixel_of(33, 9));
  wait_for("path", cut_off);
  click("undo");
  path_of(layered.length);
  click("radius", 0.65);  // too wide for the 2 m beside the mud
  wait_for("path", cut_off);
  click("clear path");
  wait_for("path", "none");
  EXPECT_EQ(value("events"), "0");
}

TEST_F(FindingPaths, EachPlannerOnAMeshShowsWhatItHasBuilt) {
  start_paused();
  click("wall");
  drag(pixel_of(20, -1), pixel_of(20, 6));
  wait_for("events", "1");
  press("p");
  click(pixel_of(5, 2));
  click(pixel_of(35, 2));
  const Found on_cells = path_with("a way round", [](const Found& it) { return it.length > 32; });
  Found last = on_cells;
  const auto after_click = [&](const std::string& control) {
    click(control);
    const Found before = last;
    last = path_with(control, [&](const Found& it) {
      return std::pair(it.sketched, it.expanded) != std::pair(before.sketched, before.expanded);
    });
    return last.sketched - before.sketched;
  };
  // Neighbours in this order never draw the same.
  for (const char* planner :
       {"navmesh", "visibility", "tra", "corridor", "hna", "waypoints", "regions"}) {
    after_click(planner);
    EXPECT_NEAR(last.length, 2 * std::hypot(15, 4.2), 0.8) << planner;
    EXPECT_GT(last.sketched, 0) << planner;
  }
  after_click("corridor");
  EXPECT_LT(after_click("Clearance discs"), 0);
  EXPECT_LT(after_click("Corridor"), 0);
  after_click("waypoints");
  EXPECT_GT(after_click("On a grid"), 1000);
  after_click("auto");
  EXPECT_LT(after_click("Triangles"), 0);
}

TEST_F(FindingPaths, AReplayHasPathsForTheFloorAndTheMomentShown) {
  folder.write("house.toml", read_file(source_path("tests/render/house.toml")));
  ASSERT_EQ(footfall({"run", "house.toml", "--out", "out", "--trajectories"}).status, 3);
  start({"out"});
  click("time", 0.1);
  press("p");
  click(pixel_of(2, 4));
  click(pixel_of(10, 4));
  path_of(8);
  drag(pixel_of(10, 4), pixel_of(10, 8.1));  // a near miss still finds the ground
  path_of(8 + 3.8 * (std::sqrt(2) - 1));
  click("time", 0.99);  // the door across the ground floor has shut by then
  wait_for("path", "No way between them on this floor is open and wide enough.");
  press("Prior");
  path_with("a way upstairs", [](const Found& found) { return found.images == 1; });
  press("d");
  path_with("the line alone", [](const Found& found) { return found.images == 0; });
}

}  // namespace
}  // namespace footfall::test
