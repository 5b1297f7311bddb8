#pragma once

#include "engine/run/session/inspection.hpp"
#include "render/drawing/drawing.hpp"

namespace footfall::render {

// Adds a raster, and the legend, if there is smoke on the part of the surface that is in the box.
// `pixel` is in metres.
void draw_smoke(Drawing& drawing, const engine::Simulation& simulation, const engine::Scene& scene,
                int surface, const Box& box, double pixel);

}  // namespace footfall::render
