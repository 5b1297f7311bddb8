#pragma once

#include "engine/run/session/inspection.hpp"
#include "render/drawing/building.hpp"
#include "render/drawing/drawing.hpp"

namespace footfall::render {

// A person's two ways, as far as they lie on that storey's plan; with no storey, all of them.
Drawing draw_routes(const engine::PersonReport& person, const Building& building,
                    const Storey* storey);

}  // namespace footfall::render
