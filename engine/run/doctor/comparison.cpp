// Runs the CPU and the GPU in lockstep, and reports their first difference.

#include "engine/run/doctor/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "engine/output/report/census.hpp"
#include "engine/output/report/room_watch.hpp"
#include "engine/run/doctor/stage_outputs.hpp"
#include "engine/simulation/state.hpp"
#include "kernels/forwarding_backend.hpp"

namespace footfall::engine {
namespace {

// Thrown from inside a step, so that no later stage runs on wrong values.
class Difference : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Hands over the outputs of each stage as soon as it has run.
class WatchedBackend final : public kernels::ForwardingBackend {
 public:
  using Watcher = std::function<void(const kernels::Stage&, StageOutput)>;

  WatchedBackend(std::shared_ptr<Backend> inner, const Model* model, Watcher watcher)
      : ForwardingBackend(std::move(inner)), model_(model), watcher_(std::move(watcher)) {}

  void run(const kernels::Stage& stage) override {
    ForwardingBackend::run(stage);
    read_outputs(*this, model_, stage,
                 [&](StageOutput output) { watcher_(stage, std::move(output)); });
  }

 private:
  const Model* model_;
  Watcher watcher_;
};

template <typename... Stages>
std::vector<AgreedStage> list_stages(const std::variant<Stages...>& /*any*/) {
  return {{Stages::kInfo.name}...};
}

std::string value_text(const StageOutput& output, std::size_t index) {
  if (index >= output.bits.size()) return "missing";
  const std::uint32_t bits = output.bits[index];
  if (output.type == StageOutput::Type::kReal) {
    return fmt::format("{} (0x{:08x})", std::bit_cast<float>(bits), bits);
  }
  return output.type == StageOutput::Type::kSigned ? std::to_string(static_cast<std::int32_t>(bits))
                                                   : std::to_string(bits);
}

// Runs the stages that are no part of a step.
void observe(const Simulation& simulation) {
  static_cast<void>(simulation.instances());
  const TileGrid& grid = simulation.state().model().navigation.plan.grid;
  std::vector<Point> corners;
  corners.reserve(grid.origins.size());
  for (int surface = 0; surface < std::ssize(grid.origins); ++surface) {
    corners.push_back(grid.origins[surface] + grid.low(surface));
  }
  Zone area;
  area.area = {{{corners[0], corners[0] + Point{1000, 0}, corners[0] + Point{1000, 1000}}}};
  report::Census census(simulation.state(), corners, {&area, 1}, 2);
  for (const std::uint32_t sample : {0, 1}) census.take(simulation.state(), sample);
  Scene scene;
  scene.floors.resize(1);
  scene.rooms.push_back({area});
  static_cast<void>(report::RoomWatch(scene, simulation.state()).reports(simulation.state(), 0));
}

// The CPU takes each step first, and the GPU must then write the same, stage after stage.
class Lockstep {
 public:
  Lockstep(std::string name, const Model* model, std::vector<AgreedStage>& stages)
      : name_(std::move(name)), model_(model), stages_(stages) {}

  // Returns the CPU's outcome. Both throw Difference.
  Outcome run(const ComparisonScene& scene, const BackendMaker& make_gpu) {
    Simulation cpu(scene.model, scene.people, leading());
    Simulation gpu(scene.model, scene.people, following(make_gpu()));
    while (!cpu.finished()) {
      ++step_;
      cpu.step();
      gpu.step();
    }
    observe(cpu);
    observe(gpu);
    return cpu.outcome();
  }

  void run_paths(const BackendMaker& make_gpu) {
    find_comparison_paths(leading());
    find_comparison_paths(following(make_gpu()));
  }

 private:
  std::shared_ptr<kernels::Backend> leading() {
    return std::make_shared<WatchedBackend>(
        kernels::make_cpu_backend(), model_,
        [this](const auto&, StageOutput output) { expected_.push_back(std::move(output)); });
  }

  std::shared_ptr<kernels::Backend> following(std::shared_ptr<kernels::Backend> gpu) {
    return std::make_shared<WatchedBackend>(
        std::move(gpu), model_,
        [this](const auto& stage, const StageOutput& output) { check(stage, output); });
  }

  void check(const kernels::Stage& stage, const StageOutput& found) {
    if (expected_.empty() || expected_.front().name != found.name) {
      fail(stage, "the CPU did not run it at this point");
    }
    const StageOutput& expected = expected_.front();
    if (found.bits != expected.bits) {
      const std::size_t index =
          std::ranges::mismatch(found.bits, expected.bits).in1 - found.bits.begin();
      fail(stage, fmt::format("{}[{}] is {} on the GPU and {} on the CPU", found.name, index,
                              value_text(found, index), value_text(expected, index)));
    }
    stages_[stage.index()].values += std::ssize(found.bits);
    expected_.pop_front();
  }

  [[noreturn]] void fail(const kernels::Stage& stage, std::string_view detail) const {
    throw Difference(fmt::format("stage \"{}\" differs in scene \"{}\" at step {}: {}",
                                 kernels::name_of(stage), name_, step_, detail));
  }

  std::string name_;
  const Model* model_;
  std::vector<AgreedStage>& stages_;
  std::deque<StageOutput> expected_;
  std::int64_t step_ = 0;
};

bool is_same_crossing(const Crossing& a, const Crossing& b) {
  return std::tie(a.measure, a.person, a.time, a.direction) ==
         std::tie(b.measure, b.person, b.time, b.direction);
}

// Nothing here waits between stages, so faults in the order of queued work can show.
AgreedScene compare_whole(const ComparisonScene& scene, const Outcome& expected,
                          const BackendMaker& make_gpu) {
  Simulation gpu(scene.model, scene.people, make_gpu());
  while (!gpu.finished()) gpu.step();
  const Outcome found = gpu.outcome();
  const auto fail = [&](std::string_view detail) {
    throw Difference(fmt::format(
        "scene \"{}\" differs when run whole, though each stage agrees: {}", scene.name, detail));
  };
  if (found.state_hash != expected.state_hash) {
    fail(fmt::format("state_hash is {} on the GPU and {} on the CPU", found.state_hash,
                     expected.state_hash));
  }
  if (!std::ranges::equal(found.crossings, expected.crossings, is_same_crossing)) {
    fail("the crossings of its measuring line are not the CPU's");
  }
  return {scene.name, std::ssize(scene.people), found.steps, found.state_hash};
}

}  // namespace

Comparison compare_with_cpu(const BackendMaker& make_gpu, const ComparisonSize& size) {
  const std::vector<ComparisonScene> scenes = comparison_scenes(size);
  Comparison comparison;
  try {
    std::vector<AgreedStage> stages = list_stages(kernels::Stage());
    std::vector<Outcome> expected;
    expected.reserve(scenes.size());
    for (const ComparisonScene& scene : scenes) {
      expected.push_back(Lockstep(scene.name, scene.model.get(), stages).run(scene, make_gpu));
    }
    Lockstep("thicket", nullptr, stages).run_paths(make_gpu);
    comparison.stages = std::move(stages);
    for (std::size_t index = 0; index < scenes.size(); ++index) {
      comparison.scenes.push_back(compare_whole(scenes[index], expected[index], make_gpu));
    }
  } catch (const Difference& difference) {
    comparison.difference = difference.what();
  }
  return comparison;
}

}  // namespace footfall::engine
