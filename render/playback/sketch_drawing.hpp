#pragma once

#include "render/playback/path_drawings.hpp"

namespace footfall::render {

// Whether an answer has anything on that layer.
bool has_layer(const engine::PathAnswer& answer, const PlannerWords& words, SketchLayer layer);

// What a planner on a mesh has built, and the channel or the corridor that it chose.
void draw_sketch(PathDrawings& drawings, const engine::PathAnswer& answer,
                 const PlannerWords& words, const PathView& view);

}  // namespace footfall::render
