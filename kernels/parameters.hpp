// All parameters of the models, as stages take them.
#pragma once

#include "kernels/headway_parameters.hpp"
#include "kernels/model_parameters.hpp"

namespace footfall::kernels {

// Units, ranges and meanings are in engine/scene/parameters.cpp.
struct Parameters : HeadwayParameters, ModelParameters {
  float smoke_min_speed;
  float smoke_discomfort;
  float group_distance;

  float congestion_weight;
  float herding;
  float congestion_memory;
  float reroute_interval;
};

inline constexpr float kReferenceRadius = 0.2F;
inline constexpr float kOrdinarySpeed = 1.34F;

}  // namespace footfall::kernels
