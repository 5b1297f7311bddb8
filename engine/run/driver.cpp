// Loads and prepares a scene, chooses a back end, and steps the run.

#include "engine/run/driver.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <span>
#include <utility>

#include "engine/base/wall_time.hpp"
#include "engine/run/scenario_choice.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/reading/read_scene.hpp"

namespace footfall::engine {
namespace {

// By estimate: a GPU's step takes 0.1 ms however few the people, and starting it half a second.
constexpr double kPeoplePerThreadForGpu = 1000;

std::optional<CpuFallback> reason_to_take_cpu(double people, int threads) {
  if (people < kPeoplePerThreadForGpu * threads &&
      kernels::cuda_driver() == kernels::CudaDriver::kFit) {
    return CpuFallback{"there are too few people to keep a GPU busy"};
  }
  return reason_to_avoid_gpu();
}

void add_members(const std::vector<Person>& people, std::vector<Member>& members) {
  for (const Person& person : people) members.push_back({person.crowd, person.radius});
}

void pass_on(std::span<const std::string> warnings, const SceneOptions& options,
             Prepared& prepared) {
  for (const std::string& warning : warnings) {
    prepared.warnings.push_back(warning);
    if (options.on_warning) options.on_warning(warning);
  }
}

// Passes on the warnings of the people, and then those of the events.
void add_people_and_events(const Scene& scene, const SceneOptions& options, Prepared& prepared) {
  Population population = populate(scene, *prepared.model, scene.settings.seed);
  pass_on(population.warnings, options, prepared);
  prepared.people = std::move(population.people);

  std::vector<std::string> all = prepared.warnings;
  prepared.events = prepare_events(scene.events, scene, prepared.model, all);
  pass_on(std::span(all).subspan(prepared.warnings.size()), options, prepared);
}

}  // namespace

Scene load_scene(const std::filesystem::path& file, const SceneOptions& options) {
  return load_scene(text_or_file(options.text, file), file, options);
}

Scene load_scene(std::string_view text, const std::filesystem::path& file,
                 const SceneOptions& options) {
  Scene scene =
      read_document(overridden_document(text, file, overrides_with_scenario(options)), file);
  if (options.seed) scene.settings.seed = *options.seed;
  return scene;
}

Scene with_exits_and_crowds(Scene scene) {
  for (const Event& event : scene.events) add_exits_and_crowds(event, scene);
  return scene;
}

Prepared prepare(const Scene& scene, const SceneOptions& options,
                 std::shared_ptr<const Model> model) {
  Prepared prepared;
  pass_on(scene.warnings, options, prepared);
  prepared.model = model ? std::move(model) : compile(scene);
  pass_on(model_warnings(*prepared.model), options, prepared);
  add_people_and_events(scene, options, prepared);
  prepared.readiness = readiness_of(scene, prepared.model, prepared.people, prepared.events);
  pass_on(prepared.readiness.warnings, options, prepared);
  return prepared;
}

Prepared place_people(const Scene& scene, std::shared_ptr<const Model> model) {
  Prepared prepared;
  prepared.model = std::move(model);
  add_people_and_events(scene, {}, prepared);
  return prepared;
}

std::int64_t Prepared::headcount() const {
  std::int64_t count = std::ssize(people);
  for (const auto& pending : events) count += std::ssize(pending->newcomers);
  return count;
}

std::vector<Member> Prepared::take_members() {
  std::vector<Member> members;
  members.reserve(headcount());
  add_members(std::exchange(people, {}), members);
  add_newcomers(events, members);
  return members;
}

void add_newcomers(const PendingEvents& events, std::vector<Member>& members) {
  for (const auto& pending : events) add_members(pending->newcomers, members);
}

Driver::Driver(const Scene& scene, const Prepared& prepared,
               std::shared_ptr<kernels::Backend> backend, const std::optional<Archive>& checkpoint)
    : scenario_(checkpoint ? Scenario(scene, prepared.model, prepared.people, prepared.events,
                                      std::move(backend), *checkpoint)
                           : Scenario(scene, prepared.model, prepared.people, prepared.events,
                                      std::move(backend))),
      standstill_(std::in_place, scene) {
  if (checkpoint) checkpoint->value("run.step_seconds", step_seconds_);
}

void Driver::save(const Archive& archive) {
  scenario_.save(archive);
  archive.value("run.step_seconds", step_seconds_);
}

bool Driver::run(const std::function<bool()>& is_cancelled,
                 const std::function<void()>& after_step) {
  while (!scenario_.finished()) {
    is_at_standstill_ = standstill_ && standstill_->has_come(scenario_);
    if (is_at_standstill_) break;
    if (is_cancelled()) return false;
    step();
    if (after_step) after_step();
  }
  return true;
}

void Driver::timed(const auto& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  step_seconds_ += seconds_since(began);
}

void Driver::step() {
  timed([this] { scenario_.step(); });
}

void Driver::wait() {
  timed([this] { scenario_.simulation().wait(); });
}

void Driver::reschedule(const PendingEvents& events) {
  timed([&] { scenario_.reschedule(events); });
}

void require_available(Backend choice) {
  if (choice != Backend::kCuda) return;
  const std::string reason = kernels::cuda_unavailable_reason();
  if (reason.empty()) return;
  throw InputError(
      fmt::format("the cuda back end is unavailable: {}. Choose cpu or auto.", reason));
}

bool takes_gpu(Backend choice, double people, int threads,
               const std::function<void(std::string_view)>& on_warning) {
  require_available(choice);
  if (choice != Backend::kAuto) return choice == Backend::kCuda;
  const std::optional<CpuFallback> fallback = reason_to_take_cpu(people, threads);
  if (fallback && fallback->has_gpu && on_warning) on_warning(fallback->warning());
  return !fallback;
}

std::optional<CpuFallback> start_on(
    Backend choice, std::int64_t people,
    const std::function<void(std::shared_ptr<kernels::Backend>)>& start) {
  if (choice != Backend::kAuto) {
    start(choice == Backend::kCpu ? kernels::make_cpu_backend() : kernels::make_cuda_backend());
    return std::nullopt;
  }
  std::optional<CpuFallback> fallback =
      reason_to_take_cpu(static_cast<double>(people), tbb::this_task_arena::max_concurrency());
  try {
    if (!fallback) start(kernels::make_cuda_backend());
  } catch (const kernels::MemoryShortage& shortage) {
    fallback = {shortage.what(), true};
  }
  if (fallback) start(kernels::make_cpu_backend());
  return fallback;
}

void refuse_as_too_large(const std::filesystem::path& file,
                         const kernels::MemoryShortage& shortage) {
  throw InputError(fmt::format("{}: {}.", file.string(), shortage.what()));
}

// The searches on the CPU take most of a batch's time, so `auto` does not pay for starting a GPU.
std::shared_ptr<kernels::Backend> backend_for_paths(Backend choice) {
  require_available(choice);
  return choice == Backend::kCuda ? kernels::make_cuda_backend() : kernels::make_cpu_backend();
}

}  // namespace footfall::engine
