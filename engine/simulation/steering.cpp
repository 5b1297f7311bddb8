// Keeps what behaviours need, and runs the model's steering stage.
#include "engine/simulation/steering.hpp"

#include <algorithm>

#include "engine/navigation/fields/crowd_costs.hpp"
#include "engine/simulation/crowd_state.hpp"

namespace footfall::engine {
namespace {

kernels::Behaviour behaviour_of(const Behaviour& behaviour, const TileGrid& grid) {
  const Point origin = grid.origins[behaviour.floor];
  return {static_cast<float>(behaviour.weight), static_cast<float>(behaviour.range),
          behaviour.floor,
          to_vec2(behaviour.points.empty() ? Point() : behaviour.points.front() - origin)};
}

// `crowds` is by id, and ascending. The corners of its path are appended.
kernels::Behaviours behaviours_of(const Behaviours& given, const TileGrid& grid,
                                  const std::vector<std::int32_t>& crowds,
                                  std::vector<kernels::Vec2>& corners) {
  const auto first_corner = static_cast<std::int32_t>(corners.size());
  for (const Point corner : given.path.points) {
    corners.push_back(to_vec2(corner - grid.origins[given.path.floor]));
  }
  const auto [first, end] = std::equal_range(crowds.begin(), crowds.end(),
                                             given.leader.weight > 0 ? given.leading_crowd : kNone);
  return {behaviour_of(given.seek, grid),
          behaviour_of(given.flee, grid),
          behaviour_of(given.arrive, grid),
          behaviour_of(given.path, grid),
          behaviour_of(given.leader, grid),
          behaviour_of(given.separation, grid),
          behaviour_of(given.cohesion, grid),
          behaviour_of(given.alignment, grid),
          first_corner,
          static_cast<std::int32_t>(corners.size()),
          static_cast<std::int32_t>(first - crowds.begin()),
          static_cast<std::int32_t>(end - crowds.begin()),
          static_cast<float>(given.persistence)};
}

}  // namespace

bool needs_motions(const Model& model, const Settings& settings) {
  return model.has_behaviours || settings.model != SteeringModel::kHeadway ||
         needs_velocity_field(settings);
}

Steering::Steering(kernels::Backend& backend)
    : behaviours_(backend),
      corners_(backend),
      motions_(backend),
      behaviour_states_(backend),
      crowds_(backend) {}

void Steering::fit_to(const CrowdState& state, const Settings& settings) {
  const std::size_t wanted = needs_motions(state.model(), settings) ? state.total : 0;
  if (wanted > motion_count_) {
    motions_.assign_zeros(wanted - motion_count_, motion_count_);
    if (motion_count_ == 0 && state.step > 0) start_motions(state);
  }
  motion_count_ = wanted;
  if (state.model().has_behaviours) load_behaviours(state);
}

// Those who are under way keep their velocity.
void Steering::start_motions(const CrowdState& state) {
  const kernels::People people = state.slots.people();
  const auto keys = state.slots.read(state.slots.keys());
  const auto ids = state.slots.read(people.id);
  const auto distances = state.slots.read(people.distance);
  const auto velocity_x = state.slots.read(state.slots.intents().velocity_x);
  const auto velocity_y = state.slots.read(state.slots.intents().velocity_y);
  std::vector<kernels::Motion> motions(state.total);
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    if (keys[slot] >= absent_key(state.model().sorting) || distances[slot] == 0) continue;
    motions[ids[slot]] = {{0, 0}, {velocity_x[slot], velocity_y[slot]}, kNone, state.step};
  }
  motions_.assign(motions);
}

void Steering::load_behaviours(const CrowdState& state) {
  const Model& model = state.model();
  std::vector<kernels::Behaviours> behaviours;
  std::vector<kernels::Vec2> corners;
  behaviours.reserve(model.crowds.size());
  for (const CrowdOutline& crowd : model.crowds) {
    behaviours.push_back(behaviours_of(crowd.behaviours.value_or(Behaviours()),
                                       model.navigation.plan.grid, state.records.crowds, corners));
  }
  behaviours_.assign(behaviours);
  corners_.assign(corners);
  crowds_.assign(std::span(state.records.crowds).subspan(behaviour_count_), behaviour_count_);
  behaviour_states_.assign_zeros(state.total - behaviour_count_, behaviour_count_);
  behaviour_count_ = state.total;
}

void Steering::steer(const CrowdState& state, const Parameters& parameters,
                     const kernels::Fixtures& fixtures) const {
  const Model& model = state.model();
  kernels::Backend& backend = *state.backend;
  const kernels::Surroundings around{state.loaded->navigation.ground,
                                     state.loaded->navigation.fields,
                                     model.sorting,
                                     parameters,
                                     static_cast<float>(model.settings.dt),
                                     model.sight_of_largest,
                                     state.step,
                                     state.slots.count,
                                     fixtures.salt,
                                     state.slots.sorted_keys(),
                                     state.slots.row_start(),
                                     state.slots.people(),
                                     state.slots.intents(),
                                     motions()};
  if (model.has_behaviours) {
    backend.run(kernels::Behave{around, behaviours_.data(), corners_.data(), crowds_.data(),
                                behaviour_states_.data()});
  }
  switch (model.settings.model) {
    case SteeringModel::kHeadway:
      return backend.run(kernels::Steer{around.ground, around.grid, around.parameters, around.dt,
                                        model.sight, 1 / around.grid.rows_per_metre, around.count,
                                        around.sorted_keys, around.row_start, around.people,
                                        around.intents, !model.navigation.plan.flights.empty()});
    case SteeringModel::kOrca:
      return backend.run(kernels::SteerOrca{around});
    case SteeringModel::kSocialForce:
      return backend.run(kernels::SteerSocialForce{around});
    case SteeringModel::kContinuum:
      return backend.run(kernels::SteerContinuum{around});
  }
}

}  // namespace footfall::engine
