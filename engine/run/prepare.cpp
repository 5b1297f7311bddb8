#include "engine/run/prepare.hpp"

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

}  // namespace footfall::engine
