#include "engine/navigation/fields/congestion.hpp"

namespace footfall::engine {

void Congestion::update(std::span<const std::uint32_t> crowded, kernels::Splat splat, float blend,
                        float weight) {
  const std::size_t filled = tiles_.pool_nodes();
  tiles_.assign_slots(crowded);
  if (tiles_.job_count() > 0) {
    delays_.reserve(tiles_.pool_nodes(), filled);
    sums_.assign_zeros(tiles_.pool_nodes());
    splat.crowding = crowding();
    backend_->run(splat);
    backend_->run(kernels::BlendDelays{splat.ground.cell, blend, tiles_.job_count(), tiles_.jobs(),
                                       crowding(), tiles_.totals()});
  }
  tiles_.read_totals(weight);
}

}  // namespace footfall::engine
