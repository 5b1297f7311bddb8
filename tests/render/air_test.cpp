// Smoke, doses, refuges and unannounced blocks, live and in replays.
#include <gmock/gmock.h>

#include "engine/run/session/recording.hpp"
#include "render/playback/ending.hpp"
#include "render/playback/playback.hpp"
#include "tests/cli/program.hpp"
#include "tests/render/image.hpp"

namespace footfall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
namespace palette = render::palette;

constexpr std::string_view kClearRoom = R"toml(format = 1
[simulation]
max_time = 100
[[floor]]
name = "ground"
file = "plan.wkt"
[[exit]]
name = "east"
area = "POLYGON ((17.5 3, 18 3, 18 5, 17.5 5, 17.5 3))"
[[crowd]]
name = "walker"
positions = [[1, 2]]
speed = 1
)toml";

constexpr std::string_view kFumes = R"toml(
[[hazard]]
name = "fumes"
area = "POLYGON ((4 0, 10 0, 10 8, 4 8, 4 0))"
extinction = 2
temperature = 100
gases = { co = 20000 }
)toml";

// Each minute in those fumes gives 2.7641667e-5 x 20000^1.036 of a dose of gases, and
// 100^3.4 / 5e7 of one of heat. So the sleeper is overcome at 76 s.
constexpr double kGasesAMinute = 0.7896;
constexpr double kHeatAMinute = 0.1262;

constexpr std::string_view kSleeper = R"toml(
[[crowd]]
name = "sleeper"
positions = [[7, 6]]
premovement = 1000
)toml";

constexpr std::string_view kRefugeAndBlock = R"toml(
[[refuge]]
name = "lobby"
area = "POLYGON ((11 6, 14 6, 14 8, 11 8, 11 6))"
[[crowd]]
name = "shelterer"
positions = [[15, 7]]
refuges = ["lobby"]
[[event]]
at = 5
block = "POLYGON ((14 0, 17 0, 17 1.5, 14 1.5, 14 0))"
announced = false
)toml";

class SmokyRoom : public ProgramTest {
 protected:
  SmokyRoom() {
    unsetenv("DISPLAY");
    folder.write("plan.wkt", "POLYGON ((0 0, 18 0, 18 8, 0 8, 0 0))");
    write({kFumes, kSleeper, kRefugeAndBlock});
  }

  void write(std::initializer_list<std::string_view> parts) {
    std::string text(kClearRoom);
    for (const std::string_view part : parts) text += part;
    file = folder.write("room.toml", text);
  }

  void record() {
    // Its status says that the sleeper remains.
    ASSERT_EQ(footfall({"run", "room.toml", "--out", "run", "--trajectories"}).status, 3);
  }

  // At 40 pixels to the metre, with room for the legends on the right.
  static Arguments plan(const std::string& path, const std::string& time,
                        const Arguments& options) {
    Arguments arguments = {"render", path,     "--out",    "out/a.png", "--at",
                           time,     "--size", "1000x480", "--region",  "-1,-2,24,10"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return arguments;
  }
  Image picture(const std::string& path, const std::string& time, const Arguments& options = {}) {
    const Ended ended = footfall(plan(path, time, options));
    EXPECT_EQ(ended.status, 0) << ended.errors;
    return Image(out / "a.png");
  }
  static engine::Point pixel(double x, double y) { return {(x + 1) * 40, (10 - y) * 40}; }
  static std::size_t count_near(const Image& image, render::Colour colour, double x, double y) {
    return image.find(colour, pixel(x - 0.3, y + 0.3), pixel(x + 0.3, y - 0.3)).size();
  }

  render::Ending ending() {
    render::Playback playback{{}, Backend::kCpu};
    playback.open(file);
    while (playback.can_step()) playback.step();
    return ending_of(playback.snapshot().visuals);
  }

  std::filesystem::path file;
  std::filesystem::path run = folder.path() / "run";
};

TEST_F(SmokyRoom, LooksTheSameLiveAndInAReplay) {
  record();
  for (const char* path : {"room.toml", "run"}) {
    SCOPED_TRACE(path);
    const Image early = picture(path, "1", {"--colour", "dose"});
    const Image late = picture(path, "78", {"--colour", "dose"});
    EXPECT_NE(early.at(pixel(7, 4)), palette::kGround);
    EXPECT_EQ(early.at(pixel(12, 4)), palette::kGround);
    EXPECT_NE(early.at(pixel(11.5, 7.5)), palette::kGround);  // the refuge
    EXPECT_EQ(early.at(pixel(15.5, 1.3)), palette::kGround);  // the block
    EXPECT_NE(late.at(pixel(15.5, 1.3)), palette::kGround);
    EXPECT_GT(count_near(early, render::rgb(0x9fd0f0), 7, 6), 50);
    EXPECT_GT(count_near(late, render::rgb(0xe8265e), 7, 6), 5);
    EXPECT_EQ(count_near(early, palette::kOvercome, 7, 6), 0);
    EXPECT_GT(count_near(late, palette::kOvercome, 7, 6), 20);
  }
}

TEST_F(SmokyRoom, OverlaysShowWhereTheLimitsArePassed) {
  const auto redness = [](render::Colour colour) {
    return render::channels(colour)[0] - render::channels(colour)[2];
  };
  for (const char* overlay : {"visibility", "temperature"}) {
    const Image image = picture("room.toml", "1", {"--overlay", overlay});
    EXPECT_GT(redness(image.at(pixel(7, 4))), 0.3) << overlay;
    EXPECT_EQ(image.at(pixel(12, 4)), palette::kGround) << overlay;
  }
}

TEST_F(SmokyRoom, WhatNoFireOrHazardGivesIsRefused) {
  const auto expect_refused = [&](const Arguments& options, const std::string& mention) {
    const Ended ended = footfall(plan("room.toml", "0", options));
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, HasSubstr(mention));
  };
  write({kFumes.substr(0, kFumes.find("temperature"))});
  expect_refused({"--overlay", "temperature"}, "with a temperature");
  write({});
  expect_refused({"--overlay", "visibility"}, "[[fire]]");
  expect_refused({"--colour", "dose"}, "[[fire]]");
}

