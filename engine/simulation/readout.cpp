// What a simulation tells the host about its people.

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>

#include "engine/simulation/fates.hpp"
#include "engine/simulation/state.hpp"
#include "kernels/stages/deadlock.hpp"

namespace footfall::engine {
namespace {

constexpr float kHeldUpPace = 0.2F;
// An opening at which nobody waited this long held nobody up (s).
constexpr double kNotableWait = 2;

class Hash {
 public:
  void add(std::uint64_t value) {
    state_ = (state_ ^ value) * 0x9E3779B97F4A7C15ULL;
    state_ ^= state_ >> 29;
  }
  // Adding zero drops the sign of a zero, on which min and max differ between processors.
  void add_real(float value) { add(kernels::bits_of(value + 0.0F)); }
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", state_); }

 private:
  std::uint64_t state_ = 1;
};

// By id.
struct Records {
  kernels::HostView<kernels::Arrival> arrivals;
  kernels::HostView<std::int32_t> appear_steps;
  kernels::HostView<kernels::Trip> trips;

  [[nodiscard]] bool has_trips() const { return trips.data() != nullptr; }
};

// Here and in the next, positions are from the floor's origin.
void enter_those_inside(const State& state, const Records& records,
                        std::span<PersonOutcome> outcomes) {
  const kernels::People people = state.slots.people();
  const auto keys = state.slots.view(state.slots.keys());
  const auto ids = state.slots.view(people.id);
  const auto tags = state.slots.view(people.tag);
  const auto x = state.slots.view(people.x);
  const auto y = state.slots.view(people.y);
  const auto distances = state.slots.view(people.distance);
  const auto paces = state.slots.view(people.pace);
  const auto start_steps = state.slots.view(people.start_step);
  const auto goals = state.slots.view(state.slots.intents().goal);
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    if (keys[slot] == gone_key(state.model().sorting)) continue;
    const std::uint32_t id = ids[slot];
    outcomes[id].distance = distances[slot];
    outcomes[id].position = {x[slot], y[slot]};
    outcomes[id].floor = kernels::surface_of(tags[slot]);
    outcomes[id].status = status_of({keys[slot] == absent_key(state.model().sorting),
                                     records.has_trips() && records.trips[id].is_riding != 0,
                                     state.records.first_start_step(id, records.appear_steps[id]),
                                     start_steps[slot], paces[slot], goals[slot]},
                                    state.step);
  }
  for (const Latecomers::Entry& late : state.latecomers.list()) {
    outcomes[late.id].position = {late.point.x, late.point.y};
    outcomes[late.id].floor = kernels::surface_of(late.tag);
  }
}

void enter_those_out_of_focus(const State& state, const Records& records,
                              std::span<PersonOutcome> outcomes) {
  for (const focus::Detail::Snapshot& snapshot : state.detail->snapshot_all(state)) {
    const focus::Walker& walker = snapshot.walker;
    const Point origin = state.model().navigation.plan.grid.origins[walker.floor];
    const kernels::Vec2 local = to_vec2(walker.point - origin);
    outcomes[walker.id].distance = walker.distance;
    outcomes[walker.id].position = {local.x, local.y};
    outcomes[walker.id].floor = walker.floor;
    outcomes[walker.id].status = status_of(
        snapshot, state.records.first_start_step(walker.id, records.appear_steps[walker.id]),
        state.step);
  }
  for (std::int32_t id = 0; id < state.total; ++id) {
    outcomes[id].approximated_time =
        static_cast<float>(state.detail->steps_away(state, id) * state.model().settings.dt);
  }
}

void add_crossings(const State& state, Outcome& outcome) {
  const Model& model = state.model();
  std::vector<kernels::LineCrossing> logged = state.log.earlier;
  state.log.append(state.log.fetch_latest(*state.backend, state.slots.count), logged);
  outcome.door_passes.resize(model.doors);
  for (const kernels::LineCrossing& crossing : logged) {
    if (crossing.measure >= model.measures) {
      ++outcome.door_passes[crossing.measure - model.measures];
      continue;
    }
    outcome.crossings.push_back({crossing.measure, crossing.id,
                                 (crossing.step + double{crossing.part}) * model.settings.dt,
                                 crossing.direction});
  }
  tbb::parallel_sort(outcome.crossings, [](const Crossing& a, const Crossing& b) {
    return std::tie(a.time, a.measure, a.person, a.direction) <
           std::tie(b.time, b.measure, b.person, b.direction);
  });
}

void add_openings(const State& state, Outcome& outcome) {
  const std::vector<kernels::OpeningState> states = state.traffic.read_openings();
  for (std::size_t number = 0; number < states.size(); ++number) {
    const Opening& opening = state.model().navigation.plan.openings[number];
    const double wait = states[number].longest_wait * state.model().settings.dt;
    if (wait < kNotableWait) continue;
    // It passed its capacity while they waited, and so that many were ahead of them.
    const std::int64_t queue = std::clamp<std::int64_t>(std::llround(wait * opening.capacity), 1,
                                                        std::max(states[number].held, 1U));
    outcome.openings.push_back({opening, states[number].passed, queue, wait});
  }
  std::ranges::stable_sort(outcome.openings, std::greater(), &OpeningUse::longest_wait);
}

void add_squeezes(const State& state, Outcome& outcome) {
  const kernels::Squeezes squeezes = state.traffic.read_squeezes();
  const std::vector<Point>& origins = state.model().navigation.plan.grid.origins;
  outcome.squeezes = static_cast<std::int64_t>(squeezes.count);
  for (const kernels::Word64 place : squeezes.places) {
    const auto metres = [&](int shift) {
      return (static_cast<int>((place >> shift) & 0xFFFFFF) - kernels::kPlaceOrigin) *
             double{kernels::kPlaceUnit};
    };
    const auto floor = static_cast<int>(place >> 48);
    if (place == 0 || floor >= std::ssize(origins)) continue;
    outcome.squeeze_places.push_back({floor, origins[floor] + Point{metres(24), metres(0)}});
  }
}

// The slots of those who are in the scene, by ascending id.
std::vector<std::int32_t> slots_by_id(const State& state,
                                      const kernels::HostView<std::uint32_t>& ids) {
  // Past so many ids to a slot, a table of all ids costs more than a sort.
  constexpr std::int64_t kMostIdsPerSlot = 32;
  const auto keys = state.slots.view(state.slots.keys());
  const std::uint32_t absent = absent_key(state.model().sorting);
  const bool has_table = state.total <= kMostIdsPerSlot * state.slots.count;
  std::vector<std::int32_t> slots(has_table ? state.total : state.slots.count, kNone);
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    if (keys[slot] < absent) slots[has_table ? ids[slot] : slot] = slot;
  }
  std::erase(slots, kNone);
  if (!has_table) std::ranges::sort(slots, {}, [&](std::int32_t slot) { return ids[slot]; });
  return slots;
}

}  // namespace

