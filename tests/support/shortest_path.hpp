#pragma once

#include <optional>

#include "engine/geometry/shapes.hpp"

namespace footfall::test {

// How far the centre of a disc must go from `start` to enter `exit_area`, by a visibility graph on
// the floor eroded by the radius. Arcs become chords, which shortens each bend by about 1 mm.
// Nothing where there is no way, or where the disc does not fit at the start.
std::optional<double> shortest_path_length(const engine::Area& floor, double radius,
                                           engine::Point start, const engine::Area& exit_area);

}  // namespace footfall::test
