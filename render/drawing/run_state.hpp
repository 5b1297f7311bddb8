// Drawings of what changes as a run goes on, other than the people.
#pragma once

#include <span>

#include "engine/run/session/inspection.hpp"
#include "render/drawing/building.hpp"

namespace footfall::render {

// The landings on one plan, lit where the car is or is going. There is a report for each lift, or
// in a replay none.
Drawing draw_lift_landings(const engine::Scene& scene, const Storey& storey,
                           std::span<const engine::LiftReport> reports);

// For the stacked view: a shaft over each lift's landings, with its car.
Drawing draw_lift_shafts(const engine::Scene& scene, std::span<const engine::LiftReport> reports);

// A person's two ways, as far as they lie on that storey's plan; with no storey, all of them.
Drawing draw_routes(const engine::PersonReport& person, const Building& building,
                    const Storey* storey);

}  // namespace footfall::render
