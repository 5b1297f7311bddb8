#pragma once

#include "engine/scene/scene.hpp"

// What an opening passes, in people a second. docs/openings.md gives the sources.
namespace footfall::engine {

double level_capacity(Profile profile, double width);

// `rise` is the height between its two floors.
double flight_capacity(Profile profile, const Flight& flight, double rise);

// With this many people on it, no more step onto a flight. `area` is on the plan.
int flight_room(const Flight& flight, double area);

}  // namespace footfall::engine
