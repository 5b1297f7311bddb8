// Where a planned path ends.
#pragma once

#include <optional>
#include <span>

#include "engine/navigation/navigation.hpp"

// How far a planner can take someone: to their exit, waypoint or goal, or else to the first flight,
// lift or one-way door on the way that routing has chosen.
namespace footfall::engine {

struct StretchEnd {
  kernels::Vec2 point;
  float beyond = 0;  // to go from there
  int stop = 0;      // of an own route
};

std::optional<StretchEnd> end_by_field(const Navigation& navigation, int field,
                                       const std::vector<Hop>& hops, int floor,
                                       kernels::Vec2 point);

// `stops` are all those of the route.
std::optional<StretchEnd> end_by_route(const Navigation& navigation, const kernels::OwnRoute& route,
                                       std::span<const std::int32_t> stops, int first_stop,
                                       int floor);

// Bodies give a little, and routes end hard by walls, but a planner needs room. So this is the
// nearest place that has it, if one is near.
kernels::Vec2 with_room(const Navigation& navigation, int body, int floor, kernels::Vec2 point);

}  // namespace footfall::engine
