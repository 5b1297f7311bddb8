#pragma once

#include "engine/scene/scene.hpp"
#include "render/drawing/building.hpp"
#include "render/drawing/drawing.hpp"

// With `tints_exits`, each open exit has the colour of the people who make for it.
namespace footfall::render {

// What lies under overlays: floors, flights and terrain.
Drawing draw_ground(const engine::Scene& scene, const Building& building, const Storey& storey);

// What lies over them: walls, exits, doors, waypoints, sources, the focus and measuring lines.
Drawing draw_fixtures(const engine::Scene& scene, const Building& building, const Storey& storey,
                      bool tints_exits);

// For the stacked view: both, see-through, on the surfaces whose home the storey is.
Drawing draw_stacked_storey(const engine::Scene& scene, const Building& building,
                            const Storey& storey, bool tints_exits);

}  // namespace footfall::render
