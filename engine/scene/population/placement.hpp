// Gives the people of a floor their starting positions.
#pragma once

#include <cstdint>
#include <span>

#include "engine/scene/population/population.hpp"

namespace footfall::engine {

// What placing people needs. Everyone's crowd and radius are drawn before it starts.
struct Placement {
  const Scene& scene;
  std::uint64_t seed;
  const CanLeave& can_leave;
  std::span<const std::size_t> first_of_crowd;  // an index into the people; one more at the end
  Population& population;

  [[nodiscard]] std::span<Person> members(int crowd) const {
    return std::span(population.people)
        .subspan(first_of_crowd[crowd], first_of_crowd[crowd + 1] - first_of_crowd[crowd]);
  }
};

// Both throw InputError. Given positions come first, since scattered people keep clear of them.
void place_given(const Placement& placement, int floor);
void place_scattered(const Placement& placement, int floor);

}  // namespace footfall::engine
