// Floors that repeat others, and floors with an offset, against scenes written out in full.

#include <gmock/gmock.h>

#include "engine/geometry/area.hpp"
#include "engine/run/live_edits.hpp"
#include "engine/scene/reading/scene_draft.hpp"
#include "tests/scene/hall.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using engine::Point;
using testing::ElementsAre;
using testing::HasSubstr;

// On top of the hall's ground floor.
std::string typical_storeys(
    const std::string& keys = "storeys = 3\nstorey_height = 3.6\ncopy = ['room', 'door']") {
  const std::string on = "floor = 'Level 09'\n";
  return entry("floor", "level 09",
               "elevation = 3.6\nlike = 'ground'\nobstacles = [" + box({{5, 0}, {5.2, 10}}) +
                   "]\n" + keys) +
         entry("room", "09.1",
               on + "count = 2\ngroup = 'family'\narea = " + box({{0, 0}, {5, 10}})) +
         entry("room", "lobby", on + "area = " + box({{5, 0}, {20, 10}})) +
         entry("door", "level 09.door", on + "cut = true\nline = " + line({5.1, 4}, {5.1, 5})) +
         entry("terrain", "rug", on + "area = " + box({{9, 0}, {12, 3}}));
}

std::vector<std::string> describe_rooms(const engine::Scene& scene) {
  std::vector<std::string> rooms;
  for (const engine::Room& room : scene.rooms) {
    rooms.push_back(fmt::format("{} on {}: {}", room.zone.name, room.zone.floor, room.people));
  }
  return rooms;
}

TEST(RepeatedFloors, CountOnWithTheirGroundAndWhatTheyCopy) {
  const engine::Scene scene = read_hall(typical_storeys());
  EXPECT_THAT(scene.warnings, testing::IsEmpty());
  EXPECT_THAT(names_of(scene.floors), ElementsAre("ground", "level 09", "level 10", "level 11"));
  EXPECT_EQ(scene.floors[3].elevation, 10.8);
  EXPECT_EQ(scene.floors[3].walkable, scene.floors[1].walkable);
  EXPECT_NEAR(square_metres(scene.floors[3].walkable), 200 - 9 * 0.2, 1e-9);
  EXPECT_THAT(describe_rooms(scene),
              ElementsAre("09.1 on 1: 2", "lobby on 1: 0", "10.1 on 2: 2", "level 10.lobby on 2: 0",
                          "11.1 on 3: 2", "level 11.lobby on 3: 0"));
  EXPECT_THAT(names_of(scene.doors),
              ElementsAre("level 09.door", "level 10.door", "level 11.door"));
  EXPECT_EQ(scene.doors[2].floor, 3);
  EXPECT_EQ(scene.crowds.back().group, "level 11.family");
  EXPECT_EQ(scene.terrains.size(), 1);
}

TEST(RepeatedFloors, CopyFromTheFloorThatTheyAreLike) {
  const engine::Scene scene = read_hall(
      typical_storeys("") +
      entry("floor", "attic", "like = 'level 09'\ncopy = ['terrain', 'crowd']") +
      entry("floor", "B1",
            "like = 'ground'\ncopy = 'crowd'\nelevation = -3\nstoreys = 2\nstorey_height = -3"));
  EXPECT_THAT(names_of(scene.terrains), ElementsAre("rug", "attic.rug"));
  EXPECT_THAT(scene.terrain_kinds, ElementsAre("rug"));
  EXPECT_THAT(names_of(scene.crowds), ElementsAre("staff", "B1.staff", "B2.staff", "09.1"));
  EXPECT_EQ(scene.floors.back().elevation, -6);
}

TEST(RepeatedFloors, AreOverriddenOneCopyAtATimeAndSavedSo) {
  TemporaryFolder folder;
  SceneOptions options;
  options.overrides = {R"(room."09.1".count=5)", R"(room."12.*".count=7)",
                       "floor.level 09.storeys=4", "floor.level 09.copy=[room]",
                       "floor.level 12.elevation=20"};
  const engine::SceneFile file(folder.write("a.toml", kHall + typical_storeys()), options);
  file.save(folder.path() / "b.toml", "");
  for (const engine::Scene& scene : {file.read(), engine::read_scene(folder.path() / "b.toml")}) {
    EXPECT_THAT(describe_rooms(scene),
                testing::IsSupersetOf({"09.1 on 1: 5", "10.1 on 2: 2", "12.1 on 4: 7"}));
    EXPECT_EQ(scene.floors.at(4).elevation, 20);
    EXPECT_EQ(scene.doors.size(), 1);
  }
}

