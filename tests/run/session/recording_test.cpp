#include <algorithm>

#include "engine/geometry/area.hpp"
#include "engine/output/results/trajectory_file.hpp"
#include "engine/run/session/recording.hpp"
#include "tests/run/session/fixture.hpp"

namespace footfall::engine {
namespace {

using testing::HasSubstr;

const std::string kEvents = R"toml(
[[measure]]
name = "line"
line = "LINESTRING (3 0, 3 10)"
[[event]]
at = 2
block = "POLYGON ((5 3, 6 3, 6 5, 5 5, 5 3))"
close = "west"
[[event]]
at = 3
exit = { name = "new", area = "POLYGON ((8 0, 10 0, 10 1, 8 1, 8 0))" }
crowd = { name = "late; and large", count = 7, radius = 0.3 }
)toml";

class Recordings : public test::SessionFixture {
 protected:
  Recordings() { run(write_scene(kEvents), true); }

  void change_database(const std::string& sql) const {
    Database(out / "trajectories.sqlite", Database::Use::kWrite).execute(sql);
  }

  void expect_refusal(const std::string& message) const {
    EXPECT_THAT([&] { return Recording(out).frame(5); },
                testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }

  std::filesystem::path out = folder.path() / "out";
};

TEST_F(Recordings, ShowWhatTheLiveRunShowed) {
  Recording recording(out);
  Session session = open(kEvents);
  for (const int step : {0, 19, 20, 30, 80}) {
    step_to(session, step);
    const Frame live = session.frame();
    const Frame replayed = recording.frame(step);
    EXPECT_EQ(replayed.arrived, live.arrived);
    EXPECT_EQ(replayed.scene->floors[0].walkable, live.scene->floors[0].walkable);
    for (std::size_t exit = 0; exit < live.scene->exits.size(); ++exit) {
      EXPECT_EQ(replayed.scene->exits[exit].area, live.scene->exits[exit].area);
      EXPECT_EQ(replayed.scene->exits[exit].is_open, live.scene->exits[exit].is_open);
    }
    EXPECT_EQ(replayed.scene->exits[2].area.empty(), step < 30);
    ASSERT_EQ(std::ssize(replayed.instances), live.people - live.arrived);
    for (const Instance& instance : live.instances) {
      if (instance.radius == 0) continue;
      const Instance& twin =
          *std::ranges::find(replayed.instances, instance.person, &Instance::person);
      EXPECT_NEAR(replayed.origins[0].x + twin.x, live.origins[0].x + instance.x, 1e-4);
      EXPECT_NEAR(twin.radius, instance.radius, 1e-3);
      EXPECT_EQ(replayed.scene->crowds[twin.crowd].name, live.scene->crowds[instance.crowd].name);
      if (step == 19) {
        EXPECT_NEAR(twin.speed, instance.speed, 0.5);
      }
    }
  }
  EXPECT_EQ(recording.frame(0).scene->measures.size(), 1);
  EXPECT_EQ(recording.arrivals().size(), 127);
  EXPECT_EQ(recording.frame(recording.frames() - 1).arrived, 127);
}

TEST_F(Recordings, HoldABuildingsStructure) {
  run(test::source_path("tests/cuda_check/scenes/storeys.toml"), true);
  Recording recording(out);
  const std::shared_ptr<const Scene> scene = recording.frame(50).scene;
  EXPECT_EQ(scene->floors[1].elevation, 1);
  const Flight& escalator = scene->floors.at(3).flight.value();
  EXPECT_EQ(escalator.kind, FlightKind::kEscalator);
  EXPECT_FALSE(escalator.goes_down);
  EXPECT_EQ(escalator.upper.floor, 1);
  EXPECT_EQ(run_of(escalator), (Point{2, 0}));
  EXPECT_EQ(scene->lifts.at(0).stops.at(1).floor, 1);
  EXPECT_EQ(scene->doors.at(0).max_flow, 1);
  EXPECT_FALSE(scene->doors.at(0).is_open);
  EXPECT_TRUE(recording.frame(70).scene->doors.at(0).is_open);
  EXPECT_EQ(scene->doors.at(1).one_way, -1);
  EXPECT_TRUE(scene->doors.at(1).service_time);
  EXPECT_EQ(scene->waypoints.at(0).floor, 1);
  EXPECT_EQ(square_metres(std::get<Emission>(scene->crowds.at(3).start).area), 1);

  Database(out / "trajectories.stair.sqlite", Database::Use::kWrite)
      .execute("UPDATE footfall_features SET name = 'attic' WHERE kind = 'upper end'");
  expect_refusal("trajectories.stair.sqlite: its flight lacks an end on a floor");
}

TEST_F(Recordings, OpenWithOnlyJuPedSimsTables) {
  change_database(
      "DROP TABLE footfall_features; DROP TABLE footfall_people; "
      "DELETE FROM metadata WHERE key = 'footfall_format'");
  const Frame frame = Recording(out).frame(0);
  EXPECT_EQ(frame.instances.size(), 120);
  EXPECT_EQ(frame.instances[0].radius, 0.2F);
}

TEST_F(Recordings, DamageIsRefusedWithThePlace) {
  change_database("UPDATE trajectory_data SET id = 999 WHERE id = 1");
  expect_refusal("trajectories.sqlite: the run has no person 999");
  change_database("UPDATE geometry SET wkt = 'POLY'");
  expect_refusal("its geometry is damaged");
  change_database("UPDATE metadata SET value = 2 WHERE key = 'footfall_format'");
  expect_refusal("a later Footfall wrote it");
  folder.write("out/trajectories.sqlite", "words, and enough of them to be taken for a header");
  expect_refusal("not a database");
  folder.write("out/people.csv", "id,crowd,exit,exit_time\n1,staff,north,3\n");
  expect_refusal("people.csv:2: the run has no exit \"north\"");
  std::filesystem::remove_all(out);
  run(write_scene(), false);
  expect_refusal("the run has no trajectories. Run the scene again with --trajectories.");
  folder.write("out/summary.json", "[");
  expect_refusal("not the summary of a run");
  std::filesystem::remove_all(out);
  expect_refusal("there is no summary.json here");
}

}  // namespace
}  // namespace footfall::engine
