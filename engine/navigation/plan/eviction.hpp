#pragma once

#include <span>

#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

struct Occupant {
  int surface = 0;
  int body = 0;
  float radius = 0;
  kernels::Vec2 point{};
};

// Moves those whom the later plan's new walls touch to free ground nearby, and never through a wall
// of the earlier plan unless all the ground that they could reach is gone. The plans are for the
// same body classes. Returns whether there was ground left for everyone.
bool evict(const Plan& earlier, const Plan& later, std::span<Occupant> people);

}  // namespace footfall::engine
