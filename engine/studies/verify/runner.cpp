#include "engine/studies/verify/runner.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <exception>
#include <utility>

#include "engine/output/results/frames.hpp"
#include "engine/simulation/scenario.hpp"

namespace footfall::engine::verification {
namespace {

class Camera {
 public:
  Camera(const Setup& setup, double dt) : view_(setup.view) {
    if (setup.fps == 0) return;
    film.interval = setup.fps == kEveryStep ? dt : 1 / setup.fps;
    sampler_.emplace(dt, 1 / film.interval);
  }

  void watch(const Simulation& simulation) {
    if (!sampler_) return;
    sampler_->sample(
        simulation.steps(), [&] { return simulation.poses(); },
        [&](std::int64_t /*frame*/, std::span<const Pose> poses) {
          std::vector<Pose>& frame = film.frames.emplace_back();
          for (const Pose& pose : poses) {
            if (!view_ || is_within(*view_, pose.position)) frame.push_back(pose);
          }
        });
  }

  Film film;

 private:
  std::optional<Box> view_;
  std::optional<FrameSampler> sampler_;
};

}  // namespace

Records Runner::run(const std::shared_ptr<const Scene>& scene, const Setup& setup) {
  if (is_stopped_) throw Stopped();
  const std::shared_ptr<const Model> model = compile(*scene);
  const auto play = [&](std::uint64_t seed) {
    Scene seeded = *scene;
    seeded.settings.seed = seed;
    std::vector<Person> people = populate(seeded, *model, seed).people;
    std::vector<std::string> warnings;
    Scenario scenario(seeded, model, people, rehearse(seeded.events, seeded, model, warnings),
                      uses_gpu_ ? kernels::make_cuda_backend() : kernels::make_cpu_backend());
    Camera camera(setup, seeded.settings.dt);
    for (camera.watch(scenario.simulation()); !scenario.finished();) {
      if (is_stopped_) throw Stopped();
      scenario.step();
      camera.watch(scenario.simulation());
    }
    ++finished_runs_;
    return Record{scene, std::move(people), scenario.outcome(), std::move(camera.film)};
  };

  // An exception that reached TBB would cancel stages in the middle of the other runs.
  Records records(setup.seeds);
  std::vector<std::exception_ptr> faults(setup.seeds);
  for_each(records.size(), [&](std::size_t i) {
    try {
      // Or a thread that waits within a step would start another run on top of this one.
      tbb::this_task_arena::isolate([&] { records[i] = play(scene->settings.seed + i); });
    } catch (...) {
      faults[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
  }
  return records;
}

void Runner::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (uses_gpu_) {
    for (std::size_t i = 0; i < count; ++i) work(i);
  } else {
    tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
  }
}

}  // namespace footfall::engine::verification
