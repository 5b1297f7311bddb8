#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

struct Person {
  Point start;
  int crowd = 0;
  float radius = 0;
  float speed = 0;
  float appear_time = 0;
  float premovement = 0;
  float speed_down = 0;  // zero for the usual share of `speed`
  float speed_up = 0;
  int exit_rank = 0;  // among the crowd's exits, where those are assigned
  int group = -1;     // from 0 in each population
  Point goal{};       // where the crowd has goals of its own
};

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

}  // namespace footfall::engine
