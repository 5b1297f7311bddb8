// Records each step for the models that need velocities.
#pragma once

#include "kernels/stages.hpp"

namespace footfall::kernels {

// A step that nothing has changed keeps its velocity exactly. Positions far from the origin are too
// coarse to show a short step's acceleration.
FOOTFALL_INLINE void record_motion(const Move& stage, int slot, int surface, Vec2 from, Vec2 to) {
  const Vec2 intended{stage.intents.velocity_x[slot], stage.intents.velocity_y[slot]};
  const Vec2 aim = from + intended * stage.dt;
  const Vec2 velocity = aim.x == to.x && aim.y == to.y ? intended : (to - from) * (1 / stage.dt);
  stage.motions[stage.people.id[slot]] = {to, velocity, surface, stage.step + 1};
}

}  // namespace footfall::kernels
