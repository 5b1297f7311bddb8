#pragma once

#include "engine/run/session/inspection.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {

// That way, and those that will be quickest after it as things stand.
std::vector<int> ways_from(const State& state, int way);

// Adds the ways that someone weighs, and their route by the one that they have chosen. False if
// they have none. `point` is local.
bool add_weighed_ways(const State& state, kernels::Vec2 point, PersonReport& person);

}  // namespace footfall::engine
