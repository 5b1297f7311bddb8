// Unites many shapes in time that grows in step with their number, which GEOS alone does not.
#pragma once

#include <functional>

#include "importer/geometry.hpp"

namespace footfall::importer {

// The union of the shapes that have these boxes. `unite_few` gives that of a few neighbours, by
// their numbers. The result is valid, but its polygons and holes are in no order.
Area unite_by_halves(const std::vector<Box>& boxes,
                     const std::function<Area(std::span<const std::size_t>)>& unite_few);

}  // namespace footfall::importer
