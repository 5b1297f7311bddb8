// Reads who is sheltered, waiting for help or overcome, and judges the air that people met.
#include "engine/simulation/fates.hpp"

#include <algorithm>
#include <map>

#include "engine/simulation/air/air_model.hpp"
#include "engine/simulation/air/probe.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {
namespace {

// A refuge holds those who came first. The others are not safe.
void add_shelter(const State& state, const kernels::Fixtures& fixtures, Outcome& outcome) {
  const Model& model = state.model();
  const kernels::HostView<kernels::Situation> situations(*state.backend, fixtures.situations,
                                                         outcome.people.size());
  const auto keys = state.slots.view(state.slots.keys());
  const auto ids = state.slots.view(state.slots.people().id);
  const auto radii = state.slots.view(state.slots.people().radius);
  const auto start_steps = state.slots.view(state.slots.people().start_step);
  std::map<std::pair<std::int32_t, std::uint32_t>, int> loads;  // by step and id
  for (int slot = 0; slot < state.slots.count; ++slot) {
    if (keys[slot] == gone_key(model.sorting)) continue;
    const kernels::Situation& situation = situations[ids[slot]];
    Status& status = outcome.people[ids[slot]].status;
    if (situation.sheltered_at > 0) {
      loads[{situation.sheltered_at, ids[slot]}] = kernels::load_of(radii[slot]);
    } else if (model.crowds[state.records.crowds[ids[slot]]].assistance &&
               start_steps[slot] >= state.step) {
      if (status != Status::kNotAppeared) status = Status::kAwaitingHelp;
    }
  }

  std::vector<int> room = model.refuge_capacities;
  const auto first = static_cast<int>(model.fixtures.stays.size() - room.size());
  for (int refuge = 0; refuge < std::ssize(room); ++refuge)
    outcome.refuges.push_back({first + refuge});
  for (const auto& [order, load] : loads) {
    const int refuge = situations[order.second].refuge;
    PersonOutcome& person = outcome.people[order.second];
    RefugeUse& use = outcome.refuges[refuge - first];
    if (load > room[refuge - first]) {
      person.status = Status::kRefugeFull;
      ++use.turned_away;
      continue;
    }
    room[refuge - first] -= load;
    person.status = Status::kSheltered;
    person.exit = exit_for_refuge(refuge);
    person.exit_time = order.first * model.settings.dt;
    ++use.people;
  }
}

// The last samples hold until someone's end.
void add_doses(const State& state, const kernels::Fixtures& fixtures, Outcome& outcome) {
  const double dt = state.model().settings.dt;
  const AirModel& air = *state.model().air;
  const kernels::HostView<kernels::Dose> doses(*state.backend, fixtures.doses,
                                               outcome.people.size());
  for (std::size_t id = 0; id < outcome.people.size(); ++id) {
    PersonOutcome& person = outcome.people[id];
    const kernels::Dose& taken = doses[id];
    const double end = person.status == Status::kArrived ? person.exit_time : state.step * dt;
    const auto since = [&](std::int32_t sampled_at) {
      return static_cast<float>(end - (sampled_at - 1) * dt);
    };
    person.exposure += taken.extinction * since(taken.smoke_sampled_at);
    if (taken.extinction > kernels::kTraceOfSmoke)
      person.exposure_time += since(taken.smoke_sampled_at);
    Dose& dose = outcome.doses.emplace_back();
    dose.fed = taken.fed + taken.fed_rate * since(taken.gases_sampled_at);
    dose.heat = taken.heat + taken.heat_rate * since(taken.gases_sampled_at);
    dose.least_visibility = visibility_in(taken.most_extinction, air.limits);
    if (taken.highest_temperature > 0)
      dose.highest_temperature = taken.highest_temperature - kernels::kZeroCelsius;
    // A hazard says nothing of the air beside its smoke, which is then that of a room.
    if (air.has_temperature && !air.fires) {
      dose.highest_temperature =
          std::max(dose.highest_temperature.value_or(0), kernels::kRoomTemperature);
    }
    if (taken.overcome_at > 0) dose.incapacitated_time = taken.overcome_at;
  }
}

// The sheltered are still there when the run has ended, for as long as the fire goes on.
void add_doses_in_refuges(const State& state, Outcome& outcome) {
  std::vector<std::size_t> ids;
  std::vector<FloorPoint> places;
  std::vector<Dose> doses;
  for (std::size_t id = 0; id < outcome.people.size(); ++id) {
    if (outcome.people[id].status != Status::kSheltered) continue;
    ids.push_back(id);
    places.push_back({outcome.people[id].floor, outcome.people[id].position});
    doses.push_back(outcome.doses[id]);
  }
  const Model& model = state.model();
  const double until = model.air->hazards
                           ? model.settings.max_time
                           : std::min(model.settings.max_time, model.air->fires->times().back());
  stay_on(model, places, state.step * model.settings.dt, until, doses);
  for (std::size_t index = 0; index < ids.size(); ++index) outcome.doses[ids[index]] = doses[index];
}

// Those whom helpers have brought out have arrived all the same.
void mark_overcome(Outcome& outcome) {
  for (std::size_t id = 0; id < outcome.people.size(); ++id) {
    PersonOutcome& person = outcome.people[id];
    const std::optional<double> time = outcome.doses[id].incapacitated_time;
    if (!time || person.status == Status::kArrived) continue;
    if (person.start_time >= time) person.start_time.reset();
    if (person.status == Status::kSheltered) {
      const int first = outcome.refuges.front().waypoint;
      --outcome.refuges[refuge_of(person) - first].people;
    }
    person.status = Status::kOvercome;
    person.exit = kNone;
  }
}

TenabilityOutcome judge(const AirModel& air, std::span<const Dose> doses) {
  TenabilityOutcome all{
      {air.has_smoke, 0, kClearVisibility}, {air.has_temperature}, {air.has_gases}};
  std::optional<float> hottest;
  for (const Dose& dose : doses) {
    const bool is_blinded = dose.least_visibility < static_cast<float>(air.limits.visibility);
    const bool is_too_hot = dose.highest_temperature > air.limits.temperature;
    const bool is_poisoned = dose.fed > air.limits.fed;
    all.visibility.people += is_blinded ? 1 : 0;
    all.temperature.people += is_too_hot ? 1 : 0;
    all.fed.people += is_poisoned ? 1 : 0;
    all.overcome += dose.incapacitated_time ? 1 : 0;
    all.people += is_blinded || is_too_hot || is_poisoned || dose.incapacitated_time ? 1 : 0;
    all.visibility.worst = std::min<double>(all.visibility.worst, dose.least_visibility);
    all.fed.worst = std::max<double>(all.fed.worst, dose.fed);
    hottest = std::max(hottest, dose.highest_temperature);
  }
  all.temperature.worst = hottest.value_or(0);
  return all;
}

}  // namespace

void add_fates(const State& state, Outcome& outcome) {
  const kernels::Fixtures fixtures = state.traffic.complete({});
  if (state.model().has_situations) add_shelter(state, fixtures, outcome);
  if (!state.model().air) return;
  add_doses(state, fixtures, outcome);
  if (state.arrived + state.senses.at_rest() >= state.total) add_doses_in_refuges(state, outcome);
  mark_overcome(outcome);
  outcome.tenability = judge(*state.model().air, outcome.doses);
}

}  // namespace footfall::engine
