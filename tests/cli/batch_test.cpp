#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "tests/cli/program.hpp"
#include "tests/output/readers.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;

class BatchCommand : public ProgramTest {
 protected:
  static Arguments batch(const std::string& into, const Arguments& options = {}, int runs = 6) {
    Arguments arguments{"batch",  "room.toml",          "--out",   into,
                        "--runs", std::to_string(runs), "--sweep", "model.time_gap=0.9,1.2"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return arguments;
  }
  [[nodiscard]] std::string rows_in(const std::string& name) const {
    return read_file(folder.path() / name / "runs.csv");
  }
  [[nodiscard]] std::string plain_rows(int runs = 6) const {
    EXPECT_EQ(footfall(batch("plain", {"--threads", "1"}, runs)).status, 0);
    return rows_in("plain");
  }
  [[nodiscard]] nlohmann::json summary() const {
    return nlohmann::json::parse(read_file(out / "summary.json"));
  }

  // The bytes of the journal's runs.
  [[nodiscard]] std::uintmax_t journalled() const {
    std::uintmax_t bytes = 0;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(out / "journal", ignored)) {
      if (entry.path().extension() == ".jsonl") bytes += entry.file_size();
    }
    return bytes;
  }
  void await_a_run(const Program& program) const {
    for (const std::uintmax_t before = journalled(); program.running() && journalled() == before;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
};

TEST_F(BatchCommand, GivesARowForEachCaseAndSeedAndMakesNoRunTwice) {
  const Ended first = footfall(batch("out", {"--seed", "5"}, 2));
  ASSERT_EQ(first.status, 0) << first.errors;
  const std::vector<Row> rows = read_csv(out / "runs.csv");
  ASSERT_EQ(rows.size(), 5);
  EXPECT_EQ(rows[0], (Row{"model.time_gap", "seed", "status", "evacuation_time", "remaining",
                          "state_hash"}));
  ASSERT_EQ(
      footfall({"run", "room.toml", "--out", "one", "--seed", "6", "--set", "model.time_gap=1.2"})
          .status,
      0);
  const auto single = nlohmann::json::parse(read_file(folder.path() / "one/summary.json"));
  EXPECT_EQ(rows[4], (Row{"1.2", "6", "ok", rows[4][3], "0", single["state_hash"]}));
  EXPECT_EQ(std::stod(rows[4][3]), single["evacuation_time"]);
  EXPECT_NEAR(summary()["cases"][1]["evacuation_time"]["mean"],
              (std::stod(rows[3][3]) + std::stod(rows[4][3])) / 2, 1e-3);

  folder.write("room.toml", "# A comment changes nothing.\n" + read_file(scene));
  EXPECT_THAT(footfall(batch("out", {"--seed", "5"}, 3)).output, HasSubstr("Made 2 runs"));
}

TEST_F(BatchCommand, KeepsRunsThatLeavePeopleInsideAsFailed) {
  const Ended ended = footfall({"batch", "room.toml", "--out", "out", "--runs", "2", "--sweep",
                                "simulation.max_time=3,300"});
  EXPECT_EQ(ended.status, 3);
  const std::vector<Row> rows = read_csv(out / "runs.csv");
  ASSERT_EQ(rows.size(), 5);
  EXPECT_THAT(rows[1], testing::ElementsAre("3", "1", "failed", "", testing::Ne("0"), testing::_));
  EXPECT_EQ(summary()["failed"], 2);
  EXPECT_TRUE(summary()["cases"][0]["evacuation_time"]["p95"].is_null());
  EXPECT_THAT(read_file(out / "report.html"), HasSubstr("2 of 4 runs failed"));
}

TEST_F(BatchCommand, WarnsOfRunsInWhichBodiesPassedThroughEachOther) {
  folder.write("room.toml", R"toml(format = 1
floor = [{ name = "lane", walkable = "POLYGON ((0 0, 12 0, 12 0.5, 0 0.5, 0 0))" }]
exit = [{ name = "west", area = "POLYGON ((0 0, 1 0, 1 0.5, 0 0.5, 0 0))" },
        { name = "east", area = "POLYGON ((11 0, 12 0, 12 0.5, 11 0.5, 11 0))" }]
crowd = [{ name = "a", positions = [[3, 0.25]], exits = ["east"] },
         { name = "b", positions = [[9, 0.25]], exits = ["west"] }]
)toml");
  EXPECT_THAT(footfall(batch("out", {}, 2)).errors, HasSubstr("in 4 of the runs, bodies passed"));
}

TEST_F(BatchCommand, DoesNotPassOverAFailureAfterConvergence) {
  Arguments arguments{"batch",  "room.toml",
                      "--out",  "all",
                      "--runs", "150",
                      "--set",  "crowd.staff.count=1",
                      "--set",  "simulation.max_time=60"};
  ASSERT_EQ(footfall(arguments).status, 0);
  const std::vector<Row> rows = read_csv(folder.path() / "all/runs.csv");
  // Start so that the one slowest run is the sixtieth, and allow just too little time for it.
  const Row& slowest = *std::ranges::max_element(rows.begin() + 60, rows.end(), {},
                                                 [](const Row& it) { return std::stod(it[2]); });
  const auto first = std::stoi(slowest[0]) - 59;
  for (int row = first; row < first + 59; ++row)
    ASSERT_LT(std::stod(rows[row][2]), std::stod(slowest[2]) - 0.2);
  arguments = {"batch",  "room.toml",
               "--out",  "out",
               "--runs", "60",
               "--seed", std::to_string(first),
               "--set",  "crowd.staff.count=1",
               "--set",  "simulation.max_time=" + std::to_string(std::stod(slowest[2]) - 0.2)};
  ASSERT_EQ(footfall(arguments).status, 3);
  arguments.insert(arguments.end(), {"--converge", "0.9"});
  EXPECT_EQ(footfall(arguments).status, 3);
  EXPECT_EQ(summary()["runs"], 59);
  EXPECT_THAT(read_file(out / "report.html"), HasSubstr("a case converged, 1 failed"));
}

TEST_F(BatchCommand, HasTheSameRowsFromShards) {
  const std::string expected = plain_rows();
  for (const std::string shard : {"0", "1", "2"}) {
    ASSERT_EQ(footfall(batch("part" + shard, {"--shard", shard + "/3"})).status, 0);
  }
  EXPECT_EQ(read_csv(folder.path() / "part1/runs.csv").size(), 5);
  const Ended lacking = footfall(batch("out", {"--merge", "part0", "part1"}));
  EXPECT_EQ(lacking.status, 2);
  EXPECT_THAT(lacking.errors, HasSubstr("lack 4 of the 12 runs"));
  EXPECT_THAT(footfall(batch("out", {"--merge", "part0", "part1", "part2"})).output,
              HasSubstr("Made 0 runs"));
  EXPECT_EQ(rows_in("out"), expected);

  Program one(folder.path(), batch("shared", {"--shard", "1/2"}));
  Program two(folder.path(), batch("shared", {"--shard", "2/2"}));
  EXPECT_EQ(one.wait().status, 0);
  EXPECT_EQ(two.wait().status, 0);
  EXPECT_EQ(rows_in("shared"), expected);
}

TEST_F(BatchCommand, IsSharedAmongSlurmTasksThatHaveNoMpi) {
  const std::string expected = plain_rows();
  const auto as_task = [&](const std::string& task, const Arguments& options) {
    const Arguments srun{"/usr/bin/env", "SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID=" + task};
    return Program(folder.path(), batch("out", options), {{}, false, srun}).wait();
  };
  const Ended first = as_task("0", {});
  EXPECT_THAT(first.errors, HasSubstr("no MPI between them"));
  EXPECT_THAT(first.output, HasSubstr("Made 6 runs"));
  EXPECT_THAT(as_task("1", {}).output, HasSubstr("Made 6 runs"));
  EXPECT_EQ(rows_in("out"), expected);
  EXPECT_EQ(as_task("0", {"--converge", "0.05"}).status, 2);
}

// The folders are as release 0.1.0 wrote them, less their reports. Two are shards of a batch.
TEST_F(BatchCommand, ReportsAndMergesTheRunsOfTheFirstReleaseButAddsNone) {
  copy(source_path("tests/cli/batches-0.1.0"), folder.path(),
       std::filesystem::copy_options::recursive);
  std::vector<Row> stored = read_csv(folder.path() / "part0/runs.csv");
  const std::vector<Row> rest = read_csv(folder.path() / "part1/runs.csv");
  stored.insert(stored.end(), rest.begin() + 1, rest.end());
  ASSERT_EQ(stored.size(), 5);

  const Ended merged = footfall(batch("out", {"--merge", "part0", "part1"}, 2));
  ASSERT_EQ(merged.status, 0) << merged.errors;
  EXPECT_THAT(read_csv(out / "runs.csv"), testing::UnorderedElementsAreArray(stored));
  EXPECT_EQ(summary()["made_by"], "0.1.0");
  EXPECT_THAT(read_file(out / "report.html"), HasSubstr("made by Footfall 0.1.0"));
  EXPECT_THAT(footfall(batch("out", {}, 2)).output, HasSubstr("Made 0 runs"));
  EXPECT_THAT(footfall(batch("part0", {"--shard", "0/2"}, 2)).output, HasSubstr("Made 0 runs"));

  ASSERT_EQ(footfall(batch("new", {"--shard", "1/2"}, 2)).status, 0);
  const std::uintmax_t before = journalled();
  for (const Arguments& mixing : {batch("out", {}, 3), batch("part0", {}, 2),
                                  batch("mixed", {"--merge", "part0", "new"}, 2)}) {
    const Ended refused = footfall(mixing);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, HasSubstr("afresh in a new folder"));
  }
  EXPECT_EQ(journalled(), before);
}

TEST_F(BatchCommand, OpensABatchWhosePositionsWereInWindows1252) {
  copy(source_path("tests/cli/batches-0.1.0/latin"), out, std::filesystem::copy_options::recursive);
  const std::string stored = rows_in("out");
  folder.write("starts.csv", "x,y,Straße\n9,5,a\n");
  const Ended ended = footfall({"batch", "room.toml", "--out", "out", "--runs", "2", "--set",
                                "crowd.staff.positions=starts.csv"});
  EXPECT_THAT(ended.output, HasSubstr("Made 0 runs")) << ended.errors;
  EXPECT_EQ(rows_in("out"), stored);
}

TEST_F(BatchCommand, KeepsTheGoverningRunThatOnlyTheFirstReleaseCouldMake) {
  copy(source_path("tests/cli/batches-0.1.0/latin"), out, std::filesystem::copy_options::recursive);
  folder.write("starts.csv", "x,y,Straße\n9,5,a\n");
  folder.write("out/report.html", "its page");
  folder.write("out/report.evacuation.csv", "its curve");
  for (const auto& [runs, status] : {std::pair("2", 0), {"1", 2}}) {
    const Ended ended = footfall({"batch", "room.toml", "--out", "out", "--runs", runs, "--set",
                                  "crowd.staff.positions=starts.csv"});
    EXPECT_EQ(ended.status, status) << ended.errors;
    EXPECT_EQ(read_file(out / "report.html"), "its page");
  }
}

#ifdef FOOTFALL_MPIEXEC
class BatchOnRanks : public BatchCommand {
 protected:
  BatchOnRanks() {
    for (const char* name : {"OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM",
                             "OMPI_MCA_rmaps_base_oversubscribe"}) {
      setenv(name, "1", 1);
    }
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 1);
    setenv("OMPI_MCA_btl", "self,tcp", 1);
    setenv("OMPI_MCA_btl_tcp_if_include", "lo", 1);
    setenv("OMPI_MCA_oob_tcp_if_include", "lo", 1);
    // Longer letters wait for their receiver, as those over 4 KB do in shared memory.
    setenv("OMPI_MCA_btl_tcp_eager_limit", "128", 1);
  }
  [[nodiscard]] Ended on_three_ranks(const Arguments& arguments) const {
    return Program(folder.path(), arguments, {{}, false, {FOOTFALL_MPIEXEC, "-n", "3"}}).wait();
  }
};

