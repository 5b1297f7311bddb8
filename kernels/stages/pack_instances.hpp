// The PackInstances stage: what the viewer needs of each person.
#pragma once

#include "kernels/stages.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE void run_item(const PackInstances& stage, int slot) {
  if (stage.keys[slot] >= absent_key(stage.grid)) {
    stage.instances[slot] = {};
    return;
  }
  const People& people = stage.people;
  const std::uint32_t id = people.id[slot];
  const Vec2 heading = unit_or({people.heading_x[slot], people.heading_y[slot]}, {1, 0});
  // Someone who has only just appeared has the velocity of whoever had the slot.
  const float speed =
      people.distance[slot] > 0
          ? length(Vec2{stage.intents.velocity_x[slot], stage.intents.velocity_y[slot]})
          : 0;
  stage.instances[slot] = {people.x[slot],
                           people.y[slot],
                           heading.x,
                           heading.y,
                           people.radius[slot],
                           speed,
                           id,
                           static_cast<std::uint16_t>(stage.crowds[id]),
                           static_cast<std::uint16_t>(surface_of(people.tag[slot]))};
}

}  // namespace footfall::kernels
