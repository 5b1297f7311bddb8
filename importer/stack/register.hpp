// Lines one floor up with another by their walls.
#pragma once

#include <string_view>

#include "importer/geometry.hpp"

namespace footfall::importer {

struct Registration {
  Point shift;       // to add to the upper floor
  double match = 0;  // the share of the walls that then stand on walls, of the floor with fewer
  bool is_doubtful = false;
  std::string_view better{};  // such as "mirrored", if it would fit far better like that
};

// With `shares_origin` the coordinates are believed wherever the walls do not speak against them.
Registration register_floors(const Area& lower, const Area& upper, bool shares_origin);

}  // namespace footfall::importer
