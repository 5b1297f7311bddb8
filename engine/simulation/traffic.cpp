// Keeps the state of doors, lifts, openings and trips, and runs the stages that share them out.
#include "engine/simulation/traffic.hpp"

#include <algorithm>

#include "engine/scene/changes.hpp"

namespace footfall::engine {
namespace {

// Weidmann's mean speeds on stairs, on the plan, over his mean on the level.
constexpr float kUsualShareDown = 0.69F / kernels::kOrdinarySpeed;
constexpr float kUsualShareUp = 0.61F / kernels::kOrdinarySpeed;

// Trips are added so many at a time, which bounds the host's memory.
constexpr std::size_t kTripsAtOnce = 1 << 14;

kernels::Trip plain_trip() { return {1, 1, 0, 0, 1, kNone, kNone, kNone, 0, kNone, 0, 0}; }

}  // namespace

kernels::Trip trip_of(const Model& model, const Person& person, int first_group) {
  const CrowdOutline& crowd = model.crowds[person.crowd];
  const auto on_stairs = [&](float given, float usual_share, bool is_level) {
    return (given > 0 ? given : usual_share * person.speed) * (is_level ? -1.0F : 1.0F);
  };
  kernels::Trip trip = plain_trip();
  trip.speed_down = on_stairs(person.speed_down, kUsualShareDown, crowd.is_down_level);
  trip.speed_up = on_stairs(person.speed_up, kUsualShareUp, crowd.is_up_level);
  trip.first_leg = model.itineraries.of(person.crowd, person.radius, person.exit_rank).first_leg;
  trip.laps_left = crowd.laps;
  if (person.group != kNone) trip.group = first_group + person.group;
  if (crowd.is_source) trip.source = person.crowd;
  return trip;
}

Traffic::Traffic(const Model& model, kernels::Backend& backend)
    : backend_(&backend),
      trips_(backend),
      recalls_(backend),
      squeezes_(backend),
      opening_states_(backend),
      merge_states_(backend),
      gate_is_shut_(backend),
      gate_states_(backend),
      car_states_(backend),
      stop_states_(backend),
      claims_(backend) {
  reseed(model.settings.seed);
  squeezes_.assign_zeros(1);
  gate_is_shut_.assign_zeros(model.fixtures.gates.size());
  gate_states_.assign_zeros(model.fixtures.gates.size());
  std::vector<kernels::CarState> cars;
  for (const kernels::Car& car : model.navigation.plan.cars) {
    cars.emplace_back().stop = car.discharge != kNone ? car.discharge - car.first_stop : 0;
  }
  car_states_.assign(cars);
  stop_states_.assign_zeros(model.navigation.plan.stops.size());
}

void Traffic::reseed(std::uint64_t seed) {
  salt_ = static_cast<std::uint32_t>((seed * 0x9E3779B97F4A7C15ULL) >> 32);
}

kernels::Fixtures Traffic::complete(kernels::Fixtures shared) const {
  shared.trips = trips_.data();
  shared.situations = situations_.data();
  shared.doses = doses_.data();
  shared.has_gaits = trip_count_ > 0 && (shared.has_gaits || groups_ > 0);
  shared.recalls = recalls_.data();
  shared.squeezes = squeezes_.data();
  shared.opening_states = opening_states_.data();
  shared.merge_states = merge_states_.data();
  shared.gate_is_shut = gate_is_shut_.data();
  shared.gate_states = gate_states_.data();
  shared.car_states = car_states_.data();
  shared.stop_states = stop_states_.data();
  shared.claims = claims_.data();
  shared.salt = salt_;
  return shared;
}

void Traffic::arbitrate(kernels::Claim stage) {
  if (claim_count_ == 0) return;
  const kernels::Fixtures& fixtures = stage.fixtures;
  backend_->run(kernels::Operate{fixtures, stage.step, fixtures.gate_count + fixtures.car_count});
  claims_.assign_zeros(claim_count_);
  stage.claim_count = claim_count_;
  backend_->run(stage);
}

void Traffic::add_people(const Model& model, std::span<const Person> newcomers, std::size_t known) {
  recalls_.assign_idle_zeros(newcomers.size(), known);
  if (!model.has_trips && trip_count_ == 0) return;
  const std::size_t total = known + newcomers.size();
  if (model.air) doses_.assign_zeros(newcomers.size(), known);
  if (model.has_situations || situation_count_ > 0) {
    situations_.assign_zeros(total - situation_count_, situation_count_);
    situation_count_ = total;
  }
  trips_.reserve(total, trip_count_);
  const int first_group = groups_;
  std::vector<kernels::Trip> added;
  for (; trip_count_ < total; trip_count_ += added.size()) {
    added.clear();
    for (std::size_t id = trip_count_; id < total && added.size() < kTripsAtOnce; ++id) {
      added.push_back(id < known ? plain_trip()
                                 : trip_of(model, newcomers[id - known], first_group));
      groups_ = std::max(groups_, added.back().group + 1);
    }
    trips_.assign(added, trip_count_);
  }
}

// One that is shut unannounced is a wall to those who know, and lets those who are in it out.
void Traffic::shut_gates(const Scene& scene) {
  std::vector<std::int32_t> is_shut;
  for (int index = 0; index < std::ssize(scene.doors); ++index) {
    if (!is_gate(scene.doors[index])) continue;
    const bool holds = !scene.doors[index].is_open &&
                       closure_of(scene, {Switchable::Kind::kDoor, index}) == nullptr;
    is_shut.push_back(holds ? 1 : 0);
  }
  gate_is_shut_.assign(is_shut);
}

void Traffic::fit_to(const Model& model, const kernels::Fixtures& shared) {
  const std::size_t openings = model.navigation.plan.openings.size();
  opening_states_.assign_zeros(openings - opening_count_, opening_count_);
  opening_count_ = openings;
  if (merge_states_.capacity() == 0) {
    merge_states_.assign_zeros(2 * model.navigation.plan.flights.size());
  }
  const bool has_sources = std::ranges::any_of(model.crowds, &CrowdOutline::is_source);
  const bool is_needed = has_sources || groups_ > 0 || shared.gate_count + shared.car_count > 0;
  claim_count_ = is_needed ? group_claim(shared, groups_) : 0;
  claims_.assign_zeros(claim_count_);
}

}  // namespace footfall::engine