TEST_F(SmokyRoom, AReplayIntegratesTheDosesWhicheverWayItIsWound) {
  record();
  engine::Recording recording(run);
  ASSERT_EQ(recording.warning(), "");
  const engine::Fates first = recording.fates(603);
  const engine::Fate& sleeper = first.people.at(1);
  EXPECT_NEAR(sleeper.dose.fed, kGasesAMinute * 60.3 / 60, 1e-3);
  EXPECT_NEAR(sleeper.dose.heat, kHeatAMinute * 60.3 / 60, 1e-3);
  EXPECT_NEAR(sleeper.exposure, 2 * 60.3, 0.01);
  EXPECT_NEAR(sleeper.dose.least_visibility, 1.5, 1e-4);
  // The walker takes 7.2 s over its 6 m, at 1 - 0.057 x 2 / 0.706 m/s. Samples are 0.5 s apart.
  EXPECT_NEAR(first.people[0].exposure, 2 * 7.2, 2 * 0.5);
  EXPECT_EQ(first.overcome, 0);
  EXPECT_EQ(first.sheltered, 1);

  const engine::Fates last = recording.fates(recording.frames());
  EXPECT_EQ(last.overcome, 1);
  EXPECT_NEAR(last.people[1].dose.incapacitated_time.value(), 60 / kGasesAMinute, 0.1);
  EXPECT_EQ(recording.fates(0).people[1].dose.fed, 0);
  EXPECT_EQ(recording.fates(603).people[1].dose.fed, sleeper.dose.fed);
}

TEST_F(SmokyRoom, AReplayKeepsItsSceneAndSaysIfThatLacksAFile) {
  record();
  write({});
  EXPECT_NE(picture("run", "1").at(pixel(7, 4)), palette::kGround);

  std::filesystem::remove(folder.path() / "plan.wkt");
  const Ended ended = footfall(plan("run", "78", {}));
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.errors, testing::AllOf(HasSubstr("shows no smoke"), HasSubstr("plan.wkt")));
  EXPECT_GT(count_near(Image(out / "a.png"), palette::kOvercome, 7, 6), 20);
}

TEST_F(SmokyRoom, TheEndingIsGreenOnlyIfNoLimitWasPassed) {
  const render::Ending fatal = ending();
  EXPECT_EQ(fatal.headline, "The air was untenable for 2 people");
  EXPECT_THAT(fatal.details,
              ElementsAre("2 could see less than 10 m, and at worst 1.5 m",
                          "2 met air above 60 °C, and at worst 100 °C",
                          StartsWith("1 took a dose of gases above 0.3"), "1 was overcome",
                          testing::MatchesRegex("The run ends at 1:1.*, with 1 still inside"),
                          "In refuges: 1 person"));
  write({kFumes});
  const render::Ending escaped = ending();
  EXPECT_EQ(escaped.colour, palette::kClosedExit);
  EXPECT_THAT(escaped.details.back(), StartsWith("Everyone is out by"));

  write({kRefugeAndBlock});
  const render::Ending safe = ending();
  EXPECT_EQ(safe.colour, palette::kOpenExit);
  EXPECT_THAT(safe.headline, StartsWith("Everyone is out or in a refuge"));

  write({kSleeper});
  EXPECT_THAT(ending().headline, StartsWith("Time is up"));
}

}  // namespace
}  // namespace footfall::test
