#include "engine/report/observer.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/simulation/state.hpp"

namespace footfall::report {
namespace {

// The array itself where the host can read it, and else `copy`.
template <typename T>
const T* on_host(const engine::State& state, const T* array, std::vector<T>& copy) {
  if (state.backend->reads_host_memory()) return array;
  copy = state.read_slots(array);
  return copy.data();
}

}  // namespace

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
  const kernels::People people = state.people.arrays();
  std::array<std::vector<std::uint32_t>, 3> words;
  std::array<std::vector<float>, 2> reals;
  const Glance glance{state.model().navigation.plan.grid.origins,
                      state.slots,
                      absent_key(state.model().sorting),
                      on_host(state, state.keys(), words[0]),
                      on_host(state, people.tag, words[1]),
                      on_host(state, people.x, reals[0]),
                      on_host(state, people.y, reals[1]),
                      areas_.has_areas() ? on_host(state, people.id, words[2]) : nullptr};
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
