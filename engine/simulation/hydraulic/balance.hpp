// Shares people among routes so that the openings which they could swap are clear at one time.
#pragma once

#include <span>

#include "engine/simulation/hydraulic/opening_load.hpp"

namespace footfall::engine {

// Only those whose field heeds crowding leave their shortest route. `demands` are by field, and
// `intervals` by opening.
void balance_routes(const Model& model, std::span<const Demand> demands,
                    std::span<const double> intervals, std::span<Evacuee> evacuees);

}  // namespace footfall::engine
