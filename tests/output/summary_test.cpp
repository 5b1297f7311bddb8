#include "engine/output/results/summary.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/output/fixtures.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

using nlohmann::json;

class Summary : public testing::Test {
 protected:
  Summary() {
    scene.floors = test::named<Floor>({"ground", "upper"});
    scene.exits = test::named<Exit>({"west", "\"east\"", "unused"});
  }

  json written(const RunNotes& notes = {}) {
    write_summary(path, scene, outcome, summarise(scene, outcome), notes);
    return json::parse(test::read_file(path));
  }

  Scene scene;
  Outcome outcome;
  test::TemporaryFolder folder;
  std::filesystem::path path = folder.path() / "summary.json";
};

TEST_F(Summary, CountsArrivalsAtEveryExit) {
  outcome.people = {test::arrived_at(1, 0.1), test::arrived_at(0, 3 * 0.1),
                    test::arrived_at(1, 0.2)};
  outcome.steps = 3;
  outcome.agent_steps = 6;
  outcome.refined_tiles = 4;
  outcome.state_hash = "00ff";
  scene.settings.seed = 18446744073709551615U;

  const json summary = written();

  const json expected = json::parse(R"({
    "format": 1, "seed": 18446744073709551615, "model": "headway", "profile": "design", "dt": 0.1,
    "people": 3, "arrived": 3, "remaining": 0, "evacuation_time": 0.3, "simulated_time": 0.3,
    "steps": 3, "agent_steps": 6, "refined_tiles": 4, "state_hash": "00ff",
    "exits": {"west": 1, "\"east\"": 2, "unused": 0},
    "remaining_by_reason": {}, "remaining_groups": [], "trajectories": {}, "warnings": []})");
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(summary.at(key), value) << key;
}

TEST_F(Summary, SaysWhereTheRestStandAndWhy) {
  outcome.people = {test::arrived_at(0, 1),
                    test::still_inside(Status::kWalking, 0, {1, 1}),
                    test::still_inside(Status::kHeldUp, 0, {1.5, 1}),
                    test::still_inside(Status::kHeldUp, 0, {4, 4}),
                    test::still_inside(Status::kHeldUp, 1, {1, 1}),
                    test::still_inside(Status::kHeldUp, 0, {-1, 1})};

  const json summary = written();

  EXPECT_TRUE(summary.at("evacuation_time").is_null());
  EXPECT_EQ(summary.at("remaining"), 5);
  EXPECT_EQ(summary.at("remaining_by_reason"), json::parse(R"({"held_up": 4, "walking": 1})"));
  EXPECT_EQ(summary.at("remaining_groups"), json::parse(R"([
    {"count": 2, "reason": "held_up", "floor": "ground", "x": 1.5, "y": 1, "id": 3},
    {"count": 1, "reason": "walking", "floor": "ground", "x": 1, "y": 1, "id": 2},
    {"count": 1, "reason": "held_up", "floor": "upper", "x": 1, "y": 1, "id": 5},
    {"count": 1, "reason": "held_up", "floor": "ground", "x": -1, "y": 1, "id": 6}])"));
}

TEST_F(Summary, ListsOnlyTheLargestGroupsButCountsEveryone) {
  for (int i = 0; i < 1000; ++i) {
    outcome.people.push_back(test::still_inside(Status::kNoRoute, 0, {395000.0 + 10 * i, 5268000}));
  }
  outcome.people.push_back(outcome.people.back());

  const json summary = written();

  EXPECT_EQ(summary.at("remaining_groups").size(), kMostRemainingGroups);
  EXPECT_EQ(summary.at("remaining_groups").at(0).at("id"), 1000);
  EXPECT_EQ(summary.at("remaining_by_reason").at("no_route"), 1001);
}

TEST_F(Summary, StaysValidWhenAWarningIsNotUtf8) {
  const std::vector<std::string> warnings = {"caf\xE9.csv"};
  RunNotes notes;
  notes.warnings = warnings;
  EXPECT_EQ(written(notes).at("warnings"), json::array({"caf\uFFFD.csv"}));
}

TEST_F(Summary, NamesItsTrajectoryFiles) {
  const std::vector<std::string> files = {"trajectories.a.sqlite", "trajectories.b.sqlite"};
  RunNotes notes;
  notes.trajectory_files = files;
  EXPECT_EQ(written(notes).at("trajectories").at("upper"), files[1]);
}

}  // namespace
}  // namespace footfall::engine
