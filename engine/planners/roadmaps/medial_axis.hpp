// The graph that the planner "corridor" searches.
#pragma once

#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::roadmaps {

using kernels::kNone;

// The medial axis, threaded through the mesh. The edges that it crosses say who fits along it, so
// rounding in the axis never opens or shuts a gap, and a way along it is also a channel.
struct MedialAxis {
  MedialAxis(const mesh::Mesh& mesh, const Area& area);

  // Where a branch bends, or enters a triangle.
  struct Station {
    Point point;
    double along;  // m, from the start of its branch
    std::int32_t branch;
    std::int32_t edge;  // crossed since the station before; or kNone
  };
  struct Branch {
    std::int32_t from;  // junctions
    std::int32_t to;
    std::int32_t first;  // stations, at those
    std::int32_t last;
    double length;     // m
    double narrowest;  // m, of the edges that it crosses
  };

  // The junction at the other end of a branch.
  [[nodiscard]] int across(int end) const {
    return end % 2 == 0 ? branches[end / 2].to : branches[end / 2].from;
  }

  std::vector<Point> junctions;  // forks and dead ends
  // By junction: the next one on the only way out of a dead end, and kNone elsewhere.
  std::vector<std::int32_t> ways_out;
  std::vector<Station> stations;
  std::vector<Branch> branches;
  std::vector<Segment> tips;  // the links that end in a concave corner, for drawing
  mesh::Lists ends;           // by junction: twice each branch, and one more if it leads here
  mesh::Lists stations_in;    // by triangle, in order
};

}  // namespace footfall::engine::roadmaps
