// Those who have not appeared have no slot until they are soon due.

#include <gmock/gmock.h>

#include "engine/base/section_file.hpp"
#include "engine/run/session/inspection.hpp"
#include "engine/simulation/state.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using engine::Scenario;
using engine::Status;

std::string hall_with_source(const engine::Box& area, const std::string& keys) {
  return Sketch().floor({{0, 0}, {20, 10}}).exit({{19, 0}, {20, 10}}).text() +
         entry("source", "in", "area = " + box(area) + "\n" + keys);
}

std::string steady_source(int count, const std::string& keys = "") {
  return hall_with_source({{0, 0}, {3, 10}}, fmt::format("rate = 2\ncount = {}\n{}", count, keys));
}

// The slots, summed over the steps.
std::int64_t slot_steps(const std::string& text, std::int64_t steps) {
  Scenario scenario = start_scenario(text);
  std::int64_t sum = 0;
  for (std::int64_t step = 1; step <= steps; ++step) {
    play_to(scenario, step);
    sum += scenario.simulation().state().slots.count;
  }
  return sum;
}

TEST(Latecomers, ALongerSourceTakesNoMoreSlots) {
  const std::int64_t few = slot_steps(steady_source(200), 400);
  EXPECT_EQ(slot_steps(steady_source(20000), 400), few);
  EXPECT_LT(few, 400 * 45);
}

TEST(Latecomers, ALongerBacklogTakesNoMoreSlots) {
  const auto burst = [](int count) {
    return hall_with_source({{1, 4}, {3, 6}}, fmt::format("schedule = [[1, {}]]", count));
  };
  EXPECT_EQ(slot_steps(burst(20000), 200), slot_steps(burst(2000), 200));
  EXPECT_EQ(count_arrived(play(burst(600))), 600);
}

// The source spans many tiles, and each of its people may appear in any.
TEST(Latecomers, WalkFromTheirFirstStep) {
  for (const std::string keys : {"", "goals = \"anywhere\""}) {
    Scenario scenario =
        start_scenario(Sketch().floor({{0, 0}, {60, 120}}).exit({{59, 0}, {60, 4}}).text() +
                       entry("source", "in",
                             "area = " + box({{0, 0}, {4, 120}}) +
                                 "\nrate = 0.5\nstart = 20.3\ncount = 400\n" + keys));
    for (std::uint32_t person = 0; person < 12; ++person) {
      play_to(scenario, 205 + 20 * person);
      const engine::PersonOutcome newest = scenario.outcome().people[person];
      EXPECT_EQ(newest.status, Status::kWalking) << person << keys;
      EXPECT_GT(newest.distance, 0) << person << keys;
    }
  }
}

TEST(Latecomers, AreReportedAtTheirSourceAcrossAnEvent) {
  Scenario scenario = start_scenario(steady_source(500) + event(5, "close = \"exit0\""));
  play_to(scenario, 100);
  EXPECT_GT(scenario.simulation().state().latecomers.count(), 450);
  const engine::PersonOutcome last = scenario.outcome().people.back();
  EXPECT_EQ(last.status, Status::kNotAppeared);
  EXPECT_THAT(last.position.x, testing::AllOf(testing::Gt(0), testing::Lt(3)));
  const engine::PersonReport report =
      report_person(scenario.simulation(), 499).value_or(engine::PersonReport());
  EXPECT_EQ(report.status, Status::kNotAppeared);
  EXPECT_EQ(report.position, last.position);
}

TEST(Latecomers, PosesStayInOrderWhereFewOfManyAreInside) {
  Scenario scenario = start_scenario(steady_source(20000));
  play_to(scenario, 300);
  const std::vector<engine::Pose> poses = scenario.simulation().poses();
  const engine::Outcome outcome = scenario.outcome();
  // The last has appeared in this very step.
  EXPECT_EQ(std::ssize(poses),
            count_with(outcome, Status::kWalking) + count_with(outcome, Status::kNotStarted));
  EXPECT_TRUE(std::ranges::is_sorted(poses, {}, &engine::Pose::person));
}

TEST(Latecomers, ACheckpointChangesNothing) {
  const std::string burst =
      entry("source", "train", "area = " + box({{5, 4}, {7, 6}}) + "\nschedule = [[3, 400]]");
  for (const std::string keys : {"", "goals = \"anywhere\"", "planner = \"corridor\""}) {
    const engine::Scene scene =
        engine::parse_scene(steady_source(100, keys) + burst + event(8, "close = \"exit0\"") +
                                event(10, "open = \"exit0\""),
                            "trial.toml");
    Scenario whole = start_scenario(scene);
    play_to(whole, 137);
    const TemporaryFolder folder;
    engine::SectionWriter writer(folder.path() / "checkpoint");
    whole.save(engine::Archive(writer));
    writer.close();

    engine::SectionReader reader(folder.path() / "checkpoint");
    const engine::Prepared prepared = engine::prepare(scene, {});
    Scenario resumed(scene, prepared.model, prepared.people, prepared.events,
                     kernels::make_cpu_backend(), engine::Archive(reader));
    play_to(whole, 400);
    play_to(resumed, 400);
    EXPECT_EQ(resumed.outcome().state_hash, whole.outcome().state_hash) << keys;
  }
}

}  // namespace
}  // namespace footfall::test
