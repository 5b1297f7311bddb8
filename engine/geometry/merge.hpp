#pragma once

#include <span>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// Unites parts that were drawn to meet. Rounded coordinates leave hairline gaps between such parts,
// which would be walls, so those under a millimetre are closed. Gaps within one part stay.
Area merge_parts(std::span<const Area> parts);

}  // namespace footfall::engine
