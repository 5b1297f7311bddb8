#pragma once

#include "kernels/stages.hpp"

namespace footfall::kernels {

// All is read before any is written, so that a GPU has the reads in flight together.
FOOTFALL_INLINE void gather(const Gather& stage, int slot) {
  const People& from = stage.from;
  const People& to = stage.to;
  const std::uint32_t old = stage.order[slot];
  const auto x = from.x[old];
  const auto y = from.y[old];
  const auto heading_x = from.heading_x[old];
  const auto heading_y = from.heading_y[old];
  const auto radius = from.radius[old];
  const auto free_speed = from.free_speed[old];
  const auto distance = from.distance[old];
  const auto pace = from.pace[old];
  const auto stall = from.stall[old];
  const auto id = from.id[old];
  const auto tag = from.tag[old];
  const auto start_step = from.start_step[old];
  const auto waited = from.waited[old];
  to.x[slot] = x;
  to.y[slot] = y;
  to.heading_x[slot] = heading_x;
  to.heading_y[slot] = heading_y;
  to.radius[slot] = radius;
  to.free_speed[slot] = free_speed;
  to.distance[slot] = distance;
  to.pace[slot] = pace;
  to.stall[slot] = stall;
  to.id[slot] = id;
  to.tag[slot] = tag;
  to.start_step[slot] = start_step;
  to.waited[slot] = waited;
}

}  // namespace footfall::kernels
