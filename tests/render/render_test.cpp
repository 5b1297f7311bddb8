// `footfall render`, checked pixel by pixel.
#include <gmock/gmock.h>

#include "render/overlays/overlay.hpp"
#include "render/playback/bodies.hpp"
#include "tests/cli/program.hpp"
#include "tests/output/readers.hpp"
#include "tests/render/image.hpp"

namespace footfall::test {
namespace {

using engine::Point;
using testing::ElementsAre;
using testing::HasSubstr;
namespace palette = render::palette;

// One walker at 1 m/s, and a pillar, at surveyors' coordinates. A second floor is empty.
constexpr const char* kYard = R"toml(format = 1
name = "Yard"
[[floor]]
name = "ground"
walkable = "POLYGON ((500000 5000000, 500018 5000000, 500018 5000008, 500000 5000008, 500000 5000000))"
obstacles = ["POLYGON ((500008 5000006, 500010 5000006, 500010 5000007, 500008 5000007, 500008 5000006))"]
[[floor]]
name = "roof"
elevation = 3
walkable = "POLYGON ((500006 5000002, 500012 5000002, 500012 5000008, 500006 5000008, 500006 5000002))"
[[exit]]
name = "west"
area = "POLYGON ((500000 5000000, 500001 5000000, 500001 5000008, 500000 5000008, 500000 5000000))"
[[crowd]]
name = "walker"
positions = "walker.csv"
speed = 1
)toml";

class Render : public ProgramTest {
 protected:
  Render() {
    unsetenv("DISPLAY");
    folder.write("yard.toml", kYard);
    folder.write("walker.csv", "x,y\n500011.13,5000003.37\n");
  }

  // At 40 pixels to the metre.
  static Arguments yard(const Arguments& options, const std::string& path = "yard.toml") {
    Arguments arguments = {"render", path,      "--out",    "out/yard.png",
                           "--size", "800x480", "--region", "499999,4999998,500019,5000010"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return arguments;
  }
  static Point pixel(double x, double y) { return {(x + 1) * 40, (10 - y) * 40}; }

  Image picture(const Arguments& arguments, const std::string& name = "yard.png") {
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 0) << ended.errors;
    return Image(out / name);
  }

  // The pixels of the walker, when coloured by crowd.
  static engine::Box walker_in(const Image& image) {
    engine::Box box;
    for (const Point found : image.find(palette::category(0), pixel(2, 5), pixel(13, 2)))
      box.add(found);
    return box;
  }
  static Point centre(const engine::Box& box) { return (box.low + box.high) * 0.5; }

  void expect_refused(const Arguments& arguments, const std::string& mention) const {
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 2) << mention;
    EXPECT_THAT(ended.errors, HasSubstr(mention));
    EXPECT_FALSE(std::filesystem::exists(out));
  }
};

TEST_F(Render, DrawsThePlanAndAPersonToThePixel) {
  const Image image = picture(yard({"--colour", "crowd"}));
  ASSERT_EQ(image.width(), 800);
  ASSERT_EQ(image.height(), 480);
  EXPECT_EQ(image.at(pixel(5, 5)), palette::kGround);
  EXPECT_EQ(image.at(pixel(9, 6.5)), palette::kVoid);
  EXPECT_EQ(image.at(pixel(9, -1)), palette::kVoid);
  EXPECT_GT(image.find(palette::kOpenExit, pixel(0.9, 6), pixel(1.1, 2)).size(), 100);

  const engine::Box walker = walker_in(image);
  EXPECT_LT(length(centre(walker) - pixel(11.13, 3.37)), 1);
  EXPECT_NEAR(walker.high.y - walker.low.y, 13, 2);  // 16 pixels, less the dark rim
  EXPECT_THAT(list_folder(out), ElementsAre("yard.png"));
}

TEST_F(Render, ColoursBySpeed) {
  const Image image = picture(yard({"--at", "3"}));
  const render::Colour colour = render::scale_of(render::Colouring::kSpeed, {}).at(1);
  EXPECT_GT(image.find(colour, pixel(7, 5), pixel(10, 2)).size(), 50);
}

TEST_F(Render, ASequenceMovesEvenlyBetweenSteps) {
  ASSERT_EQ(footfall(yard({"--colour", "crowd", "--at", "3", "--until", "3.225", "--fps", "13.34"}))
                .status,
            0);
  const std::vector<std::string> files = list_folder(out);
  ASSERT_THAT(files,
              ElementsAre("yard-00000.png", "yard-00001.png", "yard-00002.png", "yard-00003.png"));
  for (std::size_t i = 1; i < files.size(); ++i) {
    const Point before = centre(walker_in(Image(out / files[i - 1])));
    EXPECT_NEAR(before.x - centre(walker_in(Image(out / files[i]))).x, 3, 0.75);
  }
}

TEST_F(Render, ARecordingLooksLikeItsScene) {
  ASSERT_EQ(footfall({"run", "yard.toml", "--out", "run", "--trajectories"}).status, 0);
  const Point live = centre(walker_in(picture(yard({"--colour", "crowd", "--at", "4"}))));
  const Image replay =
      picture(yard({"--colour", "crowd", "--at", "4", "--overlay", "trails"}, "run"));
  EXPECT_LT(length(centre(walker_in(replay)) - live), 1);
  EXPECT_EQ(replay.at(pixel(9, 6.5)), palette::kVoid);
  const std::size_t bare =
      replay.find(palette::kGround, live + Point{20, -5}, live + Point{60, 5}).size();
  EXPECT_LT(bare, 380);  // the trail lies behind them

  std::filesystem::remove_all(out);
  expect_refused(yard({"--overlay", "flow"}, "run"), "Give the scene instead");
  expect_refused(yard({"--seed", "2"}, "run"), "Give its scene instead");
  expect_refused(yard({"--colour", "exit"}, "run"), "Give the scene instead");
}

