// Keeps the pool of known smoke, and tells routing where it has changed.
#include "engine/simulation/air/smoke_memory.hpp"

namespace footfall::engine {

void SmokeMemory::fit_to(const AirModel& model, bool has_same_tiles) {
  if (!has_same_tiles) {
    slots_.clear();
    tiles_.clear();
    costs_.clear();
  }
  const std::size_t kept = tiles_.size();
  slots_.resize(model.tiles.size(), kNone);
  if (!costs_.empty()) costs_.resize(slots_.size());
  for (int tile = 0; tile < std::ssize(slots_); ++tile) {
    if (slots_[tile] != kNone || !model.may_reach(tile)) continue;
    slots_[tile] = static_cast<std::int32_t>(tiles_.size());
    tiles_.push_back(tile);
  }
  device_slots_.assign(slots_);
  device_tiles_.assign(tiles_);
  // They name the body classes and regions of the model before.
  sightings_.assign_zeros(tiles_.size() * kernels::kSightingsPerTile);
  known_.assign_idle_zeros((tiles_.size() - kept) * kTileNodes, kept * kTileNodes);
  device_costs_.assign_zeros(tiles_.size() - kept, kept);
}

void SmokeMemory::survey(const kernels::Ground& ground, const kernels::Air& air,
                         const Parameters& parameters) {
  backend_->run(kernels::RecallSmoke{ground, air, parameters,
                                     static_cast<std::int32_t>(tiles_.size()), device_tiles_.data(),
                                     sightings_.data(), known_.data(), device_costs_.data()});
  surveyed_ = {*backend_, device_costs_.data(), tiles_.size()};
}

KnownSmoke SmokeMemory::read() {
  changed_.clear();
  const kernels::Fetched<float> surveyed = std::exchange(surveyed_, kernels::Fetched<float>());
  for (std::size_t slot = 0; slot < surveyed.get().size(); ++slot) {
    const float cost = surveyed.get()[slot];
    if (cost == (costs_.empty() ? 0 : costs_[tiles_[slot]])) continue;
    costs_.resize(slots_.size());
    costs_[tiles_[slot]] = cost;
    changed_.push_back(tiles_[slot]);
  }
  return {{device_slots_.data(), known_.data()}, costs_, changed_};
}

}  // namespace footfall::engine
