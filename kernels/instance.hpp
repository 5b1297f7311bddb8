// The vertex by which the viewer draws a person.
#pragma once

#include <cstdint>

namespace footfall::kernels {

// A person as a viewer draws them, laid out to serve as a vertex.
struct Instance {
  float x;  // from the floor's origin
  float y;
  float heading_x;  // a unit vector
  float heading_y;
  float radius;  // zero where the entry holds nobody; the rest is then zero too
  float speed;
  std::uint32_t person;  // their id less one
  std::uint16_t crowd;
  std::uint16_t floor;
};

}  // namespace footfall::kernels
