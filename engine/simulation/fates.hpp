// What fires, refuges and teams add to the outcome of a run.
#pragma once

#include "engine/simulation/outcome.hpp"

namespace footfall::engine {

struct State;

// For an outcome that has its people's statuses, times and exposures as the steps have left them.
void add_fates(const State& state, Outcome& outcome);

}  // namespace footfall::engine
