// Finds the flights and landings of stairs and ramps, from their shapes alone.
#pragma once

#include "engine/scene/flight_shape.hpp"
#include "importer/ifc/model.hpp"

namespace footfall::importer::ifc {

// Treads in a row, between two straight edges.
struct Run {
  const Element* element = nullptr;
  bool is_ramp = false;
  std::vector<Face> treads;    // from the lowest up; the terraces of a slope
  std::vector<Segment> edges;  // one more than treads, each with downstairs to its left
  double foot = 0;             // m, the height at which it is stepped onto
  double head = 0;             // m, and off
  bool is_curved = false;
};

struct Stairs {
  std::vector<Run> flights;
  std::vector<Face> landings;
};

Stairs find_stairs(const Model& model, Notes& notes);

// Adds the treads from one landing or floor to the next, with more landings where they must turn.
void cut_into_flights(const Run& chain, Stairs& stairs);

// Whether a slab climbs too far to be part of one floor.
bool is_ramp(const Element& slab);

inline constexpr double kShortestRun = engine::kShortestFlight + 0.01;  // m, to allow for rounding

}  // namespace footfall::importer::ifc
