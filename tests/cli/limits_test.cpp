// Each limit is refused by name, with too little memory and processor time for the work itself.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

class Limits : public ProgramTest {
 protected:
  // AddressSanitizer reserves terabytes of addresses, and is several times slower.
  static constexpr bool kCapsMemory = FOOTFALL_SANITISED == 0;
  static constexpr const char* kCaps = kCapsMemory ? "ulimit -v 256000 -t 5" : "ulimit -t 60";

  void expect_refused(const Arguments& arguments, const std::string& words) const {
    const Arguments shell{"/bin/bash", "-c", fmt::format(R"({} && exec "$0" "$@")", kCaps)};
    const Ended ended =
        Program(folder.path(), arguments, {.largest_file = {}, .launcher = shell}).wait();
    EXPECT_EQ(ended.status, 2) << ended.errors;
    EXPECT_THAT(ended.errors, testing::HasSubstr(words));
    EXPECT_FALSE(exists(out));
  }

  void expect_run_refused(const std::string& words) const {
    expect_refused(run_room({"--backend", "cpu", "--threads", "1"}), words);
  }

  void expect_scene_refused(const std::string& text, const std::string& words) {
    folder.write("room.toml", text);
    expect_run_refused(words);
  }

  void expect_plan_refused(const std::string& wkt, const std::string& words) {
    folder.write("plan.wkt", wkt);
    folder.write("queries.csv", "1,1,2,2");
    expect_refused({"path", "plan.wkt", "--queries", "queries.csv", "--out", "out", "--planner",
                    "auto", "--threads", "1"},
                   words);
  }

  static std::string copies(std::size_t count, const std::string& piece) {
    std::string text = piece;
    while (text.size() < count * piece.size()) text += text;
    return text.substr(0, count * piece.size());
  }
  static std::string square(int west, int side) {
    return fmt::format("POLYGON (({0} 0, {1} 0, {1} {2}, {0} {2}, {0} 0))", west, west + side,
                       side);
  }
  static std::string floor_of(const std::string& wkt, int number = 0) {
    return fmt::format("[[floor]]\nname = '{}'\nwalkable = '{}'\n", number, wkt);
  }
  static std::string floor_in(const std::string& file, int number = 0) {
    return fmt::format("[[floor]]\nname = '{}'\nfile = '{}'\n", number, file);
  }
  static std::string peopled_square(int side, const std::string& keys) {
    return floor_of(square(0, side)) +
           fmt::format("[[exit]]\nname = 'out'\narea = '{}'\n[[crowd]]\nname = 'all'\n{}\n",
                       square(0, 1), keys);
  }
  // It goes round and round, so building it would end in another error.
  static std::string ring_of(std::size_t vertices) {
    return "POLYGON ((" + copies(vertices / 4, "0 0,1 0,1 1,0 1,") + "0 0))";
  }
};

TEST_F(Limits, TwentyKilometres) {
  const std::string words = "km across, past the limit of 20 km";
  expect_scene_refused(floor_of(square(0, 20'001)), words);
  expect_scene_refused(floor_of(square(0, 10)) + floor_of(square(19'991, 10), 1), words);
  folder.write("plan.map", "type octile\nheight 1\nwidth 3\nmap\n...");
  expect_scene_refused(floor_in("plan.map") + "scale = 7000", words);
  expect_plan_refused(square(0, 20'001), words);
}

TEST_F(Limits, FiveMillionVertices) {
  const std::string words = "polygon vertices, past the limit of 5 million";
  expect_plan_refused(ring_of(5'000'004), "the limit of 5000000 vertices");
  expect_scene_refused(floor_in("plan.wkt"), words);
  const std::string rows = copies(800, ".@") + "\n" + copies(800, "@.") + "\n";
  folder.write("plan.map", "type octile\nheight 1600\nwidth 1600\nmap\n" + copies(800, rows));
  expect_scene_refused(floor_in("plan.map"), words);
}

TEST_F(Limits, VerticesAreAddedUpBeforeAnyShapeIsBuilt) {
  folder.write("plan.wkt", ring_of(2'400'000));
  expect_scene_refused(
      floor_in("plan.wkt") + floor_in("plan.wkt", 1) + floor_of(ring_of(200'004), 2),
      "room.toml:7: floor: this brings the scene to 5000004 polygon vertices");
  if (kCapsMemory) {
    expect_scene_refused(floor_in("plan.wkt"), "2400000 polygon vertices would take about 600 MB");
  }
}

TEST_F(Limits, Floors) {
  std::string text;
  for (int floor = 0; floor < 2049; ++floor) text += floor_of(square(0, 19'000), floor);
  expect_scene_refused(text, "2049 floors, past the limit of 2048");
}

TEST_F(Limits, SizeOfText) {
  constexpr std::uintmax_t kTooLarge = (256U << 20U) + 1;
  resize_file(scene, kTooLarge);
  expect_run_refused("room.toml: its 268435457 bytes are past the limit of 256 MiB");
  resize_file(folder.write("plan.wkt", ""), kTooLarge);
  expect_scene_refused(floor_in("plan.wkt"), "plan.wkt: its 268435457 bytes are past the limit");
}

TEST_F(Limits, Nesting) {
  const std::string words = "nested past the limit of 32 deep";
  for (const std::size_t depth : {34, 100'000}) {
    expect_scene_refused("a = " + copies(depth, "[") + copies(depth, "]"), words);
    expect_scene_refused("a = " + copies(depth, "{ a = ") + "1" + copies(depth, "}"), words);
    expect_scene_refused(copies(depth, "a.") + "a = 1", words);
    expect_scene_refused(floor_of(copies(depth, "GEOMETRYCOLLECTION (")), words);
  }
}

TEST_F(Limits, People) {
  if (!kCapsMemory) GTEST_SKIP() << "the machine may have memory enough";
  const std::string words = "people would take about";
  expect_scene_refused(peopled_square(1000, "count = 1000000"), words);
  expect_scene_refused(peopled_square(19'000, "density = 5"), words);
  const std::string alone = peopled_square(1000, "count = 1");
  expect_scene_refused(alone + "[[event]]\nat = 1\ncrowd = { name = 'late', count = 1000000 }",
                       words);
  expect_scene_refused(
      alone + fmt::format("[[source]]\nname = 'street'\narea = '{}'\nrate = 1000\nend = 3000",
                          square(2, 2)),
      words);
}

TEST_F(Limits, Tiles) {
  if (!kCapsMemory) GTEST_SKIP() << "the machine may have memory enough";
  for (const int side : {1500, 19'999}) {
    expect_scene_refused(peopled_square(side, "count = 1"), "tiles, would take about");
  }
}

}  // namespace
}  // namespace footfall::test
