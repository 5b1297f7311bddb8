// Openings that a line cuts through a wall.

#include <gmock/gmock.h>

#include <random>

#include "engine/geometry/area.hpp"
#include "tests/scene/hall.hpp"
#include "tests/support/building.hpp"

namespace footfall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A wall from x = 6 to 6.3, with a crowd behind it.
Sketch walled_off(std::vector<engine::Box> obstacles = {}) {
  obstacles.push_back({{6, 0}, {6.3, 8}});
  return Sketch()
      .floor({{0, 0}, {12, 8}}, obstacles)
      .exit({{0, 2}, {0.5, 6}})
      .crowd({{9, 0}, {12, 8}}, "count = 20");
}

engine::Scene with_opening(const std::string& wkt, const std::vector<engine::Box>& obstacles = {}) {
  return engine::parse_scene(walled_off(obstacles).text() + entry("opening", "o", "line = " + wkt),
                             "wall.toml");
}

TEST(WallOpenings, TakeTheWallsThicknessOverTheLinesLength) {
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
      return std::uniform_real_distribution(low, high)(random);
    };
    const Sketch frame(between(0, 360), {between(0, 1e5), between(0, 1e5)});
    const double thickness = between(0.05, 1.5);
    const double width = between(0.7, 3);
    const double x = std::array{6.0, 6 + thickness, between(5.91, 6.09 + thickness)}[seed % 3];
    // A second wall, 0.3 m off, must stay whole.
    const std::string text =
        Sketch(frame)
            .floor({{0, 0}, {12, 8}}, {{{6, -1}, {6 + thickness, 9}}, {{5.5, -1}, {5.7, 9}}})
            .text() +
        entry("opening", "o", "line = " + line({x, 2}, {x, 2 + width}, frame));
    const engine::Scene scene = engine::parse_scene(text, "wall.toml");
    EXPECT_THAT(scene.warnings, testing::IsEmpty()) << text;
    EXPECT_EQ(scene.floors[0].walkable.size(), 2) << text;
    EXPECT_NEAR(square_metres(scene.floors[0].walkable), 96 - 8 * 0.2 - (8 - width) * thickness,
                1e-6)
        << text;
  }
}

TEST(WallOpenings, GiveTheRunOfAGapThatIsDrawn) {
  const std::string door = "max_flow = 0.7\nline = " + line({6.15, 3}, {6.15, 4.2});
  const std::string drawn =
      Sketch()
          .floor({{0, 0}, {12, 8}}, {{{6, 0}, {6.3, 3}}, {{6, 4.2}, {6.3, 8}}})
          .exit({{0, 2}, {0.5, 6}})
          .crowd({{9, 0}, {12, 8}}, "count = 20")
          .text();
  EXPECT_EQ(play(walled_off().text() + entry("door", "d", door + "\ncut = true")).state_hash,
            play(drawn + entry("door", "d", door)).state_hash);
}

TEST(WallOpenings, ADoorOnOrJustOffTheFaceCountsEveryoneAndShuts) {
  for (const double x : {5.95, 6.0, 6.3, 6.38}) {
    const std::string text = "simulation.max_time = 60\n" + walled_off().text() +
                             entry("door", "d", "cut = true\nline = " + line({x, 3}, {x, 4}));
    EXPECT_THAT(engine::parse_scene(text, "door.toml").warnings, testing::IsEmpty()) << x;
    EXPECT_THAT(play(text).door_passes, ElementsAre(20)) << x;
    EXPECT_EQ(count_arrived(play(text + event(1, "close = 'd'"))), 0) << x;
  }
}

TEST(WallOpenings, LeaveWhatStandsAgainstTheWallAndSaySo) {
  const engine::Scene scene = with_opening(line({6, 3}, {6, 5}), {{{6.3, 4.5}, {7.5, 6}}});
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("of the opening is blocked")));
  EXPECT_NEAR(square_metres(scene.floors[0].walkable), 96 - 6 * 0.3 - 1.2 * 1.5, 0.002);
}

TEST(WallOpenings, ThatCutNoWallAreToldOf) {
  EXPECT_THAT(with_opening(line({3, 3}, {3, 4})).warnings, ElementsAre(HasSubstr("cuts nothing")));
  for (const Fault& fault : Faults{{line({5.5, 3}, {7, 3}), "along the wall and not across it"},
                                   {line({12, 3}, {12, 4}), "for an outer wall"},
                                   {line({6, 3}, {6, 3.1}), "only 0.1 m wide"},
                                   {"'LINESTRING (6 3, 6.2 4, 6 5)'", "must be straight"}}) {
    EXPECT_THAT(refusal([&] { with_opening(fault.input); }), HasSubstr(fault.message));
  }
}

}  // namespace
}  // namespace footfall::test
