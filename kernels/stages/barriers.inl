// Tests against edges, and what the barriers round a point leave in its sight.
// Included once for each lane type; see kernels/README.md.

// From the edge's nearest point to `point`.
FOOTFALL_INLINE Vec offset_from(const Line& edge, Vec point) {
  const Vec along = edge.b - edge.a;
  const Vec offset = point - edge.a;
  return offset - along * clamp(dot(offset, along) / max(dot(along, along), 1e-12F), 0.0F, 1.0F);
}

FOOTFALL_INLINE Mask is_left_of(const Line& edge, Vec point) {
  return cross(edge.b - edge.a, point - edge.a) > 0.0F;
}

// Touching an end of the edge counts, so that nothing slips between two edges that meet.
FOOTFALL_INLINE Mask crosses(const Line& edge, Vec from, Vec to) {
  const Mask straddles = is_left_of(edge, from) != is_left_of(edge, to);
  if (kLanes == 1 && !any(straddles)) return straddles;
  const Vec way = to - from;
  return straddles & (cross(way, edge.a - from) * cross(way, edge.b - from) <= 0.0F);
}

// The four nodes round a point: bit 0 of a corner's number is for east, bit 1 for north.
struct Corners {
  Cells first;
  Vec part;    // of the way from the first node to the last
  Whole seen;  // a bit per corner that no barrier hides
};

FOOTFALL_INLINE Cells corner_cell(const Corners& corners, int corner) {
  return {corners.first.x + (corner & 1), corners.first.y + (corner >> 1)};
}

FOOTFALL_INLINE Mask sees(const Corners& corners, int corner) {
  return (corners.seen & (1 << corner)) != 0;
}

// The bilinear weight, kept above zero so that a lone visible corner counts.
FOOTFALL_INLINE Real corner_weight(const Corners& corners, int corner) {
  return 1e-3F + ((corner & 1) != 0 ? corners.part.x : 1.0F - corners.part.x) *
                     ((corner & 2) != 0 ? corners.part.y : 1.0F - corners.part.y);
}

// `squared_distance` is from the point to the edge.
FOOTFALL_INLINE void hide_corners(const Ground& ground, const Surface& surface, const Line& edge,
                                  Vec point, Real squared_distance, Mask asked, Corners& corners) {
  const float reach = 1.5F * ground.cell;
  asked = asked & (squared_distance <= reach * reach);
  if (!any(asked)) return;
  FOOTFALL_UNROLL
  for (int corner = 0; corner < 4; ++corner) {
    const Vec node = centre_of(ground, surface, corner_cell(corners, corner));
    corners.seen =
        select(asked & crosses(edge, point, node), corners.seen & ~(1 << corner), corners.seen);
  }
}

// What is close to a point. Distances are squared (m2).
struct Vicinity {
  Corners corners;
  Vec from_wall;  // the offset from the nearest
  Real to_wall;
  Real to_barrier;
  Real to_passage;
  Mask is_by_opening;  // of the network, for those who follow the field of a way
};

// Distances are at most `reach`. The network's openings hide corners only where `is_for_ways`.
FOOTFALL_INLINE Vicinity vicinity_of(const Ground& ground, const Surface& surface, const Bins& bin,
                                     Whole body, Vec point, float reach, Mask is_for_ways,
                                     Mask asked) {
  const float half = 0.5F * ground.cell;
  const Cells first = cell_at(ground, surface, point - Vec{half, half});
  const Vec part = (point - centre_of(ground, surface, first)) * ground.cells_per_metre;
  const Real far = reach * reach;
  Vicinity near{{first, part, 0xF}, {0.0F, 0.0F}, far, far, far, first_lanes(0)};
  for (Items items(ground, bin.barriers, bin.walls, asked); items.next();) {
    const BarrierView barrier = barrier_of(ground, items, body);
    const Mask stops = items.lanes & barrier.stops;
    const Vec offset = offset_from(barrier.edge, point);
    const Real distance = select(stops, dot(offset, offset), kFar);
    const Mask is_nearest = barrier.is_wall & (distance < near.to_wall);
    near.from_wall = select(is_nearest, offset, near.from_wall);
    near.to_wall = select(is_nearest, distance, near.to_wall);
    near.to_barrier = min(near.to_barrier, distance);
    near.to_passage = min(near.to_passage, select(barrier.is_passage, distance, kFar));
    hide_corners(ground, surface, barrier.edge, point, distance, stops, near.corners);
  }
  for (Items items(ground, bin.openings, bin.measures, asked & is_for_ways); items.next();) {
    const OpeningView line = opening_of(ground, items, body);
    const Vec offset = offset_from(line.edge, point);
    const Mask is_near = items.lanes & line.is_in_network &
                         (dot(offset, offset) < (1.5F * ground.cell) * (1.5F * ground.cell));
    near.is_by_opening = near.is_by_opening | is_near;
    hide_corners(ground, surface, line.edge, point, dot(offset, offset),
                 is_near & (!line.is_flight) & line.is_for_body, near.corners);
  }
  return near;
}
