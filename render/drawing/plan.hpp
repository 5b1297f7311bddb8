// Drawings of what changes only with the scene.
#pragma once

#include "render/drawing/building.hpp"

namespace footfall::render {

// What lies under overlays: floors, flights and terrain.
Drawing draw_ground(const engine::Scene& scene, const Building& building, const Storey& storey);

// What lies over them: walls, exits, doors, waypoints, sources, the focus and measuring lines.
// With `tints_exits`, each open exit has the colour of the people who make for it.
Drawing draw_fixtures(const engine::Scene& scene, const Building& building, const Storey& storey,
                      bool tints_exits);

// For the stacked view: both, see-through, on the surfaces that belong to the storey.
Drawing draw_stacked_storey(const engine::Scene& scene, const Building& building,
                            const Storey& storey, bool tints_exits);

}  // namespace footfall::render
