#pragma once

#include <cstdint>
#include <vector>

#include "engine/planners/mesh/buckets.hpp"

namespace footfall::engine::mesh {

// Cuts a graph into parts of about equal size with few links between them, by METIS's multilevel
// k-way method, and gives each node's part. A part may be empty, or in pieces. `neighbours` lists
// each link from both ends, once, and none from a node to itself.
std::vector<std::int32_t> partition(const Lists& neighbours, int parts);

}  // namespace footfall::engine::mesh