TEST_F(Render, EachOverlayMarksTheGroundAndNotThePillar) {
  const auto bare_ground = [](const Image& image) {
    return image.find(palette::kGround, pixel(7, 5), pixel(11, 2)).size();
  };
  const std::size_t plain = bare_ground(picture(yard({"--at", "3"})));
  for (const render::Overlay& overlay : render::all_overlays()) {
    if (is_of_air(overlay)) continue;  // air_test.cpp has these
    SCOPED_TRACE(overlay.name);
    const Image image = picture(yard({"--at", "3", "--overlay", std::string(overlay.name)}));
    EXPECT_LT(bare_ground(image) + 50, plain);
    if (overlay.covers_floor) {
      EXPECT_EQ(image.at(pixel(9, 6.5)), palette::kVoid);
    }
  }
}

TEST_F(Render, ShowsTheChosenFloorAlone) {
  const Image image = picture(yard({"--floor", "roof", "--colour", "crowd"}));
  EXPECT_EQ(image.at(pixel(9, 6.5)), palette::kGround);
  EXPECT_EQ(image.at(pixel(11.13, 3.37)), palette::kGround);
  EXPECT_EQ(image.at(pixel(3, 3)), palette::kVoid);
}

TEST_F(Render, ACrowdShowsAtEverySize) {
  // The first is a density image, and the second has a point for each.
  for (const int half : {200, 40}) {
    const std::string region =
        testing::PrintToString(13 - half) + "," + testing::PrintToString(5 - half) + "," +
        testing::PrintToString(13 + half) + "," + testing::PrintToString(5 + half);
    const Image image =
        picture({"render", "room.toml", "--out", "out/room.png", "--size", "600x600", "--set",
                 "crowd.staff.count=400", "--colour", "crowd", "--region=" + region},
                "room.png");
    EXPECT_GT(image.find(palette::category(0), {297, 297}, {303, 303}).size(), 5) << half;
    EXPECT_EQ(image.at(Point{300, 300} - Point{10.0 * 300 / half, 0}), palette::kGround) << half;
  }
}

TEST_F(Render, StopsWhereTheRunEnds) {
  const Ended ended = footfall(yard({"--until", "1000", "--fps", "0.125"}));
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.errors, HasSubstr("the run ends at"));
  EXPECT_EQ(list_folder(out).size(), 3);
}

TEST_F(Render, AFailedWriteKeepsTheEarlierPicture) {
  const Image before = picture(yard({}));
  const Ended ended = Program(folder.path(), yard({"--at", "2"}), {.largest_file = 2000}).wait();
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.errors, HasSubstr("cannot write out/yard.png"));
  EXPECT_THAT(list_folder(out), ElementsAre("yard.png"));
  EXPECT_TRUE(Image(out / "yard.png") == before);
}

TEST_F(Render, RefusesBadOptionsAndWritesNothing) {
  expect_refused(yard({"--at", "-1"}), "--at is -1");
  expect_refused(yard({"--at", "soon"}), "--at is \"soon\"");
  expect_refused(yard({"--at", "5", "--until", "4"}), "--until is 4");
  expect_refused(yard({"--fps", "5"}), "--until");
  expect_refused(yard({"--until", "1", "--fps", "0"}), "--fps is 0");
  expect_refused(yard({"--colour", "red"}), "speed, density, crowd, exit, dose or plain");
  expect_refused(yard({"--overlay", "heat"}), "potential");
  expect_refused(yard({"--overlay", "density", "--overlay", "potential"}), "one of the two");
  expect_refused(yard({"--floor", "attic"}), "ground or roof");
  expect_refused(yard({}, "absent.toml"), "absent.toml");
  expect_refused({"render", "yard.toml"}, "--out");
  expect_refused({"render", "yard.toml", "--out", "out/yard.jpg"}, ".png");
  expect_refused({"render", "yard.toml", "--out", "yard.toml/a.png"}, "cannot write");
  expect_refused({"render", "yard.toml", "--out", "out/a.png", "--size", "800"}, "1920x1080");
  expect_refused({"render", "yard.toml", "--out", "out/a.png", "--size", "9x99999"}, "8192");
  expect_refused({"render", "yard.toml", "--out", "out/a.png", "--region", "1,1,1,5"}, "corners");
}

TEST_F(Render, ViewWithNoDisplayPointsToRunAndRender) {
  const Ended ended = footfall({"view", "yard.toml"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("no display"));
  EXPECT_THAT(ended.errors, HasSubstr("footfall run"));
  EXPECT_THAT(ended.errors, HasSubstr("footfall render"));
  EXPECT_THAT(footfall({"--help"}).output, testing::ContainsRegex("view .*render "));
  EXPECT_THAT(footfall({"view", "--help"}).output, HasSubstr("--seed"));
}

}  // namespace

}  // namespace footfall::test
