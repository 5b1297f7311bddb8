#include "engine/output/report/observer.hpp"

#include <algorithm>
#include <optional>

#include "engine/simulation/state.hpp"

namespace footfall::report {

Observer::Observer(const engine::Scene& scene)
    : stride_(std::max<std::int64_t>(1, static_cast<std::int64_t>(1 / scene.settings.dt + 1e-6))),
      interval_(static_cast<double>(stride_) * scene.settings.dt),
      densities_(scene),
      areas_(scene) {}

// A sample stands for the interval that follows it, so the end has none.
bool Observer::is_due(const engine::Scenario& scenario) const {
  return scenario.simulation().steps() >= next_step_ && !scenario.finished();
}

void Observer::observe(const engine::Scenario& scenario) {
  densities_.follow(scenario.scene());
  if (!is_due(scenario)) return;
  next_step_ += stride_;

  const engine::State& state = scenario.simulation().state();
  const kernels::People people = state.slots.people();
  const auto keys = state.slots.view(state.slots.keys());
  const auto tags = state.slots.view(people.tag);
  const auto x = state.slots.view(people.x);
  const auto y = state.slots.view(people.y);
  const auto ids = areas_.has_areas() ? std::optional(state.slots.view(people.id)) : std::nullopt;
  const Glance glance{state.model().navigation.plan.grid.origins,
                      state.slots.count,
                      absent_key(state.model().sorting),
                      keys.data(),
                      tags.data(),
                      x.data(),
                      y.data(),
                      ids ? ids->data() : nullptr};
  densities_.add(glance);
  areas_.add(glance, state.total);
}

void Observer::archive(const engine::Archive& archive) {
  archive.value("report.next_step", next_step_);
  archive.require("report.next_step", next_step_ >= 0 && next_step_ <= UINT32_MAX);
  densities_.archive(archive);
  areas_.archive(archive);
}

}  // namespace footfall::report
