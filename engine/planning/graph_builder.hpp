#pragma once

#include "engine/planning/abstract_graph.hpp"
#include "engine/planning/bodies.hpp"
#include "engine/planning/plan.hpp"

namespace footfall::engine {

// Each tile is a cluster. The graph joins two places for a body class exactly when its links do.
AbstractGraph build_graph(const Plan& plan, const Bodies& bodies);

// The node at which a transition enters a tile, or kNone if its link is shut to the body class.
int entry_node(const kernels::Ground& ground, int body, const Transition& transition, int tile);

}  // namespace footfall::engine
