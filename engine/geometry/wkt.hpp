// Reads and writes well-known text, in any letter case. Z and M coordinates are ignored.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/geometry/shapes.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {

// Beyond this, a double no longer resolves a micrometre.
inline constexpr double kLargestCoordinate = 1e9;  // m

// The message names no place: the caller knows where the text came from.
class WktError : public InputError {
 public:
  WktError(const std::string& message, int line) : InputError(message), line_(line) {}

  // Within the text, from 1.
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

// Reads polygons, multipolygons and collections of them, one or several in a row, and merges them.
// `scale` is in metres per unit of the text. Throws WktError.
Area read_area(std::string_view text, double scale = 1);

// Reads one LINESTRING of at least two distinct points. Throws WktError.
Polyline read_polyline(std::string_view text);

// Reads one POINT. Throws WktError.
Point read_point(std::string_view text);

// A POLYGON or MULTIPOLYGON that reads back exactly.
std::string to_wkt(const Area& area);
std::string to_wkt(const Polyline& line);

}  // namespace footfall::engine
