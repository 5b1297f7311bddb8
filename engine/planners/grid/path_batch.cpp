// Packs abstract paths into kernel launches, and reads back their corners.
#include "engine/planners/grid/path_batch.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "kernels/paths/window_search.hpp"

namespace footfall::engine::paths {
namespace {

// The corners of one launch. On the CPU they should stay in cache, and a GPU should be kept busy.
constexpr std::int32_t kHostRoom = 1 << 18;
constexpr std::int32_t kDeviceRoom = 1 << 24;
constexpr int kDeviceScratchWords = 1 << 26;
// Fewer are not worth handing to another thread.
constexpr int kSegmentsPerHostWorker = 128;

}  // namespace

AbstractPath segments_between(std::span<const Cell> corners) {
  AbstractPath segments;
  for (std::size_t end = 1; end < corners.size(); ++end) {
    segments.push_back({pack(corners[end - 1]),
                        pack(corners[end]),
                        {},
                        least_cost(corners[end - 1], corners[end]),
                        0});
  }
  return segments;
}

PathBatch::PathBatch(std::shared_ptr<kernels::Backend> backend)
    : backend_(std::move(backend)),
      device_free_(*backend_),
      device_convex_(*backend_),
      device_scratch_(*backend_),
      device_segments_(*backend_),
      device_jobs_(*backend_),
      device_corners_(*backend_),
      device_corner_counts_(*backend_),
      device_path_counts_(*backend_) {}

kernels::BitRows PathBatch::share(const BitGrid& grid, kernels::Buffer<std::uint64_t>& copy) {
  if (backend_->reads_host_memory()) return grid.rows();
  copy.assign(grid.words());
  return {copy.data(), grid.rows().stride};
}

void PathBatch::refine(const BitGrid& free, const BitGrid* convex, int window_shift,
                       std::span<const AbstractPath> abstract, std::span<CellPath> paths) {
  const kernels::BitRows free_rows = share(free, device_free_);
  const auto convex_rows = convex != nullptr ? share(*convex, device_convex_) : kernels::BitRows{};
  const std::int32_t most_room = backend_->reads_host_memory() ? kHostRoom : kDeviceRoom;
  for (std::size_t next = 0; next < abstract.size();) {
    segments_.clear();
    jobs_.clear();
    owners_.clear();
    for (room_ = 0; next < abstract.size() && room_ < most_room; ++next) {
      if (abstract[next].empty()) continue;
      const auto first = static_cast<std::int32_t>(segments_.size());
      for (kernels::PathSegment segment : abstract[next]) {
        segment.first_corner =
            std::exchange(room_, room_ + kernels::segment_room(segment.most_cost));
        segments_.push_back(segment);
      }
      jobs_.push_back({first, static_cast<std::int32_t>(segments_.size())});
      owners_.push_back(&paths[next]);
    }
    if (!jobs_.empty()) run(free_rows, convex_rows, window_shift);
  }
}

void PathBatch::run(kernels::BitRows free, kernels::BitRows convex, int window_shift) {
  const auto began = std::chrono::steady_clock::now();
  const bool is_host = backend_->reads_host_memory();
  const auto count = static_cast<std::int32_t>(segments_.size());
  const int scratch = kernels::window_scratch(window_shift);
  const int threads = is_host ? std::min(tbb::this_task_arena::max_concurrency(),
                                         1 + count / kSegmentsPerHostWorker)
                              : 1;
  const int workers = is_host ? 4 * threads - 3 : std::min(count, kDeviceScratchWords / scratch);
  device_scratch_.reserve(static_cast<std::size_t>(workers) * scratch);
  device_segments_.assign(segments_);
  device_jobs_.assign(jobs_);
  device_corners_.assign_zeros(room_);
  device_corner_counts_.reserve(count);
  device_path_counts_.reserve(jobs_.size());
  backend_->run(kernels::RefineSegments{free, window_shift, workers, device_scratch_.data(), count,
                                        device_segments_.data(), device_corners_.data(),
                                        device_corner_counts_.data()});
  backend_->run(kernels::FinishPaths{free, convex, static_cast<std::int32_t>(jobs_.size()),
                                     device_jobs_.data(), device_segments_.data(),
                                     device_corner_counts_.data(), device_corners_.data(),
                                     device_path_counts_.data()});
  device_path_counts_.read(jobs_.size(), path_counts_);
  if (!is_host) device_corners_.read(room_, corners_);
  const kernels::PackedCell* corners = is_host ? device_corners_.data() : corners_.data();
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    const kernels::PackedCell* first = corners + segments_[jobs_[job].first_segment].first_corner;
    owners_[job]->corners.resize(path_counts_[job]);
    std::transform(first, first + path_counts_[job], owners_[job]->corners.begin(),
                   [](kernels::PackedCell cell) { return kernels::unpack(cell); });
  }

  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - began;
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    owners_[job]->micros +=
        took.count() * threads * (jobs_[job].end_segment - jobs_[job].first_segment) / count;
  }
}

}  // namespace footfall::engine::paths
