// Lays out areas in a back end's memory, for the stages that ask which of them someone is in.

#pragma once

#include <span>

#include "engine/scene/scene.hpp"
#include "kernels/buffer.hpp"
#include "kernels/census.hpp"

namespace footfall::report {

// `origins` are by surface. The result is valid while the arena lives.
kernels::AreaFinder lay_out_areas(std::span<const engine::Zone> areas,
                                  std::span<const engine::Point> origins, kernels::Arena& arena);

}  // namespace footfall::report
