#include <gmock/gmock.h>
#include <tbb/parallel_for.h>

#include <latch>
#include <set>
#include <thread>

#include "engine/base/threads.hpp"
#include "footfall/run.hpp"
#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

using Api = ProgramTest;

TEST_F(Api, ReportsProgressUntilCancelled) {
  std::vector<double> times;
  RunOptions options;
  options.out = out;
  options.on_progress = [&](const Progress& progress) {
    EXPECT_EQ(std::filesystem::exists(out), !times.empty());
    times.push_back(progress.simulated_time);
  };
  options.cancelled = [&] { return times.size() == 3; };

  const RunReport report = run_scene(scene, options);

  EXPECT_THAT(times, testing::ElementsAre(0, 0.1, 0.2));
  EXPECT_TRUE(report.cancelled);
  EXPECT_EQ(report.simulated_time, 0.2);
  EXPECT_FALSE(report.evacuation_time);
  EXPECT_THAT(read_file(out / "summary.json"), testing::HasSubstr(report.state_hash));
}

TEST_F(Api, LeavesNothingBehindWhenACallbackThrows) {
  RunOptions options;
  options.out = out;
  options.trajectories = true;
  options.cancelled = []() -> bool { throw std::domain_error("from the caller"); };

  EXPECT_THROW(run_scene(scene, options), std::domain_error);
  EXPECT_FALSE(std::filesystem::exists(out));
}

// With fewer threads the tasks would wait for each other until ctest's time limit.
TEST(Threads, CanOutnumberTheCores) {
  const int count = static_cast<int>(std::thread::hardware_concurrency()) + 5;
  std::vector<std::thread::id> ids(count);
  std::latch all_running(count);
  const auto meet = [&](int task) {
    ids[task] = std::this_thread::get_id();
    all_running.arrive_and_wait();
  };

  engine::Threads(count).run([&] { tbb::parallel_for(0, count, meet, tbb::simple_partitioner()); });

  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), count);
}

}  // namespace
}  // namespace footfall::test
