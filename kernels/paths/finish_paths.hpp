// The rule for diagonal moves is that of a square body, a cell wide, that slides between the
// centres. A smoothed path keeps that rule at any angle. Obstacles grown by half a cell have their
// corners at centres, so a taut path turns only there, and all of this is exact in integers.
#pragma once

#include "kernels/paths/window_search.hpp"
#include "kernels/stages.hpp"

namespace footfall::kernels {

// Whether an obstacle at b lies inside the turn, whose sign is `side`.
FOOTFALL_INLINE bool is_taut(const BitRows& free, Cell a, Cell b, Cell c, int side) {
  for (int diagonal = 0; diagonal < 4; ++diagonal) {
    const Cell next{b.x + 2 * (diagonal & 1) - 1, b.y + (diagonal & 2) - 1};
    if (side * turn_of(a, b, next) > 0 && side * turn_of(b, c, next) > 0 &&
        !is_set(free, next.x, next.y)) {
      return true;
    }
  }
  return false;
}

struct Span {
  int first;
  int last;
};

FOOTFALL_INLINE Span span_of(int a, int b, int c) {
  const Span two = a < b ? Span{a, b} : Span{b, a};
  return {c < two.first ? c : two.first, c > two.last ? c : two.last};
}

// Trims a row's span to the inner side of an edge, less a cell for rounding.
FOOTFALL_INLINE Span inside_edge(Span span, Cell from, Cell to, int side, int y) {
  if (from.y == to.y) return span;
  const float offset = static_cast<float>(to.x - from.x) * static_cast<float>(y - from.y) /
                       static_cast<float>(to.y - from.y);
  const int x = from.x + static_cast<int>(clamp(offset, -1e5F, 1e5F));
  if (side * (to.y - from.y) > 0) return {span.first, x + 1 < span.last ? x + 1 : span.last};
  return {x - 1 > span.first ? x - 1 : span.first, span.last};
}

// The corner that a string from a to b meets first as its end slides on to c, or c.
FOOTFALL_INLINE Cell first_corner_met(const BitRows& corners, Cell a, Cell b, Cell c, int side) {
  Cell best = c;
  const Span rows = span_of(a.y, b.y, c.y);
  for (int y = rows.first; y <= rows.last; ++y) {
    Span span = inside_edge(span_of(a.x, b.x, c.x), a, b, side, y);
    span = inside_edge(inside_edge(span, b, c, side, y), c, a, side, y);
    for (int x = span.first; x <= span.last; x += 64) {
      std::uint64_t bits = bits_from(corners, x, y);
      if (span.last - x < 63) bits &= (std::uint64_t{2} << (span.last - x)) - 1;
      for (; bits != 0; bits &= bits - 1) {
        const Cell corner{x + lowest_bit(bits), y};
        if (side * turn_of(a, b, corner) < 0 || side * turn_of(b, c, corner) < 0 ||
            side * turn_of(c, a, corner) <= 0 || pack(corner) == pack(b)) {
          continue;
        }
        const std::int64_t order = side * turn_of(a, best, corner);
        if (order < 0 || (order == 0 && least_cost(a, corner) > least_cost(a, best))) best = corner;
      }
    }
  }
  return best;
}

// Makes the path the shortest of those that pass each obstacle on the same side. What is done grows
// from the front of the room, and what is to come waits at its back. Returns the new count.
FOOTFALL_INLINE int pull_taut(const FinishPaths& stage, PackedCell* path, int count, int room) {
  int next = room;
  while (count > 0) path[--next] = path[--count];
  while (next < room) {
    if (count > 0 && path[count - 1] == path[next]) {
      ++next;
      continue;
    }
    if (count >= 2) {
      const Cell a = unpack(path[count - 2]);
      const Cell b = unpack(path[count - 1]);
      Cell c = unpack(path[next]);
      const int side = turn_of(a, b, c) > 0 ? 1 : -1;
      if (turn_of(a, b, c) == 0 || !is_taut(stage.free, a, b, c, side)) {
        --count;
        while (turn_of(a, b, c) != 0) {
          c = first_corner_met(stage.convex, c, b, a, -side);
          if (pack(c) != pack(a)) path[--next] = pack(c);
        }
        continue;
      }
    }
    path[count++] = path[next++];
  }
  return count;
}

FOOTFALL_INLINE void run_item(const FinishPaths& stage, int index) {
  const PathJob job = stage.paths[index];
  PackedCell* path = stage.corners + stage.segments[job.first_segment].first_corner;
  int count = 0;
  int room = 0;
  for (int piece = job.first_segment; piece < job.end_segment; ++piece) {
    for (int corner = 0; corner < stage.corner_counts[piece]; ++corner) {
      const PackedCell cell = path[room + corner];
      if (count > 0 && cell == path[count - 1]) continue;
      if (count > 1 &&
          goes_straight_on(unpack(path[count - 2]), unpack(path[count - 1]), unpack(cell))) {
        --count;
      }
      path[count++] = cell;
    }
    room += segment_room(stage.segments[piece].most_cost);
  }
  stage.path_counts[index] =
      stage.convex.words != nullptr ? pull_taut(stage, path, count, room) : count;
}

}  // namespace footfall::kernels
