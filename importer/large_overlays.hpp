// Unions and differences in time that grows in step with the rings, which GEOS's own does not.
#pragma once

#include <functional>

#include "importer/geometry.hpp"

namespace footfall::importer {

// The union of the shapes that have these boxes. `unite_few` gives that of a few neighbours, by
// their numbers. The result is valid, but its polygons and holes are in no order.
Area unite_by_halves(const std::vector<Box>& boxes,
                     const std::function<Area(std::span<const std::size_t>)>& unite_few);

// Like `subtract`, but much faster where thousands of polygons are removed.
Area cut_out(const Area& from, const Area& removed);

}  // namespace footfall::importer
