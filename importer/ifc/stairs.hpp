// Finds the flights and landings of stairs and ramps, from their shapes alone.
#pragma once

#include "importer/ifc/model.hpp"

namespace footfall::importer::ifc {

// Treads in a row, between two straight edges.
struct Run {
  const Element* element = nullptr;
  bool is_ramp = false;
  std::vector<Face> treads;    // from the lowest up; the terraces of a slope
  std::vector<Segment> edges;  // one more than treads, each with downstairs to its left
  double foot = 0;             // m, the height at which it is stepped onto
  double head = 0;             // m, that of its last tread
};

struct Stairs {
  std::vector<Run> flights;
  std::vector<Face> landings;
};

Stairs find_stairs(const Model& model, Notes& notes);

// Whether a slab climbs too far to be part of one floor.
bool is_ramp(const Element& slab);

// How far the edges lie beyond each other, as a scene measures it. It is negative if they cross.
double depth_between(const Segment& foot, const Segment& head);

inline constexpr double kShortestRun = 0.51;  // m; a hair over what a scene takes

}  // namespace footfall::importer::ifc
