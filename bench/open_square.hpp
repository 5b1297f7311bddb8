#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/scene/population/population.hpp"
#include "engine/simulation/outcome.hpp"

// A square crowd at 2 people per m2, mixed, half walking to each side of a floor 20 m wider all
// round.
namespace footfall::bench {

// Throws InputError where it does not fit in host memory or within the limits of a scene.
engine::Scene open_square(std::int64_t people, std::string_view routing);

// On a jittered lattice, which is far quicker than the engine's placement.
std::vector<engine::Person> place_on_lattice(std::int64_t people);

// Towards each person's own exit (m).
double mean_advance(const std::vector<engine::Person>& people, const engine::Outcome& outcome);

}  // namespace footfall::bench
