// The parts of the viewer that need no OpenGL.
#include <gtest/gtest.h>

#include "render/drawing/text.hpp"
#include "render/overlays/density_map.hpp"
#include "render/playback/playback.hpp"
#include "tests/support/files.hpp"

namespace footfall::render {
namespace {

// People on a square lattice that fills a strip of ground 50 m long.
engine::Frame lattice(double width, double spacing) {
  const Point corner = {500'000, 5'000'000};
  auto scene = std::make_shared<engine::Scene>();
  scene->floors.emplace_back().walkable = {{corners({corner, corner + Point{50, width}})}};
  engine::Frame frame;
  frame.scene = scene;
  frame.origins = {corner};
  for (int column = 0; (column + 0.5) * spacing < 50; ++column) {
    for (int row = 0; (row + 0.5) * spacing < width; ++row) {
      engine::Instance& instance = frame.instances.emplace_back();
      instance.x = static_cast<float>((column + 0.5) * spacing);
      instance.y = static_cast<float>((row + 0.5) * spacing);
      instance.radius = 0.2F;
    }
  }
  return frame;
}

TEST(DensityMap, ReadsAnEvenCrowdEvenlyUpToTheWallsAndAcrossTiles) {
  DensityMap map;
  for (const double width : {2.0, 40.0}) {
    const engine::Frame frame = lattice(width, 0.5);
    map.update(frame, {0});
    for (int i = 0; i <= 500; ++i) {
      EXPECT_NEAR(map.at(frame.origins[0] + Point{50, width} * (i / 500.0)), 4, 0.05) << i;
    }
  }
}

TEST(DensityMap, PutsALoneWalkerAtFruinsLevelA) {
  const engine::Frame frame = lattice(50, 50);
  DensityMap map;
  map.update(frame, {0});
  EXPECT_GT(map.at(frame.origins[0] + Point{25, 25}), 0.1);
  EXPECT_LT(map.at(frame.origins[0] + Point{25, 25}), 0.31);
  EXPECT_EQ(map.at(frame.origins[0] + Point{35, 25}), 0);
  EXPECT_EQ(map.at({0, 0}), 0);
}

TEST(History, StaysSmallAndKeepsItsFlowsInALongRun) {
  History history;
  for (std::int64_t second = 0; second < 100'000; ++second) {
    const auto time = static_cast<double>(second);
    if (history.is_due(time)) history.add({time, 0, {3 * second}});
  }
  EXPECT_LE(history.samples().size(), 512);
  EXPECT_GT(history.samples().back().time, 99'000);
  EXPECT_DOUBLE_EQ(history.flow(0, history.sample_at(50'000)), 3);
  EXPECT_EQ(history.flow(1, 5), 0);  // an exit that was added later
}

TEST(Text, RoundsTimesAsAWhole) {
  EXPECT_EQ(clock_time(59.96), "1:00.0");
  EXPECT_EQ(clock_time(3725.3), "1:02:05.3");
  EXPECT_EQ(grouped(1'004'030), "1,004,030");
}

class Playing : public testing::Test {
 protected:
  Playing() { playback.open(file); }

  void run(int steps) {
    for (int i = 0; i < steps; ++i) playback.step();
  }

  test::TemporaryFolder folder;
  std::filesystem::path file =
      folder.write("a.toml", test::read_file(test::source_path("tests/render/corridor.toml")));
  Playback playback{{}, Backend::kCpu};
  const engine::ParameterInfo& parameter = engine::parameter_table().front();
};

TEST_F(Playing, ThePlotsGoBackWithUndoAndReset) {
  run(50);
  playback.edit(engine::SwitchOpening{{engine::Switchable::Kind::kExit, 1}, false});
  run(250);
  EXPECT_EQ(playback.snapshot().history->samples().back().remaining, 48);
  playback.undo();
  const std::shared_ptr<const History> history = playback.snapshot().history;
  EXPECT_NEAR(history->samples().back().time, 5, 1e-6);
  EXPECT_EQ(history->samples().back().remaining, 78);
  playback.reset();
  EXPECT_EQ(playback.snapshot().history->samples().size(), 1);
}

TEST_F(Playing, ADragBetweenTwoStepsIsOneEvent) {
  for (const float value : {1.5F, 2.0F, 2.5F}) playback.tune({&parameter, value, 1});
  playback.tune({&parameter, 3, 2});
  run(1);
  const Snapshot snapshot = playback.snapshot();
  EXPECT_EQ(snapshot.live->timeline.size(), 2);
  EXPECT_EQ(snapshot.scene().settings.parameters.*parameter.member, 3);
  playback.undo();
  EXPECT_EQ(playback.snapshot().live->parameters.*parameter.member, 2.5F);
}

TEST_F(Playing, SavingOverTheSceneIsNoReasonToReload) {
  playback.tune({&parameter, 2, 1});
  playback.save(file);
  EXPECT_NE(test::read_file(file).find(parameter.name), std::string::npos);
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(playback.watch_files());

  folder.write("a.toml", "half writ");
  EXPECT_FALSE(playback.watch_files());
  EXPECT_TRUE(playback.watch_files());
  EXPECT_FALSE(playback.watch_files());
}

TEST_F(Playing, SlowMotionGlidesFromEachStepToTheNext) {
  Controls controls;
  controls.speed = 0.125;
  playback.set_controls(controls);
  run(20);
  const Snapshot before = playback.snapshot();
  run(1);
  const Snapshot after = playback.snapshot();
  EXPECT_NEAR(after.blend_seconds, 0.8, 0.21);

  std::map<std::uint32_t, Point> was;
  for (const engine::Instance& instance : before.frame().instances) {
    if (instance.radius > 0) was[instance.person] = {instance.x, instance.y};
  }
  ASSERT_EQ(after.visuals.bodies->extras.size(), after.frame().instances.size());
  for (std::size_t i = 0; i < after.frame().instances.size(); ++i) {
    const engine::Instance& instance = after.frame().instances[i];
    const InstanceExtra& extra = after.visuals.bodies->extras[i];
    if (instance.radius == 0) continue;
    EXPECT_LT(length(Point{instance.x + extra.back_x, instance.y + extra.back_y} -
                     was.at(instance.person)),
              1e-5);
  }
}

}  // namespace
}  // namespace footfall::render
