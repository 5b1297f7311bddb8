// A flight as seen from above, for the engine, the viewer and the importer.
#pragma once

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

inline constexpr double kShortestFlight = 0.4;  // m, on the plan
inline constexpr double kSteepestFlight = 2;    // rise over run

struct FlightShape {
  Segment lower;  // each with the flight on its right
  Segment upper;
  bool is_curved = false;  // its sides bend round the point where the edges would meet

  // Both are shares: from side to side, and from the foot to the head.
  [[nodiscard]] Point place(double across, double up) const;

  [[nodiscard]] Area footprint() const;

  // The least distance between its sides (m).
  [[nodiscard]] double clear_width() const;

  // How far people walk on it, on the plan (m).
  [[nodiscard]] double run() const;

  // How far the edges lie beyond each other where a body can be, or round the curve (m). It is zero
  // unless all of each edge lies beyond the other.
  [[nodiscard]] double depth() const;
};

}  // namespace footfall::engine
