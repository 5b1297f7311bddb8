#include "bench/measure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <vector>

#include "bench/counting_backend.hpp"
#include "bench/open_square.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/simulation.hpp"

namespace footfall::bench {
namespace {

using SharedModel = std::shared_ptr<const engine::Model>;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

std::shared_ptr<CountingBackend> make_backend(const Request& request) {
  return std::make_shared<CountingBackend>(request.backend == "cuda" ? kernels::make_cuda_backend()
                                                                     : kernels::make_cpu_backend());
}

// Doubling a crowd on the spot leaves the map and the flow fields as they were.
double bytes_per_added_person(const Request& request) {
  constexpr std::int64_t kPeople = 1024;
  const SharedModel model = engine::compile(open_square(kPeople, "shortest"));
  const auto bytes_held_for = [&](const std::vector<engine::Person>& people) {
    const auto backend = make_backend(request);
    const engine::Simulation simulation(model, people, backend);
    return static_cast<double>(backend->bytes_held());
  };
  const std::vector<engine::Person> crowd = place_on_lattice(kPeople);
  std::vector<engine::Person> doubled = crowd;
  doubled.insert(doubled.end(), crowd.begin(), crowd.end());
  return (bytes_held_for(doubled) - bytes_held_for(crowd)) / kPeople;
}

// Otherwise a pass would hold more or less than its share of the routing.
void require_whole_periods(const engine::Model& model) {
  const engine::Settings& settings = model.settings;
  const int steps_per_reroute = engine::step_at(settings.parameters.reroute_interval, settings.dt);
  if (kStepsPerPass % model.steps_per_readback == 0 && kStepsPerPass % steps_per_reroute == 0)
    return;
  throw std::logic_error(fmt::format(
      "kStepsPerPass is {}, and must be a multiple of the {} steps between surveys and of the {} "
      "between reroutings",
      kStepsPerPass, model.steps_per_readback, steps_per_reroute));
}

double time_pass(engine::Simulation& simulation) {
  const Stopwatch stopwatch;
  for (int step = 0; step < kStepsPerPass; ++step) simulation.step();
  simulation.wait();
  return stopwatch.seconds();
}

// Adds the figures of one run to those that all runs share.
Figures run_once(const Request& request, const SharedModel& model,
                 const std::vector<engine::Person>& people, Figures figures) {
  const auto count = static_cast<double>(people.size());
  const auto counted = make_backend(request);
  const auto timed = std::make_shared<kernels::TimedBackend>(counted);

  const Stopwatch starting;
  engine::Simulation simulation(model, people, timed);
  simulation.wait();
  figures.start = {starting.seconds(), timed->take_times()};

  timed->set_timing(false);
  time_pass(simulation);  // the warm-up
  figures.step_seconds = time_pass(simulation) / kStepsPerPass;
  figures.person_steps_per_second = count / figures.step_seconds;

  timed->set_timing(true);
  figures.pass = {time_pass(simulation), timed->take_times()};
  figures.map_and_field_bytes =
      static_cast<double>(counted->bytes_held()) / count - figures.people_bytes;
  if (simulation.arrived() > 0) throw std::logic_error("people left, so the rate is overstated");

  timed->set_timing(false);
  static_cast<void>(simulation.instances());  // the first also uploads everyone's crowd
  simulation.wait();
  const Stopwatch packing;
  static_cast<void>(simulation.instances());
  simulation.wait();
  figures.frame_seconds = packing.seconds();

  const Stopwatch reading;
  const engine::Outcome outcome = simulation.outcome();
  figures.readout_seconds = reading.seconds();
  figures.refined_tiles = outcome.refined_tiles;
  figures.mean_advance = mean_advance(people, outcome) /
                         (static_cast<double>(simulation.steps()) * model->settings.dt);
  figures.state_hash = outcome.state_hash;
  return figures;
}

double peak_host_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024;
}

}  // namespace

double Split::host_seconds() const {
  double rest = seconds;
  for (const kernels::StageTime& stage : stages) rest -= stage.seconds;
  return rest;
}

Figures measure(const Request& request) {
  Figures shared;
  // This also starts the GPU, which is then no part of any time.
  shared.people_bytes = bytes_per_added_person(request);
  const engine::Scene scene = open_square(request.people, request.routing);
  const auto least =
      static_cast<std::size_t>(shared.people_bytes * static_cast<double>(request.people));
  make_backend(request)->require_memory(least, least);

  const Stopwatch compiling;
  const SharedModel model = engine::compile(scene);
  shared.compile_seconds = compiling.seconds();
  require_whole_periods(*model);

  const Stopwatch placing;
  const std::vector<engine::Person> people = place_on_lattice(request.people);
  shared.place_seconds = placing.seconds();

  std::vector<Figures> runs;
  const Stopwatch running;
  do {
    runs.push_back(run_once(request, model, people, shared));
    if (runs.back().state_hash != runs.front().state_hash) {
      throw std::runtime_error(fmt::format("two equal runs gave the state hashes {} and {}",
                                           runs.front().state_hash, runs.back().state_hash));
    }
  } while (running.seconds() < request.seconds);

  std::ranges::sort(runs, {}, &Figures::step_seconds);
  Figures median = runs[runs.size() / 2];
  median.runs = static_cast<int>(runs.size());
  median.peak_host_bytes = peak_host_bytes() / static_cast<double>(request.people);
  return median;
}

}  // namespace footfall::bench
