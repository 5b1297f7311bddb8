// The `run_item` of every stage that takes one item at a time.
#pragma once

#include "kernels/models/behaviours.hpp"
#include "kernels/models/continuum.hpp"
#include "kernels/models/social_force.hpp"
#include "kernels/models/velocity_field.hpp"
#include "kernels/paths/finish_paths.hpp"
#include "kernels/paths/follow_paths.hpp"
#include "kernels/paths/pull_channels.hpp"
#include "kernels/paths/refine_segments.hpp"
#include "kernels/stages/breathe.hpp"
#include "kernels/stages/choice.hpp"
#include "kernels/stages/claim.hpp"
#include "kernels/stages/desired_direction.hpp"
#include "kernels/stages/move.hpp"
#include "kernels/stages/notice.hpp"
#include "kernels/stages/pack_instances.hpp"
#include "kernels/stages/take_census.hpp"
#include "kernels/stages/tile_demand.hpp"

namespace footfall::kernels {

// All is read before any is written, so that a GPU has the reads in flight together.
FOOTFALL_INLINE void run_item(const Gather& stage, int slot) {
  stage.to.set_row(slot, stage.from.row(stage.order[slot]));
}

}  // namespace footfall::kernels
