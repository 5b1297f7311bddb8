#pragma once

#include <vector>

#include "engine/planners/regions/outlook.hpp"
#include "engine/planners/regions/statistics.hpp"

namespace footfall::engine::regions {

// The shortest ways within one region to each of its gateways, in rows by where they start.
struct Crossings {
  std::vector<Statistics> from_gateways;  // each one's to itself included
  std::vector<Statistics> from_corners;   // only in a leaf
};

// By Monte Carlo sampling of points on a leaf's gateways. The same leaf gives the same figures.
Crossings sample_crossings(const Division& division, int leaf);

// The way from a place to one of its leaf's gateways, which is given by its rank.
Statistics approach(const Division& division, const Crossings& crossings, const Outlook& from,
                    int rank);

}  // namespace footfall::engine::regions
