#pragma once

#include <map>
#include <vector>

#include "engine/navigation/choice/assignment.hpp"
#include "kernels/fields.hpp"

namespace footfall::engine {

// Where the field of a way starts, and where its people come out.
struct WayEnd {
  std::map<NodeRef, kernels::Flow> seeds;
  NodeRef beyond{kNone, 0};
  float off_middle = kernels::kFar;  // of that node, from the middle of the opening
};

// Adds a row to Plan::body_tiles in which the network's openings are shut to the body class, and
// marks the links that pass them. Returns the ends by pass.
std::map<int, WayEnd> shut_network_openings(Plan& plan, const CoarseGraph& graph,
                                            const Assignment& assignment, int body, float radius);

}  // namespace footfall::engine
