// Applies a scene's events to a run as they fall due.
#include "engine/simulation/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/base/archive.hpp"
#include "engine/scene/changes.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/state.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

void add_new(std::span<const std::string> found, std::vector<std::string>& warnings) {
  for (const std::string& warning : found) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }
}

bool adds_anything(const Event& event) {
  return has_change<Exit>(event) || has_change<Crowd>(event);
}

// Doors have a quicker way, and the model may allow for new settings as it is.
bool takes_revision(const Change& change) {
  const auto* switched = std::get_if<Switch>(&change);
  if (switched == nullptr) return !std::holds_alternative<Tuning>(change);
  return std::ranges::any_of(
      switched->openings, [](const Switchable& it) { return it.kind != Switchable::Kind::kDoor; });
}

bool concerns_closures(const Change& change, const Scene& scene) {
  if (const auto* switched = std::get_if<Switch>(&change)) {
    return !switched->is_announced ||
           std::ranges::any_of(switched->openings, [&](const Switchable& it) {
             return closure_of(scene, it) != nullptr;
           });
  }
  const auto* reshaping = std::get_if<Reshaping>(&change);
  return reshaping != nullptr && (!reshaping->is_announced || !scene.closures.empty());
}

std::shared_ptr<const Scene> without_events(Scene scene) {
  scene.events.clear();
  return std::make_shared<Scene>(std::move(scene));
}

// Brings the scene and the model past an event. `follow` is told of each model before it is taken.
template <typename Follow>
void apply_event(const PendingEvent& pending, Scene& scene, std::shared_ptr<const Model>& model,
                 Follow follow) {
  const Event& event = pending.event;
  const auto go_on = [&](std::shared_ptr<const Model> next, std::span<const Person> newcomers) {
    follow(next, newcomers);
    model = std::move(next);
  };

  // Crowds come last and apart, as new walls can only be met with the body classes that there were.
  const auto crowds = std::ranges::find_if(
      event.changes, [](const Change& it) { return std::holds_alternative<Crowd>(it); });
  const std::span changes(event.changes.begin(), crowds);
  scene.changed_at = event.step * scene.settings.dt;
  bool is_revised = false;
  for (const Change& change : changes) {
    // Closures make body classes too, so the walls before them are met first.
    const bool bears_on_closures = concerns_closures(change, scene);
    if (bears_on_closures && is_revised) go_on(revise(scene, *model), {});
    engine::apply(change, scene);
    is_revised = is_revised || bears_on_closures || takes_revision(change);
  }
  is_revised = is_revised || !admits_settings(*model, scene.settings);
  go_on(is_revised ? revise(scene, *model) : with_switched_doors(scene, model), {});
  for (const Change& change : std::span(crowds, event.changes.end())) engine::apply(change, scene);
  if (crowds != event.changes.end()) go_on(with_new_crowds(scene, *model), pending.newcomers);
}

}  // namespace

PendingEvents prepare_events(std::span<const Event> events, const Scene& scene,
                             std::shared_ptr<const Model> model,
                             std::vector<std::string>& warnings) {
  std::ptrdiff_t additions = std::ranges::count_if(events, adds_anything);
  Scene then = additions > 0 ? scene : Scene();
  bool has_only_new_crowds = true;
  PendingEvents pending_events;
  for (const Event& event : events) {
    auto pending = std::make_shared<PendingEvent>(PendingEvent{event, {}});
    pending_events.push_back(pending);
    if (additions == 0) continue;
    const std::size_t first_crowd = then.crowds.size();
    then.changed_at = event.step * then.settings.dt;
    for (const Change& change : event.changes) {
      engine::apply(change, then);
      has_only_new_crowds = has_only_new_crowds && std::holds_alternative<Crowd>(change);
    }
    if (!adds_anything(event)) continue;
    --additions;
    // People may come while their way is shut, and wait.
    for (const NamedOpening& it : list_openings(then)) {
      has_only_new_crowds &= std::exchange(is_open(then, it.opening), true);
    }
    has_only_new_crowds &= std::exchange(then.closures, {}).empty();
    model = std::exchange(has_only_new_crowds, true) ? with_new_crowds(then, *model)
                                                     : revise(then, *model);
    add_new(model_warnings(*model), warnings);
    Population population = populate(then, *model, then.settings.seed, first_crowd);
    add_new(population.warnings, warnings);
    pending->newcomers = std::move(population.people);
  }
  return pending_events;
}

