// Checks every few simulated seconds whether anyone can still get out.
#include "engine/simulation/standstill.hpp"

#include <algorithm>
#include <utility>

#include "engine/scene/changes.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {
namespace {

constexpr double kLookInterval = 5;
// Nobody may have arrived for so long (s). It covers a look's interval and the lag of the count.
constexpr double kQuietTime = 7;

bool has_status(const Outcome& outcome, std::initializer_list<Status> statuses) {
  return std::ranges::any_of(outcome.people, [&](const PersonOutcome& it) {
    return std::ranges::count(statuses, it.status) > 0;
  });
}

// Those who have not appeared may only be waiting for room at their source.
bool is_quiet(const Outcome& outcome, const State& state) {
  const double dt = state.model().settings.dt;
  const double since = state.step * dt - kQuietTime;
  for (std::int32_t id = 0; id < state.total; ++id) {
    const PersonOutcome& person = outcome.people[id];
    if (person.status == Status::kArrived && person.exit_time > since) return false;
    if (person.status == Status::kNotAppeared && state.records.appear_steps[id] * dt > since)
      return false;
  }
  using enum Status;
  return has_status(outcome, {kNoRoute, kHeldUp, kAwaitingHelp}) &&
         !has_status(outcome, {kNotStarted, kWalking, kWaiting, kInLift});
}

}  // namespace

Standstill::Standstill(const Scene& start) {
  // Only an event cuts anyone off. In smoke their exposure still grows, so such a run goes on.
  if (start.events.empty() || has_smoke(start)) return;
  const Settings& settings = start.settings;
  std::int64_t last_event = 0;
  for (const Event& event : start.events) {
    if (event.step >= step_at(settings.max_time, settings.dt)) continue;
    last_event = std::max<std::int64_t>(last_event, event.step);
  }
  first_step_ = last_event + step_at(kQuietTime, settings.dt);
}

bool Standstill::has_come(const Scenario& scenario) {
  const Simulation& simulation = scenario.simulation();
  const Model& model = *scenario.model();
  if (simulation.steps() < first_step_ ||
      simulation.steps() % step_at(kLookInterval, model.settings.dt) != 0) {
    return false;
  }
  const std::int64_t before = std::exchange(arrived_, simulation.arrived());
  if (before >= 0 && before != arrived_) return false;
  const State& state = simulation.state();
  if (state.latecomers.has_any_ahead(state)) return false;
  const Outcome outcome = simulation.outcome();
  if (!is_quiet(outcome, state)) return false;
  return !has_status(outcome, {Status::kHeldUp}) || is_behind_shut_gates(scenario);
}

// Routes lead through a shut gate, so those who wait at one seem only to be held up.
bool Standstill::is_behind_shut_gates(const Scenario& scenario) {
  const auto is_shut_gate = [](const Door& it) { return it.queues_when_shut && !it.is_open; };
  if (std::ranges::none_of(scenario.scene()->doors, is_shut_gate)) return false;
  Scene scene = *scenario.scene();
  wall_up_shut_gates(scene);
  if (!walled_) walled_ = revise(scene, *scenario.model());
  Simulation trial(scenario.simulation());
  trial.change(scene, walled_);
  trial.step();
  return !has_status(trial.outcome(), {Status::kWalking, Status::kHeldUp});
}

}  // namespace footfall::engine
