#pragma once

#include "engine/planners/mesh/half_edges.hpp"

namespace footfall::engine::mesh {

// Where a corner faces a wall across a gap, adds a vertex on the wall, so that the gap is an edge
// (Lens and Boigelot, 2016). A triangle's own width would miss the corners of its neighbours. Each
// vertex must have one fan of triangles.
void make_bottlenecks_edges(HalfEdges& ground);

}  // namespace footfall::engine::mesh
