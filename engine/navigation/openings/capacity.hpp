#pragma once

#include "engine/scene/scene.hpp"

// What an opening passes, in people a second. docs/openings.md gives the sources.
namespace footfall::engine {

double level_capacity(Profile profile, double width);

// `rise` is the height between its two floors.
double flight_capacity(Profile profile, const Flight& flight, double rise);

// The most people that a flight holds. `area` is on the plan.
int flight_room(double area);

}  // namespace footfall::engine
