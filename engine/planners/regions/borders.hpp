#pragma once

#include <vector>

#include "engine/planners/regions/line_graph.hpp"

namespace footfall::engine::regions {

// The shortest way through a drawn area, from any point of one border to any of another or the
// same. A border is named by the smallest drawn area beyond it, which is kNone if there is none.
struct BorderCrossing {
  int area = kNone;
  int from = kNone;
  int to = kNone;
  Statistics length;
};

// Each pair of borders that a way within the area joins, once, in the order of the areas.
std::vector<BorderCrossing> cross_borders(const LineGraph& graph);

}  // namespace footfall::engine::regions
