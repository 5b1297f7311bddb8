// Reynolds' steering behaviours as kernels see them.
#pragma once

#include <cstdint>

#include "kernels/scalar.hpp"

namespace footfall::kernels {

// One behaviour. The route has a weight of 1.
struct Behaviour {
  float weight;
  float range;           // m
  std::int32_t surface;  // of its point or path
  Vec2 point;
};

// A crowd's behaviours.
struct Behaviours {
  Behaviour seek;
  Behaviour flee;
  Behaviour arrive;
  Behaviour path;
  Behaviour leader;
  Behaviour separation;
  Behaviour cohesion;
  Behaviour alignment;
  std::int32_t first_corner;  // into Behave::corners
  std::int32_t end_corner;
  std::int32_t first_leader;  // ids
  std::int32_t end_leader;
  float persistence;  // s; zero for a crowd with no behaviours
};

// How far one person has got with them, by id. It starts as zeros.
struct BehaviourState {
  float time_astray;         // s
  std::int32_t next_corner;  // of the path, from its first; zero until they have joined it
  std::int32_t has_sought;
  std::int32_t has_arrived;
};

}  // namespace footfall::kernels
