// Scenes and checks for tests of placement.
#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>

#include "engine/scene/population/population.hpp"

namespace footfall::test {

engine::Area box_area(double west, double south, double east, double north);

// Turned about the origin, then moved to map coordinates.
engine::Area turned_and_moved(engine::Area area, double angle);

engine::Scene scene_on(const engine::Area& floor);

// Both have radius 0.2 and the default speeds. The reference lasts until the next crowd is added.
engine::Crowd& add_scattered(engine::Scene& scene, const engine::Area& area, std::int64_t count);
engine::Crowd& add_given(engine::Scene& scene, std::vector<engine::GivenPosition> rows);

inline bool anyone_can_leave(int /*crowd*/, float /*radius*/, engine::Point /*point*/) {
  return true;
}

// Checks the counts, and each scattered person against their area, walls, terrain and everyone.
testing::AssertionResult is_well_placed(const engine::Scene& scene,
                                        std::span<const engine::Person> people);

// The Kolmogorov-Smirnov statistic against the uniform distribution on [0, 1], times the root of
// the sample size. One true sample in a thousand exceeds `kUnlikelyDeparture`.
double departure_from_uniform(std::vector<double> sample);
inline constexpr double kUnlikelyDeparture = 1.95;

}  // namespace footfall::test
