// The order of the stages in a step, and the changes between steps.
#include "engine/simulation/simulation.hpp"

#include <utility>

#include "engine/simulation/state.hpp"

namespace footfall::engine {

Simulation::Simulation(std::shared_ptr<const Model> model, std::span<const Person> people,
                       std::shared_ptr<kernels::Backend> backend, const Scene* scene)
    : state_(std::make_unique<State>(std::move(model), people.size(), std::move(backend))) {
  // Runs of many seeds may share the model.
  if (scene != nullptr) state_->traffic.reseed(scene->settings.seed);
  state_->add_people(people);
  state_->steering.fit_to(*state_, state_->model().settings);
  if (scene != nullptr && !scene->focus.empty()) {
    state_->detail.emplace(*state_, *scene, scene->focus).update(*state_);
  }
  state_->update_routes();
}

Simulation::Simulation(const Simulation& other) : state_(std::make_unique<State>(*other.state_)) {}

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}

Simulation::~Simulation() = default;

void Simulation::step() {
  State& state = *state_;
  const Model& model = state.model();
  kernels::Backend& backend = *state.backend;
  const kernels::Ground& ground = state.loaded->navigation.ground;
  const kernels::SortingGrid& grid = model.sorting;
  const kernels::Fields fields = state.router.refiner().fields();
  const kernels::Fixtures fixtures = state.traffic.complete(state.loaded->fixtures);
  const kernels::Ways ways = state.router.choice().ways();
  const auto dt = static_cast<float>(model.settings.dt);
  const Slots& slots = state_->slots;

  state.guidance.refine(state, state.router);
  const kernels::PathFollower* followers = state.guidance.followers().followers;
  state.inside = state.total - state.arrived - state.latecomers.count() -
                 (state.detail ? state.detail->count() : 0);
  state.slots.sort(grid, state.inside);
  const kernels::People people = slots.people();
  const kernels::Intents intents = slots.intents();
  state.senses.take_step(state, fixtures, state.guidance.followers());
  backend.run(kernels::FindDesiredDirection{
      ground, fields, grid, state.parameters, model.barrier_reach, state.step, slots.count,
      slots.sorted_keys(), slots.row_start(), people, intents, fixtures, dt,
      model.settings.model == SteeringModel::kHeadway, followers, ways, state.router.crowding(),
      state.router.does_scene_heed()});
  state.steering.steer(state, state.parameters, fixtures);
  state.traffic.arbitrate({ground, fields, grid, dt, state.step, slots.count, slots.sorted_keys(),
                           slots.row_start(), people, intents,
                           state.records.device_appear_steps.data(), fixtures, 0, followers, ways});
  backend.run(kernels::Move{ground,
                            fields,
                            grid,
                            dt,
                            state.step,
                            slots.count,
                            slots.sorted_keys(),
                            slots.row_start(),
                            people,
                            intents,
                            state.records.device_appear_steps.data(),
                            slots.keys(),
                            state.records.arrivals.data(),
                            state.log.counters.data(),
                            state.log.latest.data(),
                            static_cast<std::uint32_t>(state.log.latest.capacity()),
                            fixtures,
                            state.steering.motions(),
                            followers,
                            ways});
  ++state.step;

  // The only moments at which the host waits for the device.
  if (state.step % model.steps_per_readback != 0 && state.step != model.last_step) return;
  const kernels::Fetched arrived(backend, &state.log.counters.data()->arrived, 1);
  const auto crossings = state.log.fetch_latest(backend, slots.count);
  backend.zero(&state.log.counters.data()->crossings, sizeof(std::uint32_t));
  // Without a focus, routing does not need these counts, and they share its wait.
  if (!state.detail && !finished()) state.update_routes();
  state.arrived = static_cast<std::int32_t>(arrived.get()[0]);
  state.log.append(crossings, state.log.earlier);
  if (!state.detail) return;
  state.detail->update(state);
  if (!finished()) state.update_routes();
}

void Simulation::change(const Scene& scene, std::shared_ptr<const Model> model,
                        std::span<const Person> newcomers) {
  State& state = *state_;
  // The level of detail keeps a model of its own.
  const bool is_revised = &model->navigation != &state.model().navigation ||
                          (state.detail && model != state.loaded->model);
  if (is_revised) {
    state.detail ? state.detail->move_to(state, scene, std::move(model))
                 : state.move_to(std::move(model));
  } else if (model != state.loaded->model) {
    state.loaded =
        std::make_shared<LoadedModel>(std::move(model), *state.backend, state.loaded.get());
    state.senses.fit_to(state);
  }
  if (!newcomers.empty()) state.add_people(newcomers);
  state.parameters = scene.settings.parameters;
  state.steering.fit_to(state, scene.settings);
  state.traffic.shut_gates(scene);
  state.router.note_doors(scene.doors, state.step);
  if (state.router.tune(scene.settings) || is_revised || !newcomers.empty()) {
    state.update_routes();
  }
}

void Simulation::refocus(const Scene& scene, std::vector<Zone> focus) {
  State& state = *state_;
  if (state.detail) {
    state.detail->refocus(state, std::move(focus));
  } else {
    state.detail.emplace(state, scene, std::move(focus));
  }
  state.detail->update(state);
  state.update_routes();
}

void Simulation::save(const Archive& archive, const Scene& scene) const {
  state_->archive(archive, scene);
}

void Simulation::wait() const { state_->backend->wait(); }

std::int64_t Simulation::steps() const { return state_->step; }

std::int64_t Simulation::arrived() const { return state_->arrived; }

bool Simulation::finished() const {
  return state_->arrived + state_->senses.at_rest() >= state_->total ||
         state_->step >= state_->model().last_step;
}

}  // namespace footfall::engine
