#include "engine/run/doctor/gpu_check.hpp"

#include <string>
#include <vector>

#include "footfall/batch.hpp"
#include "tests/cuda_check/gpu_check_fixture.hpp"
#include "tests/support/files.hpp"

namespace footfall::cuda_check {
namespace {

using engine::reason_to_avoid_gpu;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Choice : public GpuCheckTest {
 protected:
  std::int64_t launches_to_accept(const DeviceOptions& device) {
    reset_device(device);
    EXPECT_FALSE(reason_to_avoid_gpu(check));
    EXPECT_THAT(faults(), IsEmpty());
    return activity().launches;
  }
};

TEST_F(Choice, ComparesOncePerDeviceAndBuild) {
  EXPECT_GT(launches_to_accept({}), 0);
  EXPECT_EQ(launches_to_accept({}), 0);
  EXPECT_GT(launches_to_accept({.serial = 2}), 0);
  EXPECT_EQ(launches_to_accept({}), 0);
  check.cache = {cache.folder(), "another"};
  EXPECT_GT(launches_to_accept({}), 0);
}

TEST_F(Choice, RemembersADifference) {
  const std::string reason = reason_to_avoid_gpu(faulty()).value().reason;
  EXPECT_THAT(reason, HasSubstr("stage \"steer\" differs"));
  reset_device();
  EXPECT_EQ(reason_to_avoid_gpu(check).value().reason, reason);
  EXPECT_EQ(activity().launches, 0);
}

TEST_F(Choice, DoesNotRememberAFullGpu) {
  reset_device({.memory_bytes = 1000});
  EXPECT_THAT(reason_to_avoid_gpu(check).value().reason, HasSubstr("too little memory"));
  EXPECT_GT(launches_to_accept({}), 0);
}

class BackendOfRun : public GpuCheckTest {
 protected:
  BackendOfRun() {
    options.out = folder.path() / "out";
    options.scene.threads = 1;
    // A backlog at a small source makes it large enough for a GPU, and takes no time to step.
    options.scene.text =
        test::read_file(test::source_path("tests/cuda_check/scenes/queue.toml")) + R"toml(
[[source]]
name = "late"
area = "POLYGON ((12 1, 13 1, 13 2, 12 2, 12 1))"
schedule = [[2.5, 900]]
)toml";
    options.scene.overrides = {"simulation.max_time=3"};
    options.scene.on_warning = [this](std::string_view text) { warnings.emplace_back(text); };
  }

  RunReport run(Backend backend) {
    options.backend = backend;
    return run_scene(test::source_path("tests/cuda_check/scenes/queue.toml"), options);
  }

  [[nodiscard]] std::string summary() const {
    return test::read_file(options.out / "summary.json");
  }

  void expect_warned_fallback(const std::string& reason) {
    const RunReport report = run(Backend::kAuto);
    EXPECT_EQ(report.backend, "cpu");
    EXPECT_THAT(report.backend_reason, HasSubstr(reason));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(report.backend_reason)));
    EXPECT_THAT(summary(), testing::ContainsRegex("\"backend_reason\": .*" + reason +
                                                  ".*\"warnings\": .*" + reason));
  }

  void expect_refusal_for_memory(Backend backend) {
    const std::string before = summary();
    EXPECT_THAT([&] { run(backend); }, testing::ThrowsMessage<InputError>(
                                           testing::ContainsRegex("queue.toml: .*needs .* MiB")));
    EXPECT_EQ(summary(), before);
  }

  test::TemporaryFolder folder;
  RunOptions options;
  std::vector<std::string> warnings;
};

TEST_F(BackendOfRun, AutoTakesAGpuThatAgrees) {
  ASSERT_FALSE(reason_to_avoid_gpu(check));
  const RunReport report = run(Backend::kAuto);
  EXPECT_EQ(report.backend, "cuda");
  EXPECT_THAT(summary(), HasSubstr("\"backend_reason\": null"));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(report.state_hash, run(Backend::kCpu).state_hash);
}

TEST_F(BackendOfRun, AutoLeavesTheGpuAloneWhereTheCoresAreQuicker) {
  options.scene.threads = 2;
  EXPECT_THAT(run(Backend::kAuto).backend_reason, HasSubstr("too few people"));
  EXPECT_THAT(activity().streams_by_gpu, IsEmpty());
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(BackendOfRun, AutoWarnsOfAnOldDriverButNotOfNone) {
  reset_device({.driver = 0});
  EXPECT_EQ(run(Backend::kAuto).backend, "cpu");
  EXPECT_THAT(warnings, IsEmpty());
  reset_device({.driver = 11040});
  expect_warned_fallback("driver is too old");
}

TEST_F(BackendOfRun, AutoAvoidsAGpuThatDiffersButCudaDoesNot) {
  ASSERT_TRUE(reason_to_avoid_gpu(faulty()));
  expect_warned_fallback("velocity_x");
  EXPECT_EQ(run(Backend::kCuda).backend, "cuda");
}

TEST_F(BackendOfRun, AutoWarnsOfAGpuThatCannotRun) {
  reset_device({.has_kernel_image = false});
  expect_warned_fallback("no code for the GPU");
}

TEST_F(BackendOfRun, TooLittleMemoryTurnsAutoToTheCpuAndRefusesCuda) {
  ASSERT_FALSE(reason_to_avoid_gpu(check));
  reset_device({.memory_bytes = 1000});
  expect_warned_fallback("too little memory");
  expect_refusal_for_memory(Backend::kCuda);
}

TEST_F(BackendOfRun, MemoryThatRunsOutMidwayKeepsEarlierResults) {
  run(Backend::kCpu);
  constexpr std::size_t kMemory = 64 << 20;
  reset_device({.memory_bytes = kMemory});
  void* taken = nullptr;
  // Another program takes all that is left once the run has started.
  options.on_progress = [&](const Progress& /*progress*/) {
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    if (taken == nullptr) cudaMalloc(&taken, free_bytes);
  };
  expect_refusal_for_memory(Backend::kCuda);
  EXPECT_NE(taken, nullptr);
}

TEST_F(Choice, ABatchSharesItsRunsAmongAllGpusAndGetsTheCpusRows) {
  test::TemporaryFolder folder;
  const auto rows_on = [&](Backend backend, const char* name) {
    BatchOptions options;
    options.scene.overrides = {"simulation.max_time=1"};
    options.scene.threads = 4;
    options.runs = 4;
    options.backend = backend;
    options.out = folder.path() / name;
    run_batch(test::source_path("tests/cuda_check/scenes/queue.toml"), options);
    return test::read_file(options.out / "runs.csv");
  };
  reset_device({.gpus = 2});
  EXPECT_EQ(rows_on(Backend::kCuda, "cuda"), rows_on(Backend::kCpu, "cpu"));
  EXPECT_THAT(activity().streams_by_gpu, ElementsAre(testing::Gt(0), testing::Gt(0)));
}

}  // namespace
}  // namespace footfall::cuda_check
