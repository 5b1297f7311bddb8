#pragma once

#include <span>

#include "engine/run/session/inspection.hpp"
#include "render/drawing/building.hpp"
#include "render/drawing/drawing.hpp"

// There is a report for each lift, or in a replay none.
namespace footfall::render {

// The landings on one plan, lit where the car is or is going.
Drawing draw_lift_landings(const engine::Scene& scene, const Storey& storey,
                           std::span<const engine::LiftReport> reports);

// For the stacked view: a shaft over each lift's landings, with its car.
Drawing draw_lift_shafts(const engine::Scene& scene, std::span<const engine::LiftReport> reports);

}  // namespace footfall::render
