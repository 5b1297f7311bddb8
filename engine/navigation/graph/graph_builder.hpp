// The abstract graph of a plan, in which each tile is a cluster.
#pragma once

#include "engine/navigation/graph/abstract_graph.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

struct Navigation;

// Closer transitions make abstract costs truer and the graph larger. At this spacing (cells) a
// straight way across open ground is overestimated by under 1 %.
inline constexpr int kTransitionSpacing = 8;

// The graph joins two places for a body class exactly when its links do.
// Clusters that are as they were in `earlier` keep their edges.
AbstractGraph build_graph(const Plan& plan, const Bodies& bodies, int spacing,
                          const Navigation* earlier);

// Whether a tile has the nodes and the transitions that it had.
bool is_cluster_unchanged(const Plan& plan, const AbstractGraph& graph, const Navigation& earlier,
                          int tile);

inline NodeRef end_of(const Transition& transition, int side) {
  return {transition.clusters[side], transition.nodes[side]};
}

// The node at which a transition enters a tile, or kNone if its link is shut to the body class.
int entry_node(const kernels::Ground& ground, int body, const Transition& transition, int tile);

}  // namespace footfall::engine