TEST_F(BatchOnRanks, EndsThoughBothSidesSendLongLettersAtOnce) {
  const Ended ended = on_three_ranks(
      batch("out", {"--threads", "2", "--set", "name=" + std::string(200, 'n')}, 20));
  EXPECT_THAT(ended.output, HasSubstr("Made 40 runs")) << ended.errors;
}

TEST_F(BatchOnRanks, HasTheSameRows) {
  const Ended ended = on_three_ranks(batch("out", {}, 20));
  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, testing::EndsWith("Made 40 runs\nResults are in out\n"));
  EXPECT_EQ(rows_in("out"), plain_rows(20));
  const Ended refused = on_three_ranks(batch("out", {"--set", "simulation.dt=0.05"}));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, HasSubstr("another scene"));
}
#endif

TEST_F(BatchCommand, HasTheSameRowsAfterBeingKilledAtRandomMoments) {
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    const Program program(folder.path(), batch("out", {}, 25));
    if (round > 2) await_a_run(program);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 30'000));
  }
  EXPECT_THAT(footfall(batch("out", {}, 25)).output, testing::Not(HasSubstr("Made 50 runs")));
  EXPECT_EQ(rows_in("out"), plain_rows(25));
}

TEST_F(BatchCommand, LeavesTheRunsSoFarWhenItIsToldToEnd) {
  Program program(folder.path(), batch("out", {}, 100'000));
  await_a_run(program);
  program.send(SIGTERM);
  EXPECT_EQ(program.wait().status, 130);
  EXPECT_THAT(
      read_file(out / "report.html"),
      testing::AllOf(HasSubstr("not complete"), testing::Not(HasSubstr("Everyone got out"))));
  EXPECT_EQ(summary()["interrupted"], true);
  EXPECT_EQ(summary()["runs"], read_csv(out / "runs.csv").size() - 1);
  EXPECT_GT(summary()["runs"], 0);
}

TEST_F(BatchCommand, KeepsEarlierResultsOnAFullDiskAndGoesOnAfterwards) {
  ASSERT_EQ(footfall(batch("out", {}, 1)).status, 0);
  const std::string earlier = rows_in("out");
  // The first stops within the journal, and the second within the report.
  for (const std::uint64_t room : {2000, 9000}) {
    const Ended ended = Program(folder.path(), batch("out"), {room}).wait();
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.errors, HasSubstr("cannot write"));
    EXPECT_EQ(rows_in("out"), earlier);
  }
  EXPECT_THAT(footfall(batch("out")).output, HasSubstr("Made 0 runs"));
  EXPECT_EQ(rows_in("out"), plain_rows());
}

TEST_F(BatchCommand, MakesARunAgainWhoseLineIsDamaged) {
  ASSERT_EQ(footfall(batch("out")).status, 0);
  const std::string earlier = rows_in("out");
  for (const auto& entry : std::filesystem::directory_iterator(out / "journal")) {
    if (entry.path().extension() == ".jsonl") std::fstream(entry.path()).seekp(60) << "99";
  }
  const Ended ended = footfall(batch("out"));
  EXPECT_THAT(ended.errors, HasSubstr("damaged in 1 of its lines"));
  EXPECT_THAT(ended.output, HasSubstr("Made 1 run\n"));
  EXPECT_EQ(rows_in("out"), earlier);
}

TEST_F(BatchCommand, RefusesBadInputAndOtherFoldersAndChangesNothing) {
  folder.write("starts.csv", "x,y\n2,2\n");
  const Arguments from_file{"--set", "crowd.staff.positions=starts.csv"};
  ASSERT_EQ(footfall(batch("out", from_file, 1)).status, 0);
  ASSERT_EQ(footfall({"run", "room.toml", "--out", "one"}).status, 0);
  const std::string earlier = rows_in("out");
  const auto expect_refusal = [&](const Arguments& arguments, const std::string& text) {
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 2) << text;
    EXPECT_THAT(ended.errors, HasSubstr(text));
    EXPECT_EQ(rows_in("out"), earlier);
    EXPECT_FALSE(exists(folder.path() / "new"));
  };
  expect_refusal(batch("out"), "another scene");
  expect_refusal({"batch", "room.toml", "--out", "out", "--runs", "1", from_file[0], from_file[1]},
                 "sweeps the keys");
  folder.write("starts.csv", "x,y\n2,3\n");
  expect_refusal(batch("out", from_file), "another scene");
  expect_refusal(batch("one"), "a single run");
  expect_refusal(run_room(), "results of a batch");
  expect_refusal(
      batch("new", {"--sweep", "crowd.staff.count=1,2", "--sweep", "crowd.staff.density=1"}),
      "are the same");
  expect_refusal(batch("room.toml/out"), "is not a folder");
  expect_refusal(batch("new", {}, 0), "runs is 0");
  expect_refusal(batch("new", {}, 600'000), "past the limit");
  expect_refusal(batch("new", {"--shard", "4/3"}), "the shard is 4/3");
  expect_refusal(batch("new", {"--shard", "1/2", "--converge", "0.1"}), "a shard cannot");
  expect_refusal(batch("new", {"--sweep", "simulation.dt"}), "KEY=A,B,C");
  expect_refusal(batch("new", {"--sweep", "simulation.dt=0.1,"}), "lacks a value");
  expect_refusal(batch("new", {"--sweep", "simulation.dt=0.1,fast"}), "simulation.dt=fast");
  expect_refusal(batch("new", {"--sweep", "crowd.staff.count=10,90000"}),
                 "crowd.staff.count = 90000");
  expect_refusal(batch("new", {"--merge", "absent"}), "no batch to merge");
}

TEST_F(BatchCommand, NoticesAChangedFileThatIsNamedWithBackslashes) {
  create_directory(folder.path() / "data");
  const Arguments from_file{"--set", R"(crowd.staff.positions='data\starts.csv')"};
  folder.write("data/starts.csv", "x,y\n2,2\n");
  ASSERT_EQ(footfall(batch("out", from_file, 1)).status, 0);
  folder.write("data/starts.csv", "x,y\n2,3\n");
  EXPECT_THAT(footfall(batch("out", from_file, 1)).errors, HasSubstr("another scene"));
}

TEST_F(BatchCommand, KeepsNamesAsTextAndCommasWithinValues) {
  ASSERT_EQ(footfall({"batch", "room.toml", "--out", "out", "--runs", "1", "--sweep",
                      "name=<script>,=1+1", "--sweep", "crowd.staff.premovement={uniform=[0,2]},0"})
                .status,
            0);
  const std::vector<Row> rows = read_csv(out / "runs.csv");
  ASSERT_EQ(rows.size(), 5);
  EXPECT_EQ(rows[3][0], "'=1+1");
  EXPECT_EQ(rows[3][1], "{uniform=[0,2]}");
  EXPECT_THAT(read_file(out / "report.html"),
              testing::AllOf(HasSubstr("&#60;script&#62;"), testing::Not(HasSubstr("<script"))));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(out)) {
    if (entry.path().extension() != ".csv") continue;
    for (const Row& row : read_csv(entry.path())) {
      EXPECT_THAT(row, testing::Each(testing::Not(testing::StartsWith("=")))) << entry.path();
    }
  }
}

}  // namespace
}  // namespace footfall::test
