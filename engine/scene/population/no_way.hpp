#pragma once

#include <string>

#include "engine/scene/scene.hpp"

// Parts of the message for a crowd that cannot get where it is going.
namespace footfall::engine {

// `an exit`, or `waypoint "gates"`.
std::string first_goal_of(const Scene& scene, const Crowd& crowd);

// Whole sentences.
std::string remedy_for_no_way(const Scene& scene, const Crowd& crowd, double radius);

}  // namespace footfall::engine
