#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine::mesh {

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
