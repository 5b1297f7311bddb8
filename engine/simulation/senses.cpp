// Launches the stages in which people breathe, look for smoke and come upon closures.
#include "engine/simulation/senses.hpp"

#include "engine/simulation/crowd_state.hpp"

namespace footfall::engine {

void Senses::fit_to(const CrowdState& state) {
  const std::shared_ptr<const AirModel>& model = state.model().air;
  if (!model) return;
  memory_.fit_to(*model, air_ && model->extends(*air_->model()));
  if (!air_ || air_->model() != model) air_.emplace(model, *state.backend);
}

void Senses::take_step(const CrowdState& state, const kernels::Fixtures& fixtures,
                       const kernels::PathFollowers& followers) {
  const Model& model = state.model();
  const LoadedModel& loaded = *state.loaded;
  const Slots& slots = state.slots;
  if (const ClosureTables& closures = model.fixtures.closures; !closures.places.empty()) {
    kernels::FindClosures stage{kernels::FindClosures::kListen,
                                loaded.navigation.ground,
                                loaded.navigation.fields,
                                model.sorting,
                                closures.reach,
                                slots.count,
                                slots.sorted_keys(),
                                slots.row_start(),
                                slots.people(),
                                fixtures,
                                followers,
                                static_cast<std::int32_t>(closures.places.size()),
                                loaded.closure_places,
                                loaded.closure_edges};
    if (state.step % model.steps_per_readback == 0) state.backend->run(stage);
    stage.phase = kernels::FindClosures::kLearn;
    state.backend->run(stage);
  }
  if (!air_) return;
  const bool is_for_all = state.step % model.air->steps_per_breath == 0;
  const bool takes_gases =
      is_for_all && (model.air->has_gases || model.air->has_temperature) &&
      state.step / model.air->steps_per_breath % model.air->breaths_per_dose == 0;
  state.backend->run(
      kernels::Breathe{loaded.navigation.ground, air_->at(state.step * model.settings.dt),
                       model.sorting, static_cast<float>(model.settings.dt), state.step, is_for_all,
                       takes_gases, slots.count, slots.sorted_keys(), slots.people(), fixtures});
}

void Senses::survey(const CrowdState& state, const Router& router,
                    const kernels::Fixtures& fixtures, const kernels::PathFollowers& followers,
                    const Parameters& parameters) {
  if (fixtures.situations == nullptr) return;
  const Model& model = state.model();
  const SharedNavigation& navigation = state.loaded->navigation;
  const kernels::Air air = air_ ? air_->at(state.step * model.settings.dt) : kernels::Air{};
  device_at_rest_.assign_zeros(1);
  kernels::Notice stage{kernels::Notice::kLook,
                        navigation.ground,
                        navigation.fields,
                        router.choice().ways(),
                        air,
                        model.sorting,
                        state.step,
                        static_cast<std::uint32_t>(state.step / model.steps_per_readback),
                        state.slots.count,
                        state.slots.keys(),
                        state.slots.people(),
                        fixtures,
                        followers,
                        state.loaded->can_leave,
                        memory_.slots(),
                        memory_.sightings(),
                        device_at_rest_.data()};
  state.backend->run(stage);
  stage.phase = kernels::Notice::kTurn;
  state.backend->run(stage);
  counted_ = {*state.backend, device_at_rest_.data(), 1};
  if (air_ && router.affords_smoke(state.step)) memory_.survey(navigation.ground, air, parameters);
}

KnownSmoke Senses::read() {
  if (!counted_.get().empty()) at_rest_ = static_cast<std::int32_t>(counted_.get()[0]);
  return memory_.read();
}

}  // namespace footfall::engine
