#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/cli/program.hpp"
#include "tests/output/readers.hpp"

namespace footfall::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class RunCommand : public ProgramTest {
 protected:
  [[nodiscard]] json summary() const { return json::parse(read_file(out / "summary.json")); }

  [[nodiscard]] json summary_of(const Arguments& options) const {
    const Ended ended = footfall(run_room(options));
    EXPECT_EQ(ended.status, 0) << ended.errors;
    return summary();
  }

  void add_upper_floor() {
    folder.write("room.toml", read_file(scene) + R"toml(
      [[floor]]
      name = "up/stairs"
      elevation = 3
      walkable = "POLYGON ((0 0, 5 0, 5 5, 0 5, 0 0))"
      [[exit]]
      name = "ladder"
      floor = "up/stairs"
      area = "POLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))"
      [[crowd]]
      name = "guests"
      floor = "up/stairs"
      area = "POLYGON ((2 2, 5 2, 5 5, 2 5, 2 2))"
      count = 3)toml");
  }
};

TEST_F(RunCommand, GetsEveryoneOutAndWritesFilesThatAgree) {
  const Ended ended = footfall(run_room({"--backend", "cpu"}));

  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("Room: 60 people out in "));
  EXPECT_EQ(ended.errors, "");
  EXPECT_THAT(list_beside_report(out), ElementsAre("crossings.csv", "people.csv", "summary.json"));

  const json result = summary();
  EXPECT_EQ(result.at("backend"), "cpu");
  EXPECT_EQ(result.at("exits").at("west"), 60);
  EXPECT_GT(result.at("timing").at("step_s"), 0);

  const std::vector<Row> people = read_csv(out / "people.csv");
  ASSERT_EQ(people.size(), 61);
  double last_out = 0;
  for (int id = 1; id <= 60; ++id) last_out = std::max(last_out, std::stod(people[id].at(4)));
  EXPECT_EQ(result.at("evacuation_time"), last_out);

  // Everyone walks west, from the right of a line drawn northwards to its left.
  int net_crossings = 0;
  for (const Row& row : read_csv(out / "crossings.csv")) {
    if (row.at(0) == "middle") net_crossings += std::stoi(row.at(3));
  }
  EXPECT_EQ(net_crossings, -60);
}

TEST_F(RunCommand, WritesResultsWhenTimeRunsOut) {
  const Ended ended = footfall(run_room({"--set", "simulation.max_time=0.7", "--trajectories",
                                         "--fps", "20", "--set", "crowd.staff.count=10"}));

  ASSERT_EQ(ended.status, 3) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("10 of 10 people still inside"));
  EXPECT_TRUE(summary().at("evacuation_time").is_null());
  EXPECT_EQ(summary().at("simulated_time"), 0.7);
  EXPECT_EQ(summary().at("interrupted"), false);
  EXPECT_THAT(query(out / "trajectories.sqlite",
                    "SELECT count(*), min(frame), max(frame) FROM trajectory_data"),
              ElementsAre(Row{"150", "0", "14"}));
}

TEST_F(RunCommand, GivesOneHashWhateverTheThreadsOrOutput) {
  const json hash = summary_of({}).at("state_hash");
  const std::string people = read_file(out / "people.csv");
  for (const int threads : {1, 2, 7}) {
    const json result = summary_of({"--threads", std::to_string(threads)});
    EXPECT_EQ(result.at("threads"), threads);
    EXPECT_EQ(result.at("state_hash"), hash);
  }
  EXPECT_EQ(summary_of({"--trajectories"}).at("state_hash"), hash);
  EXPECT_EQ(summary_of({"--trajectories", "--fps", "3"}).at("state_hash"), hash);
  EXPECT_EQ(read_file(out / "people.csv"), people);
}

TEST_F(RunCommand, TakesTheSeedFromTheFlagBeforeTheScene) {
  const json reseeded = summary_of({"--seed", "010", "--set", "simulation.seed=3"});
  EXPECT_EQ(reseeded.at("seed"), 10);
  EXPECT_EQ(reseeded.at("state_hash"),
            summary_of({"--set", "simulation.seed=10"}).at("state_hash"));
  EXPECT_NE(reseeded.at("state_hash"), summary_of({}).at("state_hash"));
}

TEST_F(RunCommand, ReplacesAnEarlierRunAndNothingElse) {
  add_upper_floor();
  fs::create_directory(out);
  const fs::path notes = folder.write("out/notes.txt", "mine");
  folder.write("out/trajectories.copy.sqlite", "mine");

  EXPECT_EQ(summary_of({"--trajectories"}).at("trajectories").size(), 2);
  EXPECT_THAT(
      query(out / "trajectories.up_stairs.sqlite", "SELECT min(id), max(id) FROM trajectory_data"),
      ElementsAre(Row{"61", "63"}));

  EXPECT_EQ(summary_of({"--seed", "2"}).at("seed"), 2);
  EXPECT_THAT(list_beside_report(out), ElementsAre("crossings.csv", "notes.txt", "people.csv",
                                                   "summary.json", "trajectories.copy.sqlite"));
  EXPECT_EQ(read_file(notes), "mine");
}

TEST_F(RunCommand, KeepsEarlierResultsWhenAWriteFails) {
  ASSERT_EQ(footfall(run_room({"--trajectories"})).status, 0);
  const auto before = files_in_out();

  for (const Arguments& options : {Arguments{"--seed", "2"}, Arguments{"--trajectories"}}) {
    const Ended ended = Program(folder.path(), run_room(options), {.largest_file = 1000}).wait();
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.errors, HasSubstr("cannot write"));
    EXPECT_TRUE(files_in_out() == before);
  }
}

TEST_F(RunCommand, LeavesValidResultsWhenInterrupted) {
  Program program(folder.path(), run_room({"--trajectories", "--set", "simulation.max_time=36000",
                                           "--set", "crowd.staff.premovement=35000"}));
  // The folder appears just before the first step.
  while (program.running() && !fs::exists(out)) std::this_thread::yield();
  program.send(SIGINT);
  const Ended ended = program.wait();

  ASSERT_EQ(ended.status, 130) << ended.errors;
  EXPECT_THAT(list_beside_report(out),
              ElementsAre("crossings.csv", "people.csv", "summary.json", "trajectories.sqlite"));
  EXPECT_EQ(summary().at("interrupted"), true);
  EXPECT_EQ(summary().at("remaining"), 60);
  EXPECT_EQ(read_csv(out / "people.csv").size(), 61);
  const int frames = summary().at("steps").get<int>() + 1;
  EXPECT_THAT(query(out / "trajectories.sqlite", "SELECT count(*) FROM trajectory_data"),
              ElementsAre(Row{std::to_string(60 * frames)}));
}

TEST_F(RunCommand, ShowsProgressOnATerminalUnlessQuiet) {
  const Surroundings terminal{.largest_file = {}, .errors_to_terminal = true};
  EXPECT_THAT(Program(folder.path(), run_room(), terminal).wait().errors,
              testing::AllOf(HasSubstr("0 of 60 out"), testing::EndsWith("\r\x1b[K")));

  const Ended quiet = Program(folder.path(), run_room({"--quiet"}), terminal).wait();
  EXPECT_EQ(quiet.status, 0);
  EXPECT_EQ(quiet.output + quiet.errors, "");
}

}  // namespace
}  // namespace footfall::test
