// The memory that a run needs on a GPU.
#pragma once

#include <cstddef>

#include "engine/simulation/model.hpp"

namespace footfall::engine {

// The bytes that a run takes on a GPU.
struct Footprint {
  std::size_t fixed = 0;        // the people and the plan
  std::size_t most_routes = 0;  // if every flow field covered every tile
};

Footprint footprint_of(const Model& model, std::size_t people);

// Room for the crossings of measuring lines between two readbacks.
std::size_t crossing_capacity(const Model& model, std::size_t people);

}  // namespace footfall::engine
