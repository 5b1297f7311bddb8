#include "engine/navigation/fields/velocity_map.hpp"

#include <fmt/format.h>

#include "engine/base/memory.hpp"

namespace footfall::engine {

bool VelocityMap::update(std::span<const std::uint32_t> occupied, kernels::SplatVelocities splat,
                         const Settings& settings, double elapsed) {
  const std::size_t filled = tiles_.pool_nodes();
  tiles_.assign_slots(occupied);
  if (tiles_.job_count() == 0) return tiles_.read_totals(1);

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
  return tiles_.read_totals(1);
}

}  // namespace footfall::engine
