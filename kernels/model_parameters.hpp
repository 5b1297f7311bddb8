// The parameters of ORCA, social force, Continuum Crowds and direction maps.
#pragma once

namespace footfall::kernels {

// Those of the models other than headway, and of direction maps. Units, ranges and meanings are in
// engine/scene/model_parameters.cpp.
struct ModelParameters {
  float orca_horizon;
  float orca_wall_horizon;
  float orca_sight;
  float orca_margin;

  float force_relaxation_time;
  float force_strength;
  float force_range;
  float force_from_behind;
  float force_sidestep;
  float force_wall_strength;
  float force_stiffness;
  float force_friction;
  float force_noise;

  float continuum_free_density;
  float continuum_bound_density;
  float continuum_min_speed;
  float continuum_time_weight;
  float continuum_discomfort;
  float continuum_margin;
  float continuum_interval;
  float continuum_memory;

  float direction_weight;
  float direction_memory;
};

}  // namespace footfall::kernels
