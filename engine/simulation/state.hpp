#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/navigation/fields/router.hpp"
#include "engine/simulation/focus/detail.hpp"
#include "engine/simulation/guidance/guidance.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/simulation.hpp"
#include "engine/simulation/steering.hpp"
#include "engine/simulation/traffic.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

// A model, and the copy of it that a back end may need.
struct LoadedModel {
  LoadedModel(std::shared_ptr<const Model> shared_model, kernels::Backend& backend)
      : model(std::move(shared_model)),
        arena(backend),
        navigation(model->navigation, arena),
        fixtures(share_fixtures(model->fixtures, model->navigation, arena)),
        gateways(arena.share(model->navigation.wayfinding.gateways)) {}

  std::shared_ptr<const Model> model;
  kernels::Arena arena;
  SharedNavigation navigation;
  kernels::Fixtures fixtures;
  const kernels::Gateway* gateways;
};

struct SortingArrays {
  std::uint32_t* keys;
  std::uint32_t* sorted_keys;
  std::uint32_t* order;
};

// The last two of the Intents.
struct VelocityArrays {
  float* x;
  float* y;
};

// All that changes during a run, so a copy is a snapshot.
struct State {
  // With nobody in it yet, but sure of room for `expected` people.
  State(std::shared_ptr<const Model> first_model, std::size_t expected,
        std::shared_ptr<kernels::Backend> shared_backend);

  [[nodiscard]] const Model& model() const { return *loaded->model; }
  [[nodiscard]] std::uint32_t* keys() const { return sorting.arrays().keys; }
  [[nodiscard]] CrowdView crowd() const {
    return {model().sorting,
            slots,
            inside,
            keys(),
            people.arrays(),
            steering.motions(),
            traffic.complete(loaded->fixtures),
            total,
            traffic.groups(),
            // The next step sorts afresh.
            {sorting.arrays().order, sorting.arrays().sorted_keys}};
  }

  // Once people have been carried to their new slots, the old ones hold most of these.
  [[nodiscard]] kernels::Intents intents() const;

  // Makes `count` empty slots after the first `kept`.
  void clear_slots(std::size_t count, std::size_t kept);

  template <typename T>
  [[nodiscard]] std::vector<T> read_slots(const T* array) const {
    return kernels::download(*backend, array, slots);
  }

  // Valid until the state next changes.
  template <typename T>
  [[nodiscard]] kernels::HostView<T> view_slots(const T* array) const {
    return {*backend, array, static_cast<std::size_t>(slots)};
  }

  // The crossings logged since the last readback. Throws where the log has overflowed.
  void read_crossings(std::uint32_t count, std::vector<kernels::LineCrossing>& onto) const;

  // Routes must be updated after either.
  void add_people(std::span<const Person> newcomers);
  void move_to(std::shared_ptr<const Model> revised);
  void update_routes();

  // The scene is as it now stands. To load, the state must have its total and nobody in it.
  void archive(const Archive& archive, const Scene& scene);

  std::shared_ptr<kernels::Backend> backend;
  std::shared_ptr<const LoadedModel> loaded;
  Parameters parameters;
  Router router;
  Traffic traffic;
  Steering steering;
  Guidance guidance;
  std::optional<focus::Detail> detail;  // once there has been a focus

  std::int32_t total = 0;
  std::int32_t slots = 0;   // those beyond hold only people who have left
  std::int32_t inside = 0;  // but for those who are out of focus
  std::int32_t arrived = 0;
  std::int32_t step = 0;

  kernels::Columns<kernels::People> people;
  kernels::Columns<kernels::People> spare_people;
  kernels::Columns<VelocityArrays> velocities;
  kernels::Columns<SortingArrays> sorting;
  kernels::Buffer<std::int32_t> row_start;
  kernels::Buffer<kernels::Counters> counters;
  kernels::Buffer<kernels::LineCrossing> crossing_log;

  // By id.
  kernels::Buffer<kernels::Arrival> arrivals;
  kernels::Buffer<std::int32_t> device_appear_steps;
  mutable kernels::Buffer<std::int32_t> device_crowds;  // filled for the first figures
  mutable std::int32_t device_crowd_count = 0;
  std::vector<std::int32_t> appear_steps;  // as planned, which a source may put off
  std::vector<std::int32_t> start_steps;
  std::vector<std::int32_t> crowds;
  std::vector<std::uint16_t> exit_ranks;

  std::vector<kernels::LineCrossing> crossings;  // in no particular order

  [[nodiscard]] const Itinerary& itinerary_of(std::uint32_t id, float radius,
                                              const Model& in) const {
    return in.navigation.bodies.itinerary_for(crowds[id], radius, exit_ranks[id]);
  }

 private:
  void fit_to_model();
};

// The step at which someone sets off, given the one at which they really appear.
std::int32_t first_start_step(const State& state, std::uint32_t id, std::int32_t appear_step);

// What decides the status of someone who has not arrived.
struct Circumstances {
  bool is_absent;
  bool is_riding;
  std::int32_t first_start_step;
  std::int32_t start_step;  // later than that at a waypoint
  float pace;
  float goal;
};

Status status_of(const Circumstances& person, std::int32_t step);
Status status_of(const focus::Detail::Glimpse& person, std::int32_t first_start_step,
                 std::int32_t step);

}  // namespace footfall::engine
