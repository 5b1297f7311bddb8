// Buildings of several storeys: how they are split into plans, drawn, and worked in the window.
#include <gmock/gmock.h>

#include "render/drawing/building.hpp"
#include "render/playback/playback.hpp"
#include "tests/render/image.hpp"
#include "tests/render/window.hpp"

namespace footfall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
namespace palette = render::palette;

std::string house() { return source_path("tests/render/house.toml").string(); }

class Storeys : public testing::Test {
 protected:
  Storeys() { playback.open(house()); }

  render::Visuals look(const render::ViewSettings& settings) {
    playback.set_controls({.settings = settings});
    return playback.snapshot().visuals;
  }

  // The lowest and the highest of a drawing's lines.
  static std::pair<float, float> heights_of(const render::Drawing& drawing) {
    const auto [low, high] = std::ranges::minmax(drawing.strokes, {}, &render::Vertex::height);
    return {low.height, high.height};
  }

  render::Playback playback{{}, Backend::kCpu};
};

TEST_F(Storeys, ALandingGoesWithTheFloorsBesideIt) {
  const render::Visuals visuals = look({});
  const engine::Scene& scene = *visuals.bodies->frame->scene;
  std::vector<std::vector<std::string>> plans;
  for (const render::Storey& storey : visuals.building->storeys) {
    plans.emplace_back();
    for (const int surface : storey.surfaces) plans.back().push_back(scene.floors[surface].name);
  }
  EXPECT_THAT(plans, ElementsAre(UnorderedElementsAre("ground", "a", "low landing", "b"),
                                 UnorderedElementsAre("first", "b", "low landing", "c"),
                                 UnorderedElementsAre("second", "d", "high landing", "c")));
  EXPECT_THAT(visuals.head_counts, ElementsAre(0, 0, 1));
  EXPECT_EQ(render::walls_of(scene, 5).size(), 2);  // the sides of a flight
}

TEST_F(Storeys, WaysAreDrawnOnlyOnWhatIsShown) {
  render::ViewSettings settings;
  settings.person = 0;
  settings.floor = 1;
  const render::Visuals second = look(settings);
  EXPECT_TRUE(second.person_instance);
  EXPECT_GT(heights_of(*second.routes).first, 2.8);
  settings.floor = 0;
  const render::Visuals ground = look(settings);
  EXPECT_FALSE(ground.person_instance);
  EXPECT_LT(heights_of(*ground.routes).second, 3.2);

  settings.is_stacked = true;
  const render::Visuals stack = look(settings);
  EXPECT_NEAR(stack.bodies->position_of(*stack.person_instance, 0).height, 5.25, 0.06);
  EXPECT_NEAR(heights_of(*stack.routes).first, 0, 0.2);
  EXPECT_NEAR(heights_of(*stack.routes).second, 5.25, 0.2);
}

class RenderBuilding : public ProgramTest {
 protected:
  RenderBuilding() { unsetenv("DISPLAY"); }

  Image picture(const std::string& path, const Arguments& options) {
    Arguments arguments = {"render", path,       "--out",    "out/a.png",
                           "--size", "1000x480", "--colour", "crowd"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 0) << ended.errors;
    return Image(out / "a.png");
  }

  // At 40 pixels to the metre.
  Image plan(const std::string& floor, const std::string& time, const std::string& path = house()) {
    return picture(path,
                   {"--region", "499999,4999998,500024,5000010", "--floor", floor, "--at", time});
  }
  static Point pixel(double x, double y) { return {(x + 1) * 40, (10 - y) * 40}; }

  static std::size_t count_near(const Image& image, render::Colour colour, double x, double y) {
    return image.find(colour, pixel(x - 0.3, y + 0.3), pixel(x + 0.3, y - 0.3)).size();
  }
};

TEST_F(RenderBuilding, APlanShowsItsFlightsAndWhoIsOnThem) {
  const Image second = plan("high landing", "0");
  EXPECT_GT(count_near(second, palette::category(0), 13.5, 6), 50);
  EXPECT_EQ(second.at(pixel(16, 4.5)), palette::kGround);
  EXPECT_EQ(second.at(pixel(13.5, 4.5)), palette::kVoid);
  EXPECT_EQ(second.at(pixel(11.99, 5.4)), palette::kGround);  // no wall across the stair's head
  EXPECT_NE(second.at(pixel(11.99, 4.5)), palette::kGround);
  EXPECT_EQ(count_near(plan("first", "0"), palette::category(0), 13.5, 6), 0);
}

