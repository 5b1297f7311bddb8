#pragma once

#include <cstdint>
#include <span>

#include "engine/geometry/shapes.hpp"
#include "kernels/people.hpp"

namespace footfall::report {

// A run's slots at one moment, in the host's memory.
struct Glance {
  std::span<const engine::Point> origins;  // of the surfaces
  std::int32_t slots = 0;
  std::uint32_t absent_key = 0;
  const std::uint32_t* keys = nullptr;
  const std::uint32_t* tags = nullptr;
  const float* x = nullptr;
  const float* y = nullptr;
  const std::uint32_t* ids = nullptr;  // only where there are measuring areas

  // Gives the slot, surface and position of everyone who is inside and in focus.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::int32_t slot = 0; slot < slots; ++slot) {
      if (keys[slot] >= absent_key) continue;
      const int surface = kernels::surface_of(tags[slot]);
      visit(slot, surface, origins[surface] + engine::Point{x[slot], y[slot]});
    }
  }
};

}  // namespace footfall::report
