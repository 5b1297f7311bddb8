#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/studies/batch/scheduler.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

namespace study = engine::study;

CaseReport of_one_to(int count) {
  std::vector<double> times(count);
  std::iota(times.rbegin(), times.rend(), 1);
  return study::describe_times(times);
}

TEST(RunTimes, GiveRanksWithNoInterpolation) {
  const CaseReport twenty = of_one_to(20);
  EXPECT_EQ(twenty.mean, 10.5);
  EXPECT_EQ(twenty.deviation, 5.916);
  EXPECT_EQ(twenty.minimum, 1);
  EXPECT_EQ(twenty.maximum, 20);
  EXPECT_EQ(twenty.p95, 19);
  EXPECT_EQ(of_one_to(21).p95, 20);
  EXPECT_EQ(of_one_to(1).deviation, std::nullopt);
  // Wilks's sample sizes, for the largest and the second largest.
  EXPECT_EQ(of_one_to(58).p95_high, std::nullopt);
  EXPECT_EQ(of_one_to(59).p95_high, 59);
  EXPECT_EQ(of_one_to(92).p95_high, 92);
  EXPECT_EQ(of_one_to(93).p95_high, 92);
  EXPECT_NEAR(of_one_to(100'000).p95_low.value(), 95'000 - 1.645 * std::sqrt(4750), 1.5);
}

TEST(RunTimes, BoundTheTruePercentileAsOftenAsTheySay) {
  std::mt19937 random(1);
  std::exponential_distribution<double> draw(0.01);
  const double truth = -100 * std::log(0.05);
  int too_high = 0;
  int too_low = 0;
  for (int batch = 0; batch < 2000; ++batch) {
    std::vector<double> times(200);
    for (double& time : times) time = draw(random);
    const CaseReport report = study::describe_times(times);
    too_high += report.p95_low.value() > truth ? 1 : 0;
    too_low += report.p95_high.value() < truth ? 1 : 0;
  }
  EXPECT_THAT((std::array{too_high, too_low}),
              testing::Each(testing::AllOf(testing::Gt(30), testing::Lt(110))));
}

TEST(RunTimes, RankAFailedRunAboveAllOthers) {
  std::vector<double> times(19, 50);
  times.push_back(study::kNeverOut);
  const CaseReport one = study::describe_times(times);
  EXPECT_EQ(one.failed, 1);
  EXPECT_EQ(one.p95, 50);
  EXPECT_EQ(one.mean, std::nullopt);
  EXPECT_EQ(one.maximum, std::nullopt);
  times.front() = study::kNeverOut;
  EXPECT_EQ(study::describe_times(times).p95, std::nullopt);
}

TEST(BatchAgenda, ConvergesAtTheSameRunInWhateverOrderTheyEnd) {
  study::Outline outline;
  outline.cases.emplace_back().first = {{}, "f", 7};
  BatchOptions options;
  options.runs = 1000;
  options.converge = 0.02;
  std::mt19937 random(2);
  std::normal_distribution<double> draw(100, 3);
  std::vector<study::RunRecord> records(options.runs);
  for (std::size_t run = 0; run < records.size(); ++run) {
    records[run].fingerprint = "f";
    records[run].seed = 7 + run;
    records[run].curve.assign(study::kCurveSteps + 1, draw(random));
  }
  study::Scheduler in_turn(outline, options);
  while (const auto job = in_turn.next()) in_turn.note(records[job->seed - 7]);
  const CaseReport report = in_turn.results().front().report;
  EXPECT_TRUE(report.converged);
  EXPECT_THAT(report.runs, testing::AllOf(testing::Gt(59), testing::Lt(1000)));
  EXPECT_LE(report.p95_high.value() - report.p95_low.value(), 0.02 * report.p95.value());

  records.back().remaining = 1;
  std::ranges::shuffle(records, random);
  study::Scheduler shuffled(outline, options);
  for (const study::RunRecord& record : records) shuffled.note(record);
  EXPECT_EQ(shuffled.results().front().report.runs, report.runs);
  EXPECT_EQ(shuffled.results().front().uncounted_failures, 1);
  EXPECT_EQ(shuffled.done(), shuffled.wanted());
}

TEST(BatchJournal, TakesNoLineThatIsCutOrChanged) {
  study::RunRecord record;
  record.seed = UINT64_MAX;
  record.stuck = {{3, "held_up", "a \"floor\"\n", 1.5, -2}};
  const std::string line = study::line_of(record);
  EXPECT_EQ(study::line_of(study::record_in(line).value()), line);
  for (std::size_t at = 0; at < line.size(); ++at) {
    std::string changed = line;
    changed[at] ^= 1;
    EXPECT_FALSE(study::record_in(changed)) << at;
    EXPECT_FALSE(study::record_in(line.substr(0, at))) << at;
  }
}

struct SweptScene {
  const char* file;
  std::vector<Sweep> sweeps;
};

// Later cases borrow from the first one's model, and all seeds share theirs.
TEST(BatchRows, AreThoseOfSingleRuns) {
  TemporaryFolder folder;
  const std::vector<SweptScene> scenes{
      {"scenes/hall.toml",
       {{"crowd.visitors.speed", {"1", "3"}}, {"crowd.wheelchair-users.radius", {"0.4", "0.6"}}}},
      {"tests/cuda_check/scenes/storeys.toml",
       {{"simulation.model", {"orca", "headway", "continuum"}}}},
      {"tests/cuda_check/scenes/events.toml", {{"simulation.routing", {"quickest", "shortest"}}}},
      {"tests/cuda_check/scenes/planners.toml", {{"model.time_gap", {"0.8", "1.5"}}}}};
  for (const auto& [file, sweeps] : scenes) {
    BatchOptions batch;
    batch.scene.overrides = {"simulation.max_time=12"};
    batch.out = folder.path() / std::filesystem::path(file).stem();
    batch.runs = 2;
    batch.sweeps = sweeps;
    batch.backend = Backend::kCpu;
    run_batch(source_path(file), batch);
    const std::vector<Row> rows = read_csv(batch.out / "runs.csv");
    ASSERT_GE(rows.size(), 5);
    for (std::size_t row = 2; row < rows.size(); row += 2) {
      RunOptions single;
      single.scene = batch.scene;
      single.out = folder.path() / "single";
      single.backend = Backend::kCpu;
      for (std::size_t key = 0; key < sweeps.size(); ++key) {
        single.scene.overrides.push_back(rows[0][key] + "=" + rows[row][key]);
      }
      single.scene.seed = std::stoull(rows[row][sweeps.size()]);
      const auto hash = std::ranges::find(rows[0], "state_hash") - rows[0].begin();
      EXPECT_EQ(run_scene(source_path(file), single).state_hash, rows[row].at(hash)) << file << row;
    }
  }
}

}  // namespace
}  // namespace footfall::test
