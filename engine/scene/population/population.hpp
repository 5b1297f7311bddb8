// Turns a scene's crowds into people, from a seed.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/scene/person.hpp"

namespace footfall::engine {

struct Population {
  std::vector<Person> people;  // in the scene's order; a person's id is their index plus one
  std::vector<std::string> warnings;
};

// Whether a member of the crowd with this radius, standing there, can reach one of its exits.
// Takes some tens of nanoseconds, and may be called from several threads.
using CanLeave = std::function<bool(int crowd, float radius, Point point)>;

// Draws and places the crowds from `first_crowd` on, as though there were no others. Throws
// InputError where one does not fit or cannot leave.
Population populate(const Scene& scene, std::uint64_t seed, const CanLeave& can_leave,
                    std::size_t first_crowd = 0);

// Parts of the message for a crowd that cannot get where it is going. The first is `an exit` or
// `waypoint "gates"`, and the second is whole sentences.
std::string first_goal_of(const Scene& scene, const Crowd& crowd);
std::string remedy_for_no_way(const Scene& scene, const Crowd& crowd, double radius);

}  // namespace footfall::engine