TEST_F(RenderBuilding, SmokeAndWhatIsClosedShowFromTheirTime) {
  const Image early = plan("ground", "0");
  const Image late = plan("ground", "11");
  EXPECT_EQ(early.at(pixel(6.5, 5.5)), palette::kGround);
  EXPECT_NE(late.at(pixel(6.5, 5.5)), palette::kGround);
  EXPECT_EQ(late.at(pixel(10, 5.5)), palette::kGround);
  EXPECT_GT(count_near(early, palette::kOneWay, 2.2, 4), 0);
  for (const auto& [x, y] : {std::pair(3.0, 6.0), std::pair(13.5, 2.0)}) {
    EXPECT_EQ(count_near(early, palette::kClosedExit, x, y), 0);
    EXPECT_GT(count_near(late, palette::kClosedExit, x, y), 20);
  }
}

TEST_F(RenderBuilding, AReplayShowsTheSameStructure) {
  ASSERT_EQ(footfall({"run", house(), "--out", "run", "--trajectories"}).status, 3);
  for (const char* time : {"0", "11"}) {
    const Image live = plan("ground", time);
    const Image replay = plan("ground", time, "run");
    int differences = 0;
    for (double x = 1.5; x < 17.5; x += 0.05) {
      for (const double y : {1.0, 3.0, 4.0, 6.0}) {
        const bool is_live_only = y < 2 && x > 8.5;  // the car
        if (!is_live_only && live.at(pixel(x, y)) != replay.at(pixel(x, y))) ++differences;
      }
    }
    EXPECT_EQ(differences, 0) << time;
  }
}

TEST_F(RenderBuilding, TheStackedViewPutsPeopleAtTheirHeight) {
  const engine::Session session(house(), {}, Backend::kCpu);
  const render::Building building(*session.scene());
  render::Camera camera;
  camera.set_viewport({0, 0, 1000, 480});
  camera.set_angle(stacked_angle(building));
  fit_stack(camera, building, {130, 64});

  const Image image = picture(house(), {"--stacked"});
  const auto sleeper_over = [&](double height) {
    const Point feet = camera.to_pixel({500'013.5, 5'000'006}, height);
    return image.find(palette::category(0), feet - Point{8, 36}, feet + Point{8, 0});
  };
  EXPECT_THAT(sleeper_over(5.25), testing::Not(IsEmpty()));
  EXPECT_THAT(sleeper_over(2.25), IsEmpty());
  for (const double elevation : {0, 3, 6}) {
    EXPECT_NE(image.at(camera.to_pixel({500'002, 5'000'001}, elevation)), palette::kVoid);
  }

  const Ended ended = footfall({"render", house(), "--out", "a.png", "--stacked", "--floor", "a"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("--floor is for the plan of one floor"));
}

class WatchingBuilding : public WindowTest {
 protected:
  WatchingBuilding() {
    folder.write("house.toml", read_file(house()));
    start({"house.toml", "--set", "simulation.max_time=200"});
    wait_for("scene", "House");
    click("play");
    wait_for("paused", "true");
  }
};

TEST_F(WatchingBuilding, GoesUpByElevationAndOrbitsTheStack) {
  press("Prior");
  wait_for("floor", "2");
  press("Prior");
  wait_for("floor", "1");
  click(pixel_of(13.5, 6));
  wait_for("person", "1");

  const Point middle = pixel_of(6, 4);
  press("d");
  wait_for_control("spread");
  const std::string turn = value("turn");
  drag(middle, middle + Point{80, 0});
  wait_until("an orbit", [&] { return value("turn") != turn; });
  click("Plan");
  wait_for("stacked", "false");
  EXPECT_EQ(value("turn"), "0");
}

TEST_F(WatchingBuilding, ClosesFlightsAndLifts) {
  press("x");
  click(pixel_of(13.5, 6));
  wait_for("events", "2");
  click("Exits");
  click("Lifts lift");
  wait_for("events", "3");
  press("ctrl+s");
  wait_for_control("Save");
  click("Save");
  wait_for("saves", "1");
  const std::string saved = read_file(folder.path() / "house-edited.toml");
  EXPECT_THAT(saved, HasSubstr("close = \"b\""));
  EXPECT_THAT(saved, HasSubstr("close = \"lift\""));
}

}  // namespace
}  // namespace footfall::test
