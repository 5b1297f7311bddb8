#pragma once

#include <string>

#include "engine/planners/path_finder.hpp"

// What only the planner "regions" can say. Each throws InputError for any other.
namespace footfall::engine::paths {

void require_regions(const PathFinder& finder);

PathEstimate estimate_path(PathFinder& finder, const PathQuery& query, const PathAgent& agent);

// The ways between the borders of each drawn region, as the text of a CSV file.
std::string region_statistics(PathFinder& finder, const PathAgent& agent);

}  // namespace footfall::engine::paths
