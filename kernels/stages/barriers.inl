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

// As Items, but one item at a time with all the lanes that have it next. That suits the lists of
// openings and bends, which neighbours share.
struct SharedItems {
  FOOTFALL_INLINE SharedItems(const Ground& ground, Offset first, Offset end, Mask asked)
      : own(ground, first, end, asked) {}

  FOOTFALL_INLINE bool next() {
    if (!any(groups.left)) {
      if (!own.next()) return false;
      groups = {own.item, own.lanes};
    }
    return groups.next();
  }
  [[nodiscard]] FOOTFALL_INLINE int item() const { return groups.value; }
  [[nodiscard]] FOOTFALL_INLINE Mask lanes() const { return groups.lanes; }

  Items own;
  Groups groups{0, first_lanes(0)};
};

FOOTFALL_INLINE Whole bin_under(const Ground& ground, const Surface& surface, Cells cell) {
  const Whole tile = pick(ground.tile_at, square_of(surface, cell));
  const Mask has_tile = tile != kNone;
  const Whole first = pick(&ground.tiles->first_bin, keep(has_tile, tile) * kWordsOfTile);
  return keep(has_tile, first + bin_in_tile(cell));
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
  for (Items items(ground, bin.barriers, bin.screens, asked); items.next();) {
    const BarrierView barrier = barrier_at(ground, items.item, body);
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
  for (SharedItems items(ground, bin.openings, bin.measures, asked & is_for_ways); items.next();) {
    const OpeningEdge& line = ground.opening_edges[items.item()];
    if (!line.is_in_network) continue;
    const Vec offset = offset_from(Line(line.edge), point);
    near.is_by_opening =
        near.is_by_opening | (items.lanes() & (length(offset) < 1.5F * ground.cell));
    if (line.flight != kNone) continue;
    hide_corners(ground, surface, Line(line.edge), point, dot(offset, offset),
                 items.lanes() & has_body(line.bodies, body), near.corners);
  }
  return near;
}

FOOTFALL_INLINE Lanes<Footing> footings_at(const Ground& ground, const Surface& surface, Whole body,
                                           Vec point, bool is_for_ways, Mask asked) {
  const Cells own = cell_at(ground, surface, point);
  Corners corners = vicinity_of(ground, surface, bins_at(ground, bin_under(ground, surface, own)),
                                body, point, 0, first_lanes(is_for_ways ? kLanes : 0), asked)
                        .corners;
  const auto bodies = spill(body);
  Lanes<Footing> footings{};
  while (any(asked)) {
    Whole nearest = 0;
    Real most = -kFar;
    for (int corner = 0; corner < 4; ++corner) {
      const Real weight = select(sees(corners, corner), corner_weight(corners, corner), -kFar);
      nearest = select(weight > most, Whole(1 << corner), nearest);
      most = max(weight, most);
    }
    corners.seen = corners.seen - nearest;
    const Mask has_any = most > 0.0F;
    const auto x = spill(select(has_any, corners.first.x + keep((nearest & 0xA) != 0, 1), own.x));
    const auto y = spill(select(has_any, corners.first.y + keep((nearest & 0xC) != 0, 1), own.y));
    for (const int lane : EachLane(asked & !has_any)) {
      footings[lane] = {{x[lane], y[lane]}, kNone, kNone};
    }
    const Mask tried = asked & has_any;
    asked = first_lanes(0);
    for (const int lane : EachLane(tried)) {
      const Cell cell{x[lane], y[lane]};
      const int tile = tile_of(ground, surface, cell);
      const int region =
          tile == kNone ? kSolid : nodes_of(ground, bodies[lane], tile)[index_in_tile(cell)].region;
      if (region == kSolid) {
        asked = asked | only_lane(lane);
      } else {
        footings[lane] = {cell, tile, body_tile(ground, bodies[lane], tile).first_region + region};
      }
    }
  }
  return footings;
}
