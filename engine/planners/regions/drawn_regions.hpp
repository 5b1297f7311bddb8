#pragma once

#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::regions {

using kernels::kNone;

// Ground in pieces. Their borders are walls, as are the gaps that are too narrow for a body.
struct Pieces {
  mesh::HalfEdges triangles;
  std::vector<std::int32_t> across;  // by edge, its twin beyond a border; else kNone
};

// Cuts the ground along the outlines of some areas, and gives each piece a constrained Delaunay
// triangulation of its own. With no areas, the triangles are the mesh's.
Pieces cut_along(const mesh::Mesh& mesh, double radius, std::span<const Area> drawn);

// For each triangle, the areas that hold it, from the largest to the smallest.
mesh::Lists areas_round(const mesh::HalfEdges& triangles, std::span<const Area> drawn);

}  // namespace footfall::engine::regions
