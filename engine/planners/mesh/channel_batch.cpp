#include "engine/planners/mesh/channel_batch.hpp"

#include <utility>

#include "engine/planners/mesh/funnel.hpp"

namespace footfall::engine::mesh {
namespace {

// On the CPU they should stay in cache, and a GPU should be kept busy.
constexpr std::size_t kHostJobs = 512;
constexpr std::size_t kDeviceJobs = 1 << 14;
constexpr std::int32_t kMostRoom = 1 << 30;

}  // namespace

ChannelBatch::ChannelBatch(const Mesh& mesh, std::shared_ptr<kernels::Backend> backend)
    : mesh_(mesh),
      backend_(std::move(backend)),
      arena_(*backend_),
      view_(mesh.view(arena_)),
      device_jobs_(*backend_),
      device_edges_(*backend_),
      device_bends_(*backend_),
      device_bend_counts_(*backend_) {}

std::size_t ChannelBatch::best_size() const {
  // Even if every channel passes every triangle, their room can be counted.
  const std::size_t most = kMostRoom / kernels::least_room(mesh_.triangle_count()) + 1;
  return std::min(most, backend_->reads_host_memory() ? kHostJobs : kDeviceJobs);
}

void ChannelBatch::clear() {
  jobs_.clear();
  edges_.clear();
  room_ = 0;
}

int ChannelBatch::add(Point start, std::span<const std::int32_t> channel, Point goal) {
  const auto count = static_cast<int>(channel.size());
  const int room = kernels::least_room(count);
  jobs_.push_back({to_spot(start), to_spot(goal), static_cast<int>(edges_.size()), count,
                   std::exchange(room_, room_ + room), room});
  edges_.insert(edges_.end(), channel.begin(), channel.end());
  return static_cast<int>(jobs_.size()) - 1;
}

void ChannelBatch::run(double radius) {
  if (jobs_.empty()) return;
  radius_ = radius;
  device_jobs_.assign(jobs_);
  device_edges_.assign(edges_);
  // All of a device's room is read back, so none may be left unset.
  backend_->reads_host_memory() ? device_bends_.reserve(room_) : device_bends_.assign_zeros(room_);
  device_bend_counts_.reserve(jobs_.size());
  backend_->run(kernels::PullChannels{view_, radius, static_cast<int>(jobs_.size()),
                                      device_jobs_.data(), device_edges_.data(),
                                      device_bends_.data(), device_bend_counts_.data()});
  device_bend_counts_.read(jobs_.size(), bend_counts_);
  if (!backend_->reads_host_memory()) device_bends_.read(room_, bends_);
}

std::vector<Point> ChannelBatch::line_of(int job) const {
  const kernels::ChannelJob& own = jobs_[job];
  const Point start = from_spot(own.start);
  const Point goal = from_spot(own.goal);
  if (bend_counts_[job] < 0) {
    const auto channel = std::span(edges_).subspan(own.first_edge, own.edge_count);
    return pull_taut(mesh_, start, channel, goal, radius_);
  }
  const kernels::Bend* all = backend_->reads_host_memory() ? device_bends_.data() : bends_.data();
  return line_round(mesh_, start, std::span(all + own.first_bend, bend_counts_[job]), goal,
                    radius_);
}

}  // namespace footfall::engine::mesh
