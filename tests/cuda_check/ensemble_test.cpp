// Runs that share their launches, and the waits of a run on its own.

#include <gmock/gmock.h>

#include <thread>

#include "engine/run/driver.hpp"
#include "footfall/batch.hpp"
#include "tests/cuda_check/runtime/device.hpp"
#include "tests/support/files.hpp"

namespace footfall::cuda_check {
namespace {

using testing::IsEmpty;

std::filesystem::path scene_file(const std::string& name) {
  return test::source_path("tests/cuda_check/scenes/" + name + ".toml");
}

struct Job {
  Job(const std::string& name, std::uint64_t seed, const std::string& seconds) {
    SceneOptions options;
    options.seed = seed;
    options.overrides = {"simulation.max_time=" + seconds};
    scene = engine::load_scene(scene_file(name), options);
  }

  [[nodiscard]] std::string hash_on(std::shared_ptr<kernels::Backend> backend) const {
    engine::Driver driver(scene, engine::place_people(scene, model), std::move(backend));
    driver.run([] { return false; });
    return driver.scenario().outcome().state_hash;
  }

  engine::Scene scene;
  std::shared_ptr<const engine::Model> model;
};

// Jobs of one scene share its model.
Activity expect_the_cpus_results(std::vector<Job> jobs) {
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const bool is_same = index > 0 && jobs[index].scene.file == jobs[index - 1].scene.file;
    jobs[index].model = is_same ? jobs[index - 1].model : engine::compile(jobs[index].scene);
  }
  reset_device();
  std::vector<std::string> hashes(jobs.size());
  {
    const kernels::BackendMaker join = kernels::make_cuda_ensemble();
    std::vector<std::shared_ptr<kernels::Backend>> backends(jobs.size());
    std::ranges::generate(backends, join);
    std::vector<std::jthread> threads;
    threads.reserve(jobs.size());
    for (std::size_t index = 0; index < jobs.size(); ++index) {
      threads.emplace_back(
          [&, index] { hashes[index] = jobs[index].hash_on(std::move(backends[index])); });
    }
  }
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    EXPECT_EQ(hashes[index], jobs[index].hash_on(kernels::make_cpu_backend())) << "run " << index;
  }
  EXPECT_THAT(faults(), IsEmpty());
  EXPECT_EQ(activity().bytes_held, 0);
  return activity();
}

TEST(Ensemble, ManyRunsTakeAboutTheLaunchesAndWaitsOfOne) {
  std::vector<Job> jobs{{"open-room", 1, "2"}};
  const Activity one = expect_the_cpus_results(jobs);
  for (int seed = 2; seed <= 8; ++seed) jobs.emplace_back("open-room", seed, "2");
  const Activity many = expect_the_cpus_results(jobs);
  EXPECT_LE(many.launches, one.launches * 3 / 2);
  EXPECT_LE(many.synchronisations, one.synchronisations + 2);
}

TEST(Ensemble, RunsOfUnlikeScenesAndLengthsGetTheirOwnResults) {
  expect_the_cpus_results({{"choice", 1, "1.5"}, {"own-goals", 2, "1"}, {"events", 3, "3"}});
}

TEST(Ensemble, ABatchGetsTheCpusRows) {
  const test::TemporaryFolder folder;
  const auto rows_on = [&](footfall::Backend backend, const char* name) {
    BatchOptions options;
    options.scene.overrides = {"simulation.max_time=1"};
    options.runs = 6;
    options.backend = backend;
    options.out = folder.path() / name;
    run_batch(scene_file("open-room"), options);
    return test::read_file(options.out / "runs.csv");
  };
  reset_device();
  EXPECT_EQ(rows_on(footfall::Backend::kCuda, "cuda"), rows_on(footfall::Backend::kCpu, "cpu"));
  // One for the ensemble, and one to repeat the governing run for the report.
  EXPECT_THAT(activity().streams_by_gpu, testing::ElementsAre(2));
}

TEST(DeviceWaits, AreTheRuntimesOwnCountAndTheCpus) {
  const test::TemporaryFolder folder;
  RunOptions options;
  options.out = folder.path() / "out";
  options.scene.overrides = {"simulation.max_time=3"};
  options.backend = footfall::Backend::kCpu;
  const std::int64_t on_cpu = run_scene(scene_file("queue"), options).device_waits;
  reset_device();
  options.backend = footfall::Backend::kCuda;
  EXPECT_EQ(run_scene(scene_file("queue"), options).device_waits, on_cpu);
  // The report reads its last counts and crossings, and the end frees memory.
  EXPECT_THAT(activity().synchronisations - on_cpu, testing::AllOf(testing::Ge(0), testing::Le(3)));
}

}  // namespace
}  // namespace footfall::cuda_check
