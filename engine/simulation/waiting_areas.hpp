// Where people stand while they wait at a waypoint.
#pragma once

#include "engine/simulation/fixture_tables.hpp"

namespace footfall::engine {

// Takes the spots that would block a narrow way out of the stay's range, and adds the ways round
// the walls to the rest.
void lay_out_waiting_area(const Scene& scene, const Navigation& navigation,
                          const Waypoint& waypoint, int body, kernels::Stay& stay,
                          FixtureTables& tables);

}  // namespace footfall::engine
