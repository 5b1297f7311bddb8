// The people of a run: where they are, and what is recorded of them. All other parts of its state
// read this.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/navigation/navigation.hpp"
#include "engine/simulation/latecomers.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/slots.hpp"

namespace footfall::engine {

// A model, and the copy of it that a back end may need.
struct LoadedModel {
  // An `earlier` one must have the same navigation, and lends its copy of that.
  LoadedModel(std::shared_ptr<const Model> shared_model, kernels::Backend& backend,
              const LoadedModel* earlier = nullptr)
      : model(std::move(shared_model)),
        navigation_arena(earlier != nullptr ? earlier->navigation_arena
                                            : std::make_shared<kernels::Arena>(backend)),
        navigation(earlier != nullptr ? earlier->navigation
                                      : SharedNavigation(model->navigation, *navigation_arena)),
        gateways(earlier != nullptr
                     ? earlier->gateways
                     : navigation_arena->share(model->navigation.wayfinding.gateways)),
        arena(backend),
        fixtures(share_fixtures(model->fixtures, model->itineraries, model->navigation, arena)),
        closure_places(arena.share(model->fixtures.closures.places)),
        closure_edges(arena.share(model->fixtures.closures.edges)),
        can_leave(arena.share(model->fixtures.can_leave)) {}

  std::shared_ptr<const Model> model;
  std::shared_ptr<kernels::Arena> navigation_arena;
  SharedNavigation navigation;
  const kernels::Gateway* gateways;
  kernels::Arena arena;
  kernels::Fixtures fixtures;
  const kernels::ClosurePlace* closure_places;
  const kernels::Edge* closure_edges;
  const std::uint32_t* can_leave;
};

// What is kept of each person, by id. Times are in steps.
struct PersonRecords {
  explicit PersonRecords(kernels::Backend& backend)
      : arrivals(backend), device_appear_steps(backend), device_crowds(backend) {}

  // The step at which someone sets off, given the one at which they really appear.
  [[nodiscard]] std::int32_t first_start_step(std::uint32_t id, std::int32_t appear_step) const {
    const std::int64_t step = std::int64_t{start_steps[id]} + appear_step - appear_steps[id];
    return static_cast<std::int32_t>(std::min<std::int64_t>(step, INT32_MAX));
  }

  kernels::Buffer<kernels::Arrival> arrivals;
  kernels::Buffer<std::int32_t> device_appear_steps;
  std::vector<std::int32_t> appear_steps;  // as planned, which a source may put off
  std::vector<std::int32_t> start_steps;
  std::vector<std::int32_t> crowds;
  std::vector<std::uint16_t> exit_ranks;
  mutable kernels::Buffer<std::int32_t> device_crowds;  // filled when first drawn
  mutable std::int32_t device_crowd_count = 0;
};

// The crossings of measuring lines and doors, and the count of arrivals, as the kernels log them.
struct CrossingLog {
  explicit CrossingLog(kernels::Backend& backend) : counters(backend), latest(backend) {
    counters.assign_zeros(1);
  }

  // `slots` gives a guess at its length.
  [[nodiscard]] kernels::FetchedList<kernels::LineCrossing> fetch_latest(kernels::Backend& backend,
                                                                         std::size_t slots) const {
    return {backend, latest, &counters.data()->crossings, 64 + slots / 16};
  }
  // Throws where `latest` has overflowed.
  void append(const kernels::FetchedList<kernels::LineCrossing>& fetched,
              std::vector<kernels::LineCrossing>& onto) const;

  kernels::Buffer<kernels::Counters> counters;
  kernels::Buffer<kernels::LineCrossing> latest;  // since the last readback
  std::vector<kernels::LineCrossing> earlier;     // in no particular order
};

struct CrowdState {
  CrowdState(std::shared_ptr<const Model> first_model,
             std::shared_ptr<kernels::Backend> shared_backend)
      : backend(std::move(shared_backend)),
        loaded(std::make_shared<LoadedModel>(std::move(first_model), *backend)),
        slots(*backend),
        records(*backend),
        log(*backend) {}

  [[nodiscard]] const Model& model() const { return *loaded->model; }
  [[nodiscard]] const Itinerary& itinerary_of(std::uint32_t id, float radius,
                                              const Model& in) const {
    return in.itineraries.of(records.crowds[id], radius, records.exit_ranks[id]);
  }

  std::shared_ptr<kernels::Backend> backend;
  std::shared_ptr<const LoadedModel> loaded;
  std::int32_t step = 0;
  std::int32_t total = 0;
  std::int32_t inside = 0;  // but for latecomers, and those who are out of focus
  std::int32_t arrived = 0;
  Slots slots;
  Latecomers latecomers;
  PersonRecords records;
  CrossingLog log;
};

}  // namespace footfall::engine
