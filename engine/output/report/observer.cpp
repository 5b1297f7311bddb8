// Has a census taken at each sample, and passes its results on to the records.

#include "engine/output/report/observer.hpp"

#include <algorithm>
#include <utility>

#include "engine/simulation/state.hpp"

namespace footfall::report {

Observer::Observer(const engine::Scene& scene, Purpose purpose)
    : stride_(census_stride(scene.settings)),
      interval_(static_cast<double>(stride_) * scene.settings.dt),
      densities_(scene) {
  if (purpose == Purpose::kDensitiesOnly) return;
  areas_ = scene.measuring_areas;
  if (has_smoke(scene)) presence_.emplace(scene);
}

void Observer::follow(const std::shared_ptr<const engine::Scene>& scene) {
  if (scene == scene_) return;
  const bool has_same_ground =
      scene_ && std::ranges::equal(scene->floors, scene_->floors, {}, &engine::Floor::walkable,
                                   &engine::Floor::walkable);
  scene_ = scene;
  if (has_same_ground) return;
  catch_up();
  densities_.follow(scene);
  samples_in_period_ = densities_.samples_in_period();
}

void Observer::observe(const engine::Scenario& scenario) {
  follow(scenario.scene());
  // A sample stands for the interval that follows it, so the end has none.
  if (scenario.simulation().steps() < next_step_ || scenario.finished()) return;
  const engine::State& state = scenario.simulation().state();
  record_fetched();
  if (census_ && !census_->has_origins_of(state)) {
    catch_up();
    // Sightings from the old origins would give wrong speeds, so one sample has none.
    census_.reset();
  }
  Census& census = census_ ? *census_
                           : census_.emplace(state, densities_.corners(), areas_, kSamplesPerPeriod,
                                             std::exchange(loaded_sightings_, {}));
  if (!census.has_room_for(state)) fetch();
  census.take(state, static_cast<std::uint32_t>(next_step_ / stride_));
  if (presence_) {
    presence_->add(scenario.simulation().poses(),
                   static_cast<double>(next_step_) * scene_->settings.dt);
  }
  next_step_ += stride_;
  samples_in_period_ = (samples_in_period_ + 1) % kSamplesPerPeriod;
  if (samples_in_period_ == 0) fetch();
}

void Observer::fetch() {
  record_fetched();
  if (census_ && census_->samples() > 0) fetched_ = census_->fetch();
}

void Observer::record_fetched() {
  if (!fetched_) return;
  const Census::Results results = std::move(*fetched_);
  fetched_.reset();
  readings_.insert(readings_.end(), results.readings.get().begin(), results.readings.get().end());
  finish_recording();
  recording_ = engine::Background<void>::start(
      [this, squares = results.squares()] { densities_.add(squares); });
}

void Observer::finish_recording() {
  if (recording_) std::exchange(recording_, {}).get();
}

void Observer::catch_up() {
  fetch();
  record_fetched();
  finish_recording();
}

void Observer::archive(const engine::Archive& archive) {
  catch_up();
  archive.value("report.next_step", next_step_);
  archive.require("report.next_step", next_step_ >= 0 && next_step_ <= UINT32_MAX);
  densities_.archive(archive);
  if (presence_) presence_->archive(archive);
  archive.list("report.readings", readings_);
  std::vector<kernels::Sighting> sightings =
      census_ ? census_->read_sightings() : loaded_sightings_;
  archive.list("report.sightings", sightings);
  if (archive.is_loading()) loaded_sightings_ = std::move(sightings);
}

}  // namespace footfall::report
