// The ways in which the flights that lie together on a plan could make one stair.
#pragma once

#include "importer/plan.hpp"
#include "importer/spatial_index.hpp"

namespace footfall::importer {

// A plan's arrows are not read, so each stair has two readings, one from either end. They have no
// name and no storeys yet.
using StairReadings = std::array<Staircase, 2>;

std::vector<StairReadings> read_stairwells(const Storey& storey);

}  // namespace footfall::importer
