// Refines and smooths batches of abstract paths in kernels.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/planners/grid/bit_grid.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine::paths {

struct CellPath {
  std::vector<Cell> corners;  // its ends and where it turns; empty if there is no path
  std::int64_t expanded = 0;
  double micros = 0;  // microseconds spent on it
};

using AbstractPath = std::vector<kernels::PathSegment>;

// A path that needs no refining, in the form that a batch takes.
AbstractPath segments_between(std::span<const Cell> corners);

class PathBatch {
 public:
  explicit PathBatch(std::shared_ptr<kernels::Backend> backend);

  // Writes the corners of each path whose abstract path is not empty, and adds its share of the
  // time. It smooths them if it is given the grid's convex corners.
  void refine(const BitGrid& free, const BitGrid* convex, int window_shift,
              std::span<const AbstractPath> abstract, std::span<CellPath> paths);

 private:
  kernels::BitRows share(const BitGrid& grid, kernels::Buffer<std::uint64_t>& copy);
  void run(kernels::BitRows free, kernels::BitRows convex, int window_shift);

  std::shared_ptr<kernels::Backend> backend_;

  // What is waiting to be run.
  std::vector<kernels::PathSegment> segments_;
  std::vector<kernels::PathJob> jobs_;
  std::vector<CellPath*> owners_;
  std::int32_t room_ = 0;

  kernels::Buffer<std::uint64_t> device_free_;
  kernels::Buffer<std::uint64_t> device_convex_;
  kernels::Buffer<std::uint32_t> device_scratch_;
  kernels::Buffer<kernels::PathSegment> device_segments_;
  kernels::Buffer<kernels::PathJob> device_jobs_;
  kernels::Buffer<kernels::PackedCell> device_corners_;
  kernels::Buffer<std::int32_t> device_corner_counts_;
  kernels::Buffer<std::int32_t> device_path_counts_;
  std::vector<kernels::PackedCell> corners_;
  std::vector<std::int32_t> path_counts_;
};

}  // namespace footfall::engine::paths