TEST(RepeatedFloors, AreRefusedWithARemedy) {
  const std::string ground = "walkable = " + box({{0, 0}, {5, 5}});
  for (const Fault& fault :
       Faults{{entry("floor", "a", "like = 'grund'"), R"(did you mean "ground"?)"},
              {entry("floor", "a", "like = 'a'"), "no floor before this one"},
              {entry("floor", "a", "like = 'ground'\n" + ground), R"(cannot be given with "like")"},
              {entry("floor", "a", "copy = 'room'\n" + ground), "has no floor to copy"},
              {entry("floor", "a", "storeys = 3\n" + ground), R"(as in "a 1")"},
              {typical_storeys("storeys = 3"), R"("storey_height" is missing)"},
              {typical_storeys("storey_height = 3"), R"(goes with "storeys")"},
              {typical_storeys("storeys = 3\nstorey_height = 0"), "cannot be 0"},
              {typical_storeys("storeys = 2.5\nstorey_height = 3"), "cannot be a fraction"},
              {typical_storeys("storeys = 2048\nstorey_height = 3"), "limit of 2048 floors"},
              {typical_storeys("copy = 'rooms'"), R"(did you mean "room"?)"},
              {typical_storeys() + entry("floor", "level 11", ground), "a duplicate"},
              {entry("floor", "a", "offset = 3\n" + ground), "expected [x, y]"},
              {entry("floor", "a", "offset = [9e4, 0]\n" + ground), "past the limit of 20 km"}}) {
    EXPECT_THAT(hall_refusal(fault.input), HasSubstr(fault.message));
  }
}

// The upper floor, and all that is drawn on it, in coordinates that are out by `error`.
std::string out_of_register(Point error) {
  const Sketch drawing(0, error);
  const std::string on = "floor = 'upper'\n";
  const auto area = [&](const engine::Box& it) { return on + "area = " + drawing.box(it) + "\n"; };
  return kHall +
         entry("floor", "upper",
               fmt::format("elevation = 3\noffset = [{}, {}]\nwalkable = {}\nobstacles = [{}]",
                           -error.x, -error.y, drawing.box({{0, 0}, {20, 10}}),
                           drawing.box({{5, 0}, {5.25, 10}}))) +
         entry("opening", "o", on + "line = " + line({5, 1}, {5, 2}, drawing)) +
         entry("door", "d",
               on + "cut = true\nmax_flow = 0.5\nline = " + line({5, 7}, {5, 8}, drawing)) +
         entry("stair", "s",
               "lower = { edge = " + line({10, 0}, {10, 2}) +
                   " }\nupper = { floor = 'upper', edge = " + line({15, 0}, {15, 2}, drawing) +
                   " }") +
         entry("staircase", "t",
               "floors = '*'\narea = " + box({{8, 6}, {11, 10}}) +
                   "\nfoot = " + line({8, 6}, {11, 6})) +
         entry("lift", "l", "floors = '*'\narea = " + box({{17, 7}, {19, 9}})) +
         entry("terrain", "t", area({{6, 3}, {9, 5}}) + "speed_factor = 0.5") +
         entry("exit", "e", area({{19.5, 4}, {20, 5}})) +
         entry("waypoint", "w", area({{6, 7}, {7, 9}})) +
         entry("hazard", "h", area({{12, 3}, {15, 6}}) + "extinction = 1") +
         entry("measure", "m", on + "line = " + line({6, 0}, {6, 10}, drawing)) +
         entry("room", "r", area({{0, 0}, {5, 10}}) + "load = 5\nvia = 'w'") +
         entry("crowd", "c",
               on + fmt::format("positions = [[{0}, {1}]]\nlifts = true\nstairs = false\n"
                                "behaviours.flee = {{ weight = 1, point = 'POINT ({0} {2})' }}",
                                13 + error.x, 8 + error.y, 9 + error.y)) +
         event(2, on + "block = " + box({{16, 3}, {17, 6}}));
}

TEST(FloorOffsets, MoveAllThatIsDrawnOnTheFloorButNotWhatSpansFloorsOrHappens) {
  const engine::Outcome lined_up = play(out_of_register({0, 0}));
  const engine::Outcome moved = play(out_of_register({64, -32}));
  EXPECT_EQ(count_arrived(moved), 91);
  EXPECT_EQ(moved.state_hash, lined_up.state_hash);
  EXPECT_EQ(crossing_times(moved, 0), crossing_times(lined_up, 0));
}

TEST(FloorOffsets, AreInheritedUnlessReplaced) {
  const engine::Scene scene = read_hall(entry("floor", "a", "like = 'ground'\noffset = [5, 1]") +
                                        entry("floor", "b", "like = 'a'") +
                                        entry("floor", "c", "like = 'a'\noffset = [30, 0]"));
  EXPECT_EQ(bounds(scene.floors[2].walkable).low, Point({5, 1}));
  EXPECT_EQ(bounds(scene.floors[3].walkable).low, Point({30, 0}));
}

}  // namespace
}  // namespace footfall::test
