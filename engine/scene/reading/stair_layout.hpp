// Lays out one storey of a staircase on the plan.
#pragma once

#include <vector>

#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// A footprint may be out of true by this much, or stop this short of the floor (m).
inline constexpr double kStaircaseFit = 0.03;

// Each edge has the ground in front of it on its left.
struct FlightEdges {
  Segment foot;
  Segment head;
};

struct StairLayout {
  std::vector<FlightEdges> flights;  // one, or two with a landing; the lower is first
  Area half_landing;
  Area floor_landing;  // the part of the footprint behind the foot, if any
  Area well;           // all that it takes from the floors
};

// From a [[staircase]] entry's footprint and shape. Throws InputError.
StairLayout lay_out_stair(const Field& entry, SceneDraft& draft);

}  // namespace footfall::engine
