#pragma once

#include <span>
#include <vector>

#include "engine/planners/mesh/mesh_planner.hpp"

// From channels to paths, one at a time on the host. ChannelBatch does the same in kernels.
namespace footfall::engine::mesh {

inline kernels::Spot to_spot(Point point) { return {point.x, point.y}; }
inline Point from_spot(kernels::Spot spot) { return {spot.x, spot.y}; }

// The channel of a line from the start through corners, each in sight of the last, to the goal.
// Returns false if it is not so.
bool channel_along(const Mesh& mesh, const Trip& trip, std::span<const std::int32_t> corners,
                   double radius, Channel& channel);

// With a radius, the body must fit at both ends.
std::vector<kernels::Bend> bends_of(const Mesh& mesh, Point start, std::span<const int> channel,
                                    Point goal, double radius);

// Arcs become short tangents, so the line keeps the radius as they do.
std::vector<Point> line_round(const Mesh& mesh, Point start, std::span<const kernels::Bend> bends,
                              Point goal, double radius);

inline std::vector<Point> pull_taut(const Mesh& mesh, Point start, std::span<const int> channel,
                                    Point goal, double radius) {
  return line_round(mesh, start, bends_of(mesh, start, channel, goal, radius), goal, radius);
}

double length_of(std::span<const Point> line);

// The length of a point's path through a channel, with the radius for each radian that it turns.
// That is close to a disc's, and the ends need no room.
double rough_length(const Mesh& mesh, Point start, std::span<const int> channel, Point goal,
                    double radius);

// From 0 to pi.
inline double angle_between(Point a, Point b) {
  return std::atan2(std::abs(cross(a, b)), dot(a, b));
}

}  // namespace footfall::engine::mesh
