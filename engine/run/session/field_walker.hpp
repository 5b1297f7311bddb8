// Traces routes along a run's flow fields, on the host.

#pragma once

#include <optional>
#include <vector>

#include "engine/navigation/fields/router.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {

// Follows a run's flow fields on the host, until the run next changes. Points are in metres from
// their surface's origin.
class FieldWalker {
 public:
  enum class Fields { kToGoals, kOfWays };

  explicit FieldWalker(const State& state, Fields fields = Fields::kToGoals);

  // For fields to goals. The destination to which the field leads from there, or kNone. Ways are
  // remembered, so that a whole crowd costs little more than the nodes that it would cross.
  int exit_from(int field, int surface, kernels::Vec2 point);

  struct Station {
    int surface;
    kernels::Vec2 point;
  };
  // Empty where there is no route.
  std::vector<Station> way_from(int field, int surface, kernels::Vec2 point);

 private:
  struct Place {
    int field;
    int tile;
    Cell cell;
  };

  std::optional<Place> place_at(int field, int surface, kernels::Vec2 point);
  [[nodiscard]] std::optional<kernels::Flow> flow_at(const Place& place);
  std::optional<Place> next(const Place& place);
  std::optional<Place> next_by_link(const Place& place, float cost);
  [[nodiscard]] int exit_seeded_at(const Place& place) const;
  std::int32_t& known_exit(const Place& place);

  const Navigation& navigation_;
  const Refiner& refiner_;
  kernels::Ground ground_;
  const std::vector<kernels::Field>& fields_;
  FlowSource flows_;
  std::vector<std::vector<std::int32_t>> known_exits_;  // [slot][node]
  std::vector<std::int32_t*> trail_;
};

// The given way, followed by the ways that are now quickest from its end to the goal.
std::vector<int> ways_from(const State& state, int way);

}  // namespace footfall::engine
