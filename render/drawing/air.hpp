// Drawings of smoke and heat, and of the people whom they have overcome.
#pragma once

#include <functional>

#include "engine/run/session/frame.hpp"
#include "render/drawing/building.hpp"

namespace footfall::render {

// A quantity of the air at the frame's time, on the part of a surface that is in the box. It is
// blank off that surface, and has no scale yet. `pixel` is in metres.
Raster sample_air_over(const engine::Frame& frame, int surface, const Box& box, double pixel,
                       const std::function<float(const engine::AirSample&)>& quantity);

// Adds a raster, and the legend, if there is smoke on that part.
void draw_smoke(Drawing& drawing, const engine::Frame& frame, int surface, const Box& box,
                double pixel);

// Marks those on the storey's plan; with no storey, all of them.
Drawing draw_overcome(const engine::Frame& frame, const engine::Fates& fates,
                      const Building& building, const Storey* storey, double pixel);

}  // namespace footfall::render
