// The RefineSegments stage: the cells between two nodes of an abstract path.
#pragma once

#include "kernels/paths/window_search.hpp"
#include "kernels/stages.hpp"

namespace footfall::kernels {

// Writes its ends and the cells at which it turns, and returns how many. There may be repeats.
FOOTFALL_INLINE int refine_segment(const RefineSegments& stage, const PathSegment& segment,
                                   std::uint32_t* scratch) {
  PackedCell* corners = stage.corners + segment.first_corner;
  const Cell from = unpack(segment.from);
  const Cell to = unpack(segment.to);
  int count = 0;
  corners[count++] = segment.from;
  // Most segments cross open ground, and need no search.
  if (is_elbow_free(stage.free, from, to)) {
    corners[count++] = pack(elbow_between(from, to));
  } else if (is_elbow_free(stage.free, to, from)) {
    corners[count++] = pack(elbow_between(to, from));
  } else {
    WindowSearch search(stage.free, segment.window, to, scratch, stage.window_shift);
    search.reach(from, segment.most_cost);
    int move = kNone;
    for (Cell at = from; pack(at) != segment.to; at = {at.x + move_x(move), at.y + move_y(move)}) {
      const int next = search.move_back(at, move);
      if (move != kNone && next != move) corners[count++] = pack(at);
      move = next;
    }
  }
  corners[count++] = segment.to;
  return count;
}

FOOTFALL_INLINE void run_item(const RefineSegments& stage, int worker) {
  std::uint32_t* scratch =
      stage.scratch + std::int64_t{worker} * window_scratch(stage.window_shift);
  const int share = (stage.count + stage.workers - 1) / stage.workers;
  for (int index = worker * share; index < (worker + 1) * share && index < stage.count; ++index) {
    stage.corner_counts[index] = refine_segment(stage, stage.segments[index], scratch);
  }
}

}  // namespace footfall::kernels
