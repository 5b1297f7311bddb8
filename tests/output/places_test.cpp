#include <gmock/gmock.h>

#include <map>

#include "engine/output/report/storeys.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "footfall/simulation.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

// As an import writes it: no [[staircase]], and the landings of two stairs in one floor.
constexpr std::string_view kTwoStairs = R"toml(
floor = [
  { name = "low", walkable = "POLYGON ((0 0, 20 0, 20 4, 0 4, 0 0))" },
  { name = "half", elevation = 1.5, walkable = "MULTIPOLYGON (((0 7, 3 7, 3 8.5, 0 8.5, 0 7)), ((17 7, 20 7, 20 8.5, 17 8.5, 17 7)))" },
  { name = "high", elevation = 3, walkable = "POLYGON ((0 0, 20 0, 20 4, 0 4, 0 0))" }]
stair = [
  { name = "west", lower = { floor = "low", edge = "LINESTRING (0 4, 1.4 4)" }, upper = { floor = "half", edge = "LINESTRING (0 7, 1.4 7)" } },
  { name = "up", lower = { floor = "low", edge = "LINESTRING (17 4, 18.4 4)" }, upper = { floor = "half", edge = "LINESTRING (17 7, 18.4 7)" } },
  { name = "on", lower = { floor = "half", edge = "LINESTRING (18.6 7, 20 7)" }, upper = { floor = "high", edge = "LINESTRING (18.6 4, 20 4)" } },
  { name = "west-2", lower = { floor = "half", edge = "LINESTRING (1.6 7, 3 7)" }, upper = { floor = "high", edge = "LINESTRING (1.6 4, 3 4)" } }]
exit = [{ name = "out", area = "POLYGON ((9 0, 11 0, 11 0.5, 9 0.5, 9 0))" }]
crowd = [{ name = "early", floor = "high", positions = [[3, 2]] },
         { name = "late", floor = "high", positions = [[17, 2]], premovement = 20 }]
)toml";

// Smoke over the far room passes 3 / 10 m at 30 s. The one person is in it from about 39 s.
constexpr std::string_view kSmokyCorridor = R"toml(
floor = [{ name = "g", walkable = "POLYGON ((0 0, 30 0, 30 2, 0 2, 0 0))" }]
exit = [{ name = "out", area = "POLYGON ((29 0, 30 0, 30 2, 29 2, 29 0))" }]
room = [{ name = "near", area = "POLYGON ((0 0, 10 0, 10 2, 0 2, 0 0))" },
        { name = "far", area = "POLYGON ((21 0, 30 0, 30 2, 21 2, 21 0))" }]
crowd = [{ name = "one", positions = [[1, 1]], speed = 1, premovement = 20 }]
hazard = [{ name = "smoke", area = "POLYGON ((20 0, 30 0, 30 2, 20 2, 20 0))", extinction = [[0, 0], [100, 1]] }]
)toml";

class Places : public testing::Test {
 protected:
  footfall::Simulation start(std::string_view text, std::vector<std::string> overrides = {}) {
    SimulationOptions options;
    options.scene.overrides = std::move(overrides);
    options.out = folder.path() / "out";
    options.backend = Backend::kCpu;
    return footfall::Simulation(folder.write("scene.toml", text), options);
  }
  [[nodiscard]] std::map<std::string, Row> rows_by_name() const {
    std::map<std::string, Row> rows;
    for (const Row& row : read_csv(folder.path() / "out/report.places.csv")) rows[row[1]] = row;
    rows.erase("name");
    return rows;
  }
  [[nodiscard]] std::string page() const { return read_file(folder.path() / "out/report.html"); }

  TemporaryFolder folder;
};

TEST_F(Places, ClearWithinASecondOfTheLastPersonWithLandingsInTheirStair) {
  footfall::Simulation simulation = start(kTwoStairs);
  const std::vector<std::string> surfaces = simulation.names().floors;
  std::map<std::string, double> last_seen;
  for (; !simulation.finished(); simulation.step()) {
    for (const PersonPosition& it : simulation.positions()) {
      const std::string& surface = surfaces[it.floor];
      const char* stair = it.x < 10 ? "west" : "up to on";
      last_seen[surface == "low" || surface == "high" ? surface : stair] = simulation.time();
    }
  }
  const std::map<std::string, Row> rows = rows_by_name();
  ASSERT_EQ(rows.size(), 4);
  ASSERT_EQ(last_seen.size(), 4);
  for (const auto& [name, time] : last_seen) {
    EXPECT_THAT(std::stod(rows.at(name)[3]),
                testing::AllOf(testing::Gt(time), testing::Le(time + 1)))
        << name;
  }
  EXPECT_THAT(page(), testing::Not(testing::HasSubstr("half, at 1.5 m")));
}

TEST(Storeys, JoinAStairThroughATower) {
  const engine::Scene scene = engine::read_scene(source_path("scenes/tower.toml"));
  const report::Storeys storeys(scene);
  ASSERT_EQ(storeys.stairs().size(), scene.staircases.size());
  for (std::size_t stair = 0; stair < scene.staircases.size(); ++stair) {
    EXPECT_EQ(storeys.stairs()[stair].name, scene.staircases[stair].name);
    EXPECT_EQ(storeys.stairs()[stair].flights, scene.staircases[stair].flights);
    EXPECT_EQ(storeys.stairs()[stair].landings.size(), scene.staircases[stair].landings.size());
  }
}

TEST_F(Places, HoldTheAvailableTimeAgainstTheRequiredAndTheVerdictFollows) {
  footfall::Simulation exposed = start(kSmokyCorridor);
  exposed.step_until(200);
  const RunReport result = exposed.report();
  ASSERT_TRUE(result.evacuation_time);
  EXPECT_EQ(result.tenability.value().people, 1);
  const Row far = rows_by_name().at("far");
  EXPECT_NEAR(std::stod(far[4]), 30, 0.1);
  EXPECT_EQ(far[5], "visibility");
  EXPECT_NEAR(std::stod(far[6]), 30 - *result.evacuation_time, 0.1);
  EXPECT_NEAR(std::stod(far[7]), 30.5 - *result.evacuation_time, 0.6);
  EXPECT_EQ(rows_by_name().at("near")[4], "");
  EXPECT_THAT(page(), testing::HasSubstr("Not tenable: 1 person passed a tenability limit"));
  EXPECT_THAT(page(), testing::Not(testing::HasSubstr("notice good")));

  // At 5 m the limit is passed at 60 s, which is after they have left.
  start(kSmokyCorridor, {"tenability.visibility=5"}).step_until(200);
  EXPECT_NEAR(std::stod(rows_by_name().at("far")[6]), 60 - *result.evacuation_time, 0.1);
  EXPECT_THAT(page(), testing::HasSubstr("Nobody passed a tenability limit"));
}

}  // namespace
}  // namespace footfall::test
