#include "engine/navigation/fields/crowded_tiles.hpp"

#include <utility>

namespace footfall::engine {

using kernels::kNone;

CrowdedTiles::CrowdedTiles(kernels::Backend& backend, int tile_count)
    : device_table_(backend), device_jobs_(backend), device_totals_(backend) {
  grow_to(tile_count);
}

void CrowdedTiles::grow_to(int tile_count) {
  table_.resize(tile_count, kNone);
  slowness_.resize(tile_count, 1);
  device_table_.assign(table_);
}

void CrowdedTiles::assign_slots(std::span<const std::uint32_t> marked) {
  std::size_t kept = 0;
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    const std::int32_t tile = jobs_[job].tile;
    if (totals_[job].nodes > 0 || ((marked[tile / 32] >> (tile % 32)) & 1) != 0) {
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
  device_table_.assign(table_);
  device_jobs_.assign(jobs_);
  device_totals_.assign_zeros(jobs_.size());
}

bool CrowdedTiles::read_totals(float weight) {
  device_totals_.read(jobs_.size(), totals_);
  const bool had_cost = std::exchange(has_cost_, false);
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    // The mean over the crowd, not the tile: a queue stands where the way is. Overestimating only
    // has another route refined too, and the flow field then decides between them.
    const kernels::TileDelay& total = totals_[job];
    const float mean = static_cast<float>(total.sum) /
                       (16 * static_cast<float>(std::max(total.nodes, kernels::kTileNodes / 8U)));
    slowness_[jobs_[job].tile] = 1 + weight * mean;
    has_cost_ = has_cost_ || total.nodes > 0;
  }
  return has_cost_ || had_cost;
}

}  // namespace footfall::engine
