#include "engine/output/results/trajectories.hpp"

#include <gmock/gmock.h>

#include "engine/geometry/wkt.hpp"
#include "tests/output/fixtures.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

using test::query;
using test::Row;
using testing::ElementsAre;

class Trajectories : public testing::Test {
 protected:
  void set_floors(const std::vector<std::string>& names) {
    scene.floors = test::named<Floor>(names);
    for (Floor& floor : scene.floors) {
      floor.walkable =
          read_area("POLYGON ((395000 5268000, 395020.5 5268000, 395000 5268010, 395000 5268000))");
    }
  }

  [[nodiscard]] auto as_it_stands() const { return std::make_shared<const Scene>(scene); }

  Scene scene;
  test::TemporaryFolder folder;
  std::filesystem::path file = folder.path() / "trajectories.sqlite";
};

TEST_F(Trajectories, FollowTheJuPedSimLayout) {
  set_floors({"ground"});
  TrajectoryRecorder recorder(folder.path(), scene, 2.5);
  recorder.record(0, as_it_stands(), [] {
    return std::vector{test::pose_of(6, {395001.001, 5268002.002})};
  });
  recorder.close(0);

  EXPECT_THAT(test::list_folder(folder.path()), ElementsAre("trajectories.sqlite"));
  EXPECT_THAT(query(file, "PRAGMA integrity_check"), ElementsAre(Row{"ok"}));
  EXPECT_THAT(query(file, "SELECT frame, id, pos_x, pos_y, ori_x, ori_y FROM trajectory_data"),
              ElementsAre(Row{"0", "7", "395001.001", "5268002.002", "1.0", "0.0"}));
  EXPECT_THAT(query(file, "SELECT key, value FROM metadata ORDER BY key"),
              ElementsAre(Row{"footfall_format", "1"}, Row{"fps", "2.5"}, Row{"version", "2"},
                          Row{"xmax", "395020.5"}, Row{"xmin", "395000"}, Row{"ymax", "5268010"},
                          Row{"ymin", "5268000"}));
  EXPECT_THAT(query(file, "SELECT name FROM pragma_index_info('frame_id_idx')"),
              ElementsAre(Row{"frame"}, Row{"id"}));
  const std::vector<Row> geometry =
      query(file, "SELECT wkt FROM frame_data JOIN geometry ON hash = geometry_hash");
  ASSERT_EQ(geometry.size(), 1);
  EXPECT_EQ(read_area(geometry[0][0]), scene.floors[0].walkable);
}

TEST_F(Trajectories, PutEachRowInTheFileOfItsFloor) {
  set_floors({"ground", "upper", "empty"});
  TrajectoryRecorder recorder(folder.path(), scene, 10);
  for (int step = 0; step < 5; ++step) {
    recorder.record(step, as_it_stands(), [step] {
      std::vector<Pose> poses(300);
      for (int i = 0; i < 300; ++i) poses[i] = test::pose_of(i, {i + 1.0, 1.0 * step}, i / 200);
      return poses;
    });
  }
  recorder.close(4);

  const auto correct_rows = [&](const std::string& floor) {
    return query(folder.path() / ("trajectories." + floor + ".sqlite"),
                 "SELECT count(*), min(id), max(id) FROM trajectory_data "
                 "WHERE pos_x = id AND pos_y = frame");
  };
  EXPECT_THAT(correct_rows("ground"), ElementsAre(Row{"1000", "1", "200"}));
  EXPECT_THAT(correct_rows("upper"), ElementsAre(Row{"500", "201", "300"}));
  EXPECT_THAT(correct_rows("empty"), ElementsAre(Row{"0", "NULL", "NULL"}));
}

TEST_F(Trajectories, StayInOrderOverManyBatches) {
  set_floors({"ground"});
  TrajectoryRecorder recorder(folder.path(), scene, 10);
  for (int step = 0; step < 50; ++step) {
    recorder.record(step, as_it_stands(), [step] {
      std::vector<Pose> poses(3000);
      for (int i = 0; i < 3000; ++i) poses[i] = test::pose_of(i, {i + 1.0, 1.0 * step});
      return poses;
    });
  }
  recorder.close(49);

  EXPECT_THAT(query(file, "PRAGMA integrity_check"), ElementsAre(Row{"ok"}));
  EXPECT_THAT(query(file,
                    "SELECT count(*) FROM trajectory_data "
                    "WHERE rowid = 3000 * frame + id AND pos_x = id AND pos_y = frame"),
              ElementsAre(Row{"150000"}));
}

TEST_F(Trajectories, ListNoFramesAfterTheLastArrival) {
  set_floors({"ground"});
  TrajectoryRecorder recorder(folder.path(), scene, 10);
  for (int step = 0; step <= 10; ++step)
    recorder.record(step, as_it_stands(), [] { return std::vector<Pose>{}; });
  recorder.close(3);

  EXPECT_THAT(query(file, "SELECT count(*), max(frame) FROM frame_data"),
              ElementsAre(Row{"4", "3"}));
}

}  // namespace
}  // namespace footfall::engine
