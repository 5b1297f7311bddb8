// Splats the crowd onto the tiles and blends that into their costs.
#include "engine/navigation/fields/crowd_costs.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/base/memory.hpp"

namespace footfall::engine {

using kernels::kNone;

CrowdedTiles::CrowdedTiles(kernels::Backend& backend, int tile_count)
    : backend_(&backend), device_table_(backend), device_jobs_(backend), device_totals_(backend) {
  grow_to(tile_count);
}

void CrowdedTiles::grow_to(int tile_count) {
  table_.resize(tile_count, kNone);
  slowness_.resize(tile_count, 1);
  device_table_.assign(table_);
}

void CrowdedTiles::assign_slots(std::span<const std::uint32_t> marked) {
  const std::size_t before = jobs_.size();
  std::size_t kept = 0;
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    const std::int32_t tile = jobs_[job].tile;
    if (totals_.get()[job].nodes > 0 || ((marked[tile / 32] >> (tile % 32)) & 1) != 0) {
      jobs_[kept++] = {tile, table_[tile], 0};
    } else {
      free_slots_.push_back(std::exchange(table_[tile], kNone));
    }
  }
  jobs_.resize(kept);

  for_each_bit(marked, [&](int tile) {
    if (table_[tile] != kNone) return;
    if (free_slots_.empty()) free_slots_.push_back(static_cast<std::int32_t>(slot_count_++));
    table_[tile] = free_slots_.back();
    free_slots_.pop_back();
    jobs_.push_back({tile, table_[tile], 1});
  });
  if (kept != before || kept != jobs_.size()) device_table_.assign(table_);
  device_jobs_.assign(jobs_);
  device_totals_.assign_zeros(jobs_.size());
}

bool CrowdedTiles::read_totals(float weight) {
  const bool had_cost = std::exchange(has_cost_, false);
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    // The mean over the crowd, not the tile: a queue stands on the route itself. An overestimate
    // only causes a second route to be refined, and the flow field then decides between them.
    const kernels::TileDelay& total = totals_.get()[job];
    const float mean = static_cast<float>(total.sum) /
                       (16 * static_cast<float>(std::max(total.nodes, kernels::kTileNodes / 8U)));
    slowness_[jobs_[job].tile] = 1 + weight * mean;
    has_cost_ = has_cost_ || total.nodes > 0;
  }
  return has_cost_ || had_cost;
}

void Congestion::update(std::span<const std::uint32_t> crowded, kernels::Splat splat, float blend,
                        float weight) {
  const std::size_t filled = tiles_.pool_nodes();
  tiles_.read_totals(weight);
  tiles_.assign_slots(crowded);
  if (tiles_.job_count() > 0) {
    delays_.reserve(tiles_.pool_nodes(), filled);
    sums_.assign_zeros(tiles_.pool_nodes());
    splat.crowding = crowding();
    backend_->run(splat);
    backend_->run(kernels::BlendDelays{splat.ground.cell, blend, tiles_.job_count(), tiles_.jobs(),
                                       crowding(), tiles_.totals()});
  }
  tiles_.fetch_totals();
}

bool VelocityMap::update(std::span<const std::uint32_t> occupied, kernels::SplatVelocities splat,
                         const Settings& settings, double elapsed) {
  const std::size_t filled = tiles_.pool_nodes();
  const bool has_cost = tiles_.read_totals(1);
  tiles_.assign_slots(occupied);
  if (tiles_.job_count() == 0) {
    tiles_.fetch_totals();
    return has_cost;
  }

  if (tiles_.pool_nodes() > nodes_.capacity() && backend_->reads_host_memory()) {
    require_memory(static_cast<double>(tiles_.pool_nodes() *
                                       (sizeof(kernels::MeanFlow) + sizeof(kernels::VelocitySums))),
                   fmt::format("the flow of the crowd, on {} tiles,", tiles_.job_count()),
                   "use another model than \"continuum\", and no direction map");
  }
  nodes_.reserve(tiles_.pool_nodes(), filled);
  sums_.assign_zeros(tiles_.pool_nodes());
  splat.velocity_field = velocity_field();
  backend_->run(splat);

  const Parameters& parameters = settings.parameters;
  const bool is_continuum = settings.model == SteeringModel::kContinuum;
  const auto share = [&](double memory) {
    return static_cast<float>(memory > 0 ? elapsed / (elapsed + memory) : 1);
  };
  backend_->run(kernels::BlendVelocities{splat.ground, parameters, is_continuum,
                                         share(is_continuum ? parameters.continuum_memory : 0),
                                         share(parameters.direction_memory), tiles_.job_count(),
                                         tiles_.jobs(), velocity_field(), tiles_.totals()});
  tiles_.fetch_totals();
  return has_cost;
}

}  // namespace footfall::engine
