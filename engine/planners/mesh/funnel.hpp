// Turns channels of triangles into taut paths, singly on the host or in batches in kernels.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine::mesh {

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

// Pulls many channels of one mesh taut, in kernels. The mesh must outlive it.
class ChannelBatch {
 public:
  ChannelBatch(const Mesh& mesh, std::shared_ptr<kernels::Backend> backend);

  // How many channels are worth gathering for one run.
  [[nodiscard]] std::size_t best_size() const;

  void clear();
  // Returns the number of its job.
  int add(Point start, std::span<const std::int32_t> channel, Point goal);
  void run(double radius);
  // After a run. Many threads may ask at once.
  [[nodiscard]] std::vector<Point> line_of(int job) const;

 private:
  const Mesh& mesh_;
  std::shared_ptr<kernels::Backend> backend_;
  kernels::Arena arena_;
  kernels::MeshView view_;

  double radius_ = 0;
  std::int32_t room_ = 0;
  std::vector<kernels::ChannelJob> jobs_;
  std::vector<std::int32_t> edges_;
  std::vector<kernels::Bend> bends_;
  std::vector<std::int32_t> bend_counts_;

  kernels::Buffer<kernels::ChannelJob> device_jobs_;
  kernels::Buffer<std::int32_t> device_edges_;
  kernels::Buffer<kernels::Bend> device_bends_;
  kernels::Buffer<std::int32_t> device_bend_counts_;
};

}  // namespace footfall::engine::mesh
