// What the hand calculation takes a scene to be, where it does not apply, and what it leaves out.
#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// The scene with the method's capacities, and as the events at time 0 leave it, known to all.
Scene as_calculated(Scene scene);

// As HandCalculation::why_not. `start` is the scene as calculated.
std::string why_no_hand_calculation(const Scene& scene, const Scene& start);

// As HandCalculation::notes.
std::vector<std::string> hand_calculation_notes(const Scene& scene, const Scene& start);

}  // namespace footfall::engine
