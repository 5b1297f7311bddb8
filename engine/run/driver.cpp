#include "engine/run/driver.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "engine/scene/changes.hpp"
#include "engine/scene/reading/read_scene.hpp"

namespace footfall::engine {
namespace {

void enrol(const std::vector<Person>& people, std::vector<Member>& members) {
  for (const Person& person : people) members.push_back({person.crowd, person.radius});
}

void pass_on(std::span<const std::string> warnings, const SceneOptions& options,
             Prepared& prepared) {
  for (const std::string& warning : warnings) {
    prepared.warnings.push_back(warning);
    if (options.on_warning) options.on_warning(warning);
  }
}

Prepared place_people(const Scene& scene, const SceneOptions& options,
                      std::shared_ptr<const Model> model) {
  Prepared prepared;
  pass_on(scene.warnings, options, prepared);
  prepared.model = model ? std::move(model) : compile(scene);
  pass_on(model_warnings(*prepared.model), options, prepared);
  Population population = populate(scene, *prepared.model, scene.settings.seed);
  pass_on(population.warnings, options, prepared);
  prepared.people = std::move(population.people);

  std::vector<std::string> all = prepared.warnings;
  prepared.cues = rehearse(scene.events, scene, prepared.model, all);
  pass_on(std::span(all).subspan(prepared.warnings.size()), options, prepared);
  return prepared;
}

}  // namespace

Scene load_scene(const std::filesystem::path& file, const SceneOptions& options) {
  return load_scene(text_or_file(options.text, file), file, options);
}

Scene load_scene(std::string_view text, const std::filesystem::path& file,
                 const SceneOptions& options) {
  Scene scene = read_document(overridden_document(text, file, options.overrides), file);
  if (options.seed) scene.settings.seed = *options.seed;
  return scene;
}

std::optional<Scene> with_exits_and_crowds(const Scene& scene) {
  if (scene.events.empty()) return std::nullopt;
  Scene grown = scene;
  for (const Event& event : scene.events) add_exits_and_crowds(event, grown);
  return grown;
}

Prepared prepare(const Scene& scene, const SceneOptions& options,
                 std::shared_ptr<const Model> model) {
  Prepared prepared = place_people(scene, options, std::move(model));
  prepared.readiness = readiness_of(scene, prepared.model, prepared.people, prepared.cues);
  pass_on(prepared.readiness.warnings, options, prepared);
  return prepared;
}

Prepared prepare_again(const Scene& scene, std::shared_ptr<const Model> model) {
  return place_people(scene, {}, std::move(model));
}

std::int64_t Prepared::headcount() const {
  std::int64_t count = std::ssize(people);
  for (const auto& cue : cues) count += std::ssize(cue->newcomers);
  return count;
}

std::vector<Member> Prepared::take_members() {
  std::vector<Member> members;
  members.reserve(headcount());
  enrol(std::exchange(people, {}), members);
  enrol_newcomers(cues, members);
  return members;
}

void enrol_newcomers(const Cues& cues, std::vector<Member>& members) {
  for (const auto& cue : cues) enrol(cue->newcomers, members);
}

void require_available(Backend choice) {
  if (choice != Backend::kCuda) return;
  const std::string reason = kernels::cuda_unavailable_reason();
  if (reason.empty()) return;
  throw InputError(
      fmt::format("the cuda back end is unavailable: {}. Choose cpu or auto.", reason));
}

std::optional<CpuFallback> start_on(
    Backend choice, const std::function<void(std::shared_ptr<kernels::Backend>)>& start) {
  if (choice != Backend::kAuto) {
    start(choice == Backend::kCpu ? kernels::make_cpu_backend() : kernels::make_cuda_backend());
    return std::nullopt;
  }
  std::optional<CpuFallback> fallback = reason_to_avoid_gpu();
  try {
    if (!fallback) start(kernels::make_cuda_backend());
  } catch (const kernels::MemoryShortage& shortage) {
    fallback = {shortage.what(), true};
  }
  if (fallback) start(kernels::make_cpu_backend());
  return fallback;
}

// The searches on the CPU take most of a batch's time, so `auto` does not pay for starting a GPU.
std::shared_ptr<kernels::Backend> backend_for_paths(Backend choice) {
  require_available(choice);
  return choice == Backend::kCuda ? kernels::make_cuda_backend() : kernels::make_cpu_backend();
}

}  // namespace footfall::engine
