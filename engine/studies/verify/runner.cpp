// Runs a scene for each seed, samples its positions, and works out times and flows.

#include "engine/studies/verify/runner.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <stdexcept>
#include <utility>

#include "engine/output/results/trajectories.hpp"
#include "engine/run/driver.hpp"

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

template <typename Item>
int index_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end()) throw std::logic_error(fmt::format("the scene has no \"{}\"", name));
  return static_cast<int>(found - items.begin());
}

// By person.
Values first_crossings(const Record& record, std::string_view line) {
  const int measure = index_named(record.scene->measures, line);
  Values times(record.outcome.people.size(), kNoValue);
  for (const Crossing& crossing : record.outcome.crossings) {
    double& time = times[crossing.person];
    if (crossing.measure == measure && std::isnan(time)) time = crossing.time;
  }
  return times;
}

double arrival_time(const PersonOutcome& person) {
  return person.status == Status::kArrived ? person.exit_time : kNoValue;
}

Values known_and_rising(Values times) {
  std::erase_if(times, [](double time) { return std::isnan(time); });
  std::ranges::sort(times);
  return times;
}

Values arrival_times(const Record& record) {
  Values times(record.outcome.people.size());
  std::ranges::transform(record.outcome.people, times.begin(), arrival_time);
  return times;
}

}  // namespace

Records Runner::run(const std::shared_ptr<const Scene>& scene, const Setup& setup) {
  if (is_stopped_) throw Stopped();
  const std::shared_ptr<const Model> model = compile(*scene);
  const auto play = [&](std::uint64_t seed) {
    Scene seeded = *scene;
    seeded.settings.seed = seed;
    Prepared prepared = place_people(seeded, model);
    Driver driver(seeded, prepared,
                  uses_gpu_ ? kernels::make_cuda_backend() : kernels::make_cpu_backend());
    driver.ignore_standstill();
    Camera camera(setup, seeded.settings.dt);
    const auto watch = [&] { camera.watch(driver.scenario().simulation()); };
    watch();
    if (!driver.run([this] { return is_stopped_.load(); }, watch)) throw Stopped();
    ++finished_runs_;
    return Record{scene, std::move(prepared.people), driver.scenario().outcome(),
                  std::move(camera.film)};
  };

  // An exception that reached TBB would cancel stages in the middle of the other runs.
  Records records(setup.seeds);
  std::vector<std::exception_ptr> faults(setup.seeds);
  for_each(records.size(), [&](std::size_t i) {
    try {
      // Isolated, or a thread that waits within a step would start another run on top of this one.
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

Values each(const Records& records, const Reading& reading) {
  Values values(records.size());
  std::ranges::transform(records, values.begin(), reading);
  return values;
}

double mean(const Records& records, const Reading& reading) { return mean(each(records, reading)); }

int floor_named(const Record& record, std::string_view name) {
  return index_named(record.scene->floors, name);
}

Values crossing_times(const Record& record, std::string_view line) {
  return known_and_rising(first_crossings(record, line));
}

Values times_between(const Record& record, std::string_view from, std::string_view to) {
  Values times = first_crossings(record, to);
  std::ranges::transform(times, first_crossings(record, from), times.begin(), std::minus());
  return times;
}

Values exit_times(const Record& record) { return known_and_rising(arrival_times(record)); }

double evacuation_time(const Record& record) { return highest(arrival_times(record)); }

double steady_exit_flow(const Record& record) { return steady_flow(exit_times(record)); }

Reading evacuation_time_of(std::string_view crowd) {
  return [name = std::string(crowd)](const Record& record) {
    const int wanted = index_named(record.scene->crowds, name);
    Values times;
    for (std::size_t i = 0; i < record.people.size(); ++i) {
      if (record.people[i].crowd == wanted) times.push_back(arrival_time(record.outcome.people[i]));
    }
    return highest(times);
  };
}

Reading arrivals_at(std::string_view exit) {
  return [name = std::string(exit)](const Record& record) {
    const int wanted = index_named(record.scene->exits, name);
    return static_cast<double>(std::ranges::count_if(record.outcome.people, [&](const auto& it) {
      return it.status == Status::kArrived && it.exit == wanted;
    }));
  };
}

Reading steady_flow_at(std::string_view line) {
  return [name = std::string(line)](const Record& record) {
    return steady_flow(crossing_times(record, name));
  };
}

}  // namespace footfall::engine::verification