Status status_of(const Circumstances& person, std::int32_t step) {
  if (person.is_riding) return Status::kInLift;
  // A helper may be outside, waiting for their client to follow.
  const bool has_been_there =
      person.start_step == kernels::kNever && person.first_start_step < step;
  if (person.is_absent) return has_been_there ? Status::kWaiting : Status::kNotAppeared;
  if (person.first_start_step >= step) return Status::kNotStarted;
  if (person.start_step >= step) return Status::kWaiting;
  if (person.goal == kernels::kStanding) return Status::kNoRoute;
  return person.pace < kHeldUpPace ? Status::kHeldUp : Status::kWalking;
}

Status status_of(const focus::Detail::Snapshot& person, std::int32_t first_start_step,
                 std::int32_t step) {
  return status_of({false, false, first_start_step, person.walker.start_step,
                    person.is_waiting ? 0.0F : 1.0F, 0},
                   step);
}

std::vector<Pose> Simulation::poses() const {
  const State& state = *state_;
  const auto ids = state.slots.view(state.slots.people().id);
  const auto x = state.slots.view(state.slots.people().x);
  const auto y = state.slots.view(state.slots.people().y);
  const auto heading_x = state.slots.view(state.slots.people().heading_x);
  const auto heading_y = state.slots.view(state.slots.people().heading_y);
  const auto tags = state.slots.view(state.slots.people().tag);
  const std::vector<std::int32_t> slots = slots_by_id(state, ids);
  std::vector<Pose> poses;
  poses.reserve(slots.size());
  for (const std::int32_t slot : slots) {
    const int floor = kernels::surface_of(tags[slot]);
    const kernels::Vec2 heading = kernels::unit_or({heading_x[slot], heading_y[slot]}, {1, 0});
    poses.push_back({ids[slot], floor,
                     state.model().navigation.plan.grid.origins[floor] + Point{x[slot], y[slot]},
                     heading.x, heading.y});
  }
  return poses;
}

