// The parameters of the headway model.
#pragma once

namespace footfall::kernels {

// Units, ranges and meanings are in engine/scene/headway_parameters.cpp. Distances between people
// are for two bodies of kReferenceRadius, and scale with the sum of the radii.
struct HeadwayParameters {
  float time_gap;
  float standstill_distance;
  float start_distance;
  float lane_width;
  float creep_speed;
  float queue_distance;
  float gap_closing;

  float density_sensitivity;
  float jam_density;
  float density_radius;
  float density_ahead_weight;
  float wall_crowding;
  float oncoming_discount;

  float opening_haste;
  float spreading;

  float sidestep_strength;
  float sidestep_width;
  float sidestep_limit;
  float shuffle_speed;
  float keep_right_offset;

  float push_rate;
  float push_distance;
  float push_from_behind;
  float patience;

  float turning_time;

  float stair_room;
};

}  // namespace footfall::kernels
