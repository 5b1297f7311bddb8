// The state of a run, and its parts.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/navigation/fields/router.hpp"
#include "engine/simulation/crowd_state.hpp"
#include "engine/simulation/focus/detail.hpp"
#include "engine/simulation/guidance/guidance.hpp"
#include "engine/simulation/senses.hpp"
#include "engine/simulation/simulation.hpp"
#include "engine/simulation/steering.hpp"
#include "engine/simulation/teams.hpp"
#include "engine/simulation/traffic.hpp"

namespace footfall::engine {

// All that changes during a run, so a copy is a snapshot. Its parts see only the CrowdState.
struct State : CrowdState {
  // With nobody in it yet, but sure of room for `expected` people.
  State(std::shared_ptr<const Model> first_model, std::size_t expected,
        std::shared_ptr<kernels::Backend> shared_backend);

  // Routes must be updated after either.
  void add_people(std::span<const Person> newcomers);
  void move_to(std::shared_ptr<const Model> revised);
  // Also gives slots to the latecomers who are soon due.
  void update_routes();

  // The scene is as it now stands. To load, the state must have its total and nobody in it.
  void archive(const Archive& archive, const Scene& scene);

  Parameters parameters;
  Router router;
  Traffic traffic;
  Steering steering;
  Guidance guidance;
  Senses senses;
  Teams teams;
  std::optional<focus::Detail> detail;  // once there has been a focus

 private:
  void fit_to_model();
};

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
Status status_of(const focus::Detail::Snapshot& person, std::int32_t first_start_step,
                 std::int32_t step);

}  // namespace footfall::engine