kernels::Buffer<kernels::Instance> Simulation::instances() const {
  const State& state = *state_;
  if (std::exchange(state.records.device_crowd_count, state.total) != state.total) {
    state.records.device_crowds.assign(state.records.crowds);
  }
  kernels::Buffer<kernels::Instance> instances(*state.backend, state.slots.count);
  state.backend->run(kernels::PackInstances{
      state.model().sorting, state.slots.count, state.slots.keys(), state.slots.people(),
      state.slots.intents(), state.records.device_crowds.data(), instances.data()});
  return instances;
}

void Simulation::retire() {
  state_->slots.retire();
  state_->traffic.retire();
}

Outcome Simulation::outcome() const {
  const State& state = *state_;
  const double dt = state.model().settings.dt;
  Outcome outcome;
  outcome.people.resize(state.total);
  outcome.refined_tiles = state.router.refiner().most_tiles();
  const Records records{
      {*state.backend, state.records.arrivals.data(), outcome.people.size()},
      {*state.backend, state.records.device_appear_steps.data(), outcome.people.size()},
      state.traffic.view_trips()};
  enter_those_inside(state, records, outcome.people);
  if (state.detail) enter_those_out_of_focus(state, records, outcome.people);

  Hash hash;
  for (std::int32_t id = 0; id < state.total; ++id) {
    PersonOutcome& person = outcome.people[id];
    const kernels::Arrival end =
        records.arrivals[id].step > 0
            ? records.arrivals[id]
            : kernels::Arrival{kNone, 0, static_cast<float>(person.distance),
                               to_vec2(person.position)};
    const std::int32_t last_step = end.step > 0 ? end.step : state.step;
    if (end.step > 0) {
      person.status = Status::kArrived;
      person.floor = state.model().floor_of(end);
    }
    if (person.status != Status::kNotAppeared) {
      const std::int32_t start_step = state.records.first_start_step(id, records.appear_steps[id]);
      if (start_step < last_step) person.start_time = start_step * dt;
      outcome.agent_steps += last_step - records.appear_steps[id];
    }
    person.exit = std::max(end.exit, kNone);
    person.exit_time = end.step * dt;
    person.distance = end.distance;
    person.position = state.model().navigation.plan.grid.origins[person.floor] +
                      Point{end.position.x, end.position.y};
    outcome.steps = std::max<std::int64_t>(outcome.steps, last_step);
    hash.add(end.exit);
    hash.add(last_step);
    for (const float value : {end.distance, end.position.x, end.position.y}) hash.add_real(value);
    if (!records.has_trips()) continue;
    person.exposure = records.trips[id].exposure;
    person.exposure_time = records.trips[id].exposure_time;
    hash.add(person.floor);
    hash.add_real(person.exposure);
  }
  add_fates(state, outcome);
  for (const Dose& dose : outcome.doses) hash.add_real(dose.fed + dose.heat);
  outcome.state_hash = hash.text();
  add_crossings(state, outcome);
  add_openings(state, outcome);
  add_squeezes(state, outcome);
  outcome.fallbacks = state.guidance.fallbacks();
  return outcome;
}

}  // namespace footfall::engine
