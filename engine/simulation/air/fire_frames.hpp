// The slices of a scene's fires on its tiles, and their frames, which are read as they are needed.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/navigation/plan/plan.hpp"
#include "kernels/air.hpp"

namespace footfall::engine {

// Threads and runs may share it.
class FireFrames {
 public:
  // The values of all planes at one time, and then a flag for each tile: see kernels::Air.
  using Frame = std::shared_ptr<const float>;

  // Throws InputError if memory is too short for a few frames.
  FireFrames(const Scene& scene, const Plan& plan);

  // Of the run, ascending: each at which any slice has a frame.
  [[nodiscard]] std::span<const double> times() const { return times_; }
  [[nodiscard]] std::size_t frame_size() const { return first_flag + first_plane.size() - 1; }
  // Null unless it is in memory.
  [[nodiscard]] Frame find(int index) const;
  // Throws InputError if a file can no longer be read.
  [[nodiscard]] Frame read(int index) const;

  std::vector<std::int32_t> first_plane;
  std::vector<std::int32_t> tile_planes;
  std::vector<kernels::SlicePlane> planes;
  std::vector<float> stretched_nodes;
  std::int32_t first_flag = 0;

 private:
  // One level of one slice, which several surfaces may share.
  struct Source {
    int fire;
    int slice;
    int level;
    std::int32_t first_value;
  };
  // The values of a plane of smoke that lie in a tile, and the tiles from which they are seen.
  struct Window {
    std::int32_t first_value;
    int columns;
    int rows;
    int row_length;
    std::vector<std::int32_t> tiles;
  };

  kernels::Axis make_axis(std::span<const double> nodes, double shift);
  void add_plane(const Plan& plan, const Source& source, int floor);
  void list_by_tile(const Plan& plan, std::span<const int> floors);
  void add_window(const Plan& plan, const kernels::SlicePlane& plane, int tile);
  void read_source(const Source& source, double time, float* frame) const;

  std::vector<Fire> fires_;
  std::vector<Source> sources_;
  std::vector<Window> windows_;
  std::vector<double> times_;
  mutable std::mutex mutex_;
  mutable std::vector<std::weak_ptr<const float>> in_use_;  // by frame
  mutable std::vector<Frame> kept_;                         // only of a small fire
};

}  // namespace footfall::engine