Scenario::Scenario(const Scene& scene, std::shared_ptr<const Model> model,
                   std::span<const Person> people, PendingEvents pending_events,
                   std::shared_ptr<kernels::Backend> backend)
    : scene_(without_events(scene)),
      model_(std::move(model)),
      simulation_(model_, people, std::move(backend), &scene),
      to_come_(std::move(pending_events)) {
  apply_due(to_come_);
}

Scenario::Scenario(const Scene& scene, std::shared_ptr<const Model> model,
                   std::span<const Person> people, PendingEvents pending_events,
                   std::shared_ptr<kernels::Backend> backend, const Archive& archive)
    : scene_(without_events(scene)),
      model_(std::move(model)),
      simulation_(restore(people.size(), pending_events, std::move(backend), archive)),
      to_come_(std::move(pending_events)) {}

// A model depends on those before it, so the past events revise it in turn, with nobody in it.
std::unique_ptr<State> Scenario::restore(std::size_t people, PendingEvents& pending_events,
                                         std::shared_ptr<kernels::Backend> backend,
                                         const Archive& archive) {
  std::int32_t step = 0;
  archive.value("step", step);
  auto scene = std::make_shared<Scene>(*scene_);
  // The level of detail goes by the scene as it stood when the model last changed.
  std::shared_ptr<const Scene> routed = scene_;
  for (; !pending_events.empty() && pending_events.front()->event.step <= step;
       pending_events.pop_front()) {
    apply_event(*pending_events.front(), *scene, model_,
                [&](const auto& model, std::span<const Person> newcomers) {
                  people += newcomers.size();
                  if (model != model_ && !scene->focus.empty())
                    routed = std::make_shared<Scene>(*scene);
                });
  }
  scene_ = std::move(scene);

  auto state = std::make_unique<State>(model_, people, std::move(backend));
  state->total = static_cast<std::int32_t>(people);
  if (!scene_->focus.empty()) state->detail.emplace(*state, *routed, scene_->focus);
  state->archive(archive, *scene_);
  return state;
}

void Scenario::step() {
  simulation_.step();
  apply_due(to_come_);
}

void Scenario::reschedule(const PendingEvents& pending_events) {
  PendingEvents rest = pending_events;
  apply_due(rest);
  to_come_ = std::move(rest);
}

void Scenario::focus_on(const std::vector<Zone>& areas) {
  if (areas.empty() && !has_departed_) return;
  has_departed_ = true;
  std::vector<Zone> all = scene_->focus;
  all.insert(all.end(), areas.begin(), areas.end());
  simulation_.refocus(*scene_, std::move(all));
}

void Scenario::apply_due(PendingEvents& pending_events) {
  for (; !pending_events.empty() && pending_events.front()->event.step <= simulation_.steps();
       pending_events.pop_front()) {
    take(*pending_events.front());
  }
}

void Scenario::take(const PendingEvent& pending) {
  auto scene = std::make_shared<Scene>(*scene_);
  apply_event(pending, *scene, model_, [&](const auto& model, std::span<const Person> newcomers) {
    try {
      simulation_.change(*scene, model, newcomers);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", pending.event.place, error.what()));
    }
  });
  scene_ = std::move(scene);
}

bool Scenario::finished() const {
  if (!simulation_.finished()) return false;
  return simulation_.steps() >= model_->last_step ||
         std::ranges::all_of(to_come_,
                             [](const auto& pending) { return pending->newcomers.empty(); });
}

Outcome Scenario::outcome() const {
  Outcome outcome = simulation_.outcome();
  std::vector<int> floors(model_->crowds.size());
  for (const auto& pending : to_come_) {
    for (const Change& change : pending->event.changes) {
      if (const auto* crowd = std::get_if<Crowd>(&change)) floors.push_back(crowd->floor);
    }
    for (const Person& person : pending->newcomers) {
      PersonOutcome& absent = outcome.people.emplace_back();
      absent.floor = floors[person.crowd];
      absent.position = person.start;
      outcome.steps = simulation_.steps();
    }
  }
  if (outcome.tenability) outcome.doses.resize(outcome.people.size());
  return outcome;
}

}  // namespace footfall::engine
