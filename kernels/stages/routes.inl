// Reads the way on from a flow field, and keeps it clear of the nearest wall.
// Included once for each lane type; see kernels/README.md.

struct Route {
  Vec way;    // not of unit length
  Real cost;  // m; kFar where the field has no route
  Real terrain_speed;
  Mask takes_passage = first_lanes(0);
};

FOOTFALL_INLINE Route select(Mask mask, const Route& yes, const Route& no) {
  return {select(mask, yes.way, no.way), select(mask, yes.cost, no.cost),
          select(mask, yes.terrain_speed, no.terrain_speed),
          static_cast<Mask>((mask & yes.takes_passage) | ((!mask) & no.takes_passage))};
}

struct NearestWall {
  Vec normal;
  Real gap;  // m; kNoWall where no barrier is within reach, not even a gap blocker
};

// The field that each lane follows.
struct Guides {
  Lanes<const std::int32_t*> slots;  // its row of Fields::slots
  Lanes<const Flow*> flows;
  Lanes<std::int32_t> body;
  Lanes<const Flow*> own;  // at the node whose cell they are in
};

// All but `own`.
FOOTFALL_INLINE void follow(const Ground& ground, const Guide& guide, int lane, Guides& guides) {
  guides.slots[lane] = guide.fields->slots + std::int64_t{guide.field} * ground.tile_count;
  guides.flows[lane] = guide.fields->flows;
  guides.body[lane] = guide.body;
}

// Null where the tile is not refined.
FOOTFALL_INLINE const Flow* flow_at(const Guides& guides, int lane, int tile, int node) {
  const int slot = tile != kNone ? guides.slots[lane][tile] : kNone;
  return slot != kNone ? guides.flows[lane] + std::int64_t{slot} * kTileNodes + node : nullptr;
}

FOOTFALL_INLINE Route route_by(const Lanes<const Flow*>& flows, Vec to_node) {
  const Quad flow = flows_at(flows);
  const Whole halves = bits_in(flow.b);
  const Vec stored{to_real((halves << 16) >> 16), to_real(halves >> 16)};
  const Mask aims = (abs(stored.x) + abs(stored.y) < 0.5F * kFlowUnit) & (flow.a < kFar);
  Vec onwards = stored * (1 / kFlowUnit);
  if (any(aims)) {
    onwards = select(aims, unit_or(to_node + stored * (1 / kAimUnit), {0.0F, 0.0F}), onwards);
  }
  return {onwards, flow.a + dot(to_node, onwards), 1.0F,
          static_cast<Mask>((!aims) & (dot(stored, stored) < kLinkUnit * kFlowUnit))};
}

// The cells of those `asked` must have tiles.
FOOTFALL_INLINE Real terrain_speed_at(const Ground& ground, const Surface& surface,
                                      const Guides& guides, Cells cell, Mask asked) {
  if (surface.has_terrain == 0) return 1.0F;
  const auto squares = spill(square_of(surface, cell));
  const auto nodes = spill(index_in_tile(cell));
  Lanes<float> speeds{};
  for (const int lane : EachLane(asked)) {
    const Node* tile = nodes_of(ground, guides.body[lane], ground.tile_at[squares[lane]]);
    speeds[lane] = ground.terrain_speed[tile[nodes[lane]].terrain];
  }
  return select(asked, load(speeds), 1.0F);
}

FOOTFALL_INLINE Route route_from_node(const Ground& ground, const Surface& surface,
                                      const Guides& guides, Vec point) {
  const Cells cell = cell_at(ground, surface, point);
  Route route = route_by(guides.own, centre_of(ground, surface, cell) - point);
  route.terrain_speed = terrain_speed_at(ground, surface, guides, cell, route.cost < kFar);
  return route;
}

// Near a wall or an exit the field turns sharply, and the nearest node may lie beyond the wall.
FOOTFALL_INLINE Route route_between_nodes(const Ground& ground, const Surface& surface,
                                          const Bins& bin, const Guides& guides,
                                          const Corners& corners, Vec point, Mask asked) {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
  Lanes<const Flow*> flows[4]{};
  const Mask is_in_one_tile =
      square_of(surface, corners.first) == square_of(surface, corner_cell(corners, 3));
  const auto to_first =
      spill(index_in_tile(corners.first) - index_in_tile(cell_at(ground, surface, point)));
  for (const int lane : EachLane(asked & is_in_one_tile)) {
    if (guides.own[lane] == nullptr) continue;
    FOOTFALL_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      flows[corner][lane] =
          guides.own[lane] + to_first[lane] + (corner & 1) + (corner >> 1) * kTileSide;
    }
  }
  for (const int lane : EachLane(asked & !is_in_one_tile)) {
    const Cell first{lane_of(corners.first.x, lane), lane_of(corners.first.y, lane)};
    FOOTFALL_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const Cell cell{first.x + (corner & 1), first.y + (corner >> 1)};
      flows[corner][lane] =
          flow_at(guides, lane, tile_of(ground, surface, cell), index_in_tile(cell));
    }
  }

  Route sum{{0.0F, 0.0F}, 0.0F, 0.0F};
  Real total = 0.0F;
  Whole linked = 0;  // a bit for each corner whose way leads through a passage
  FOOTFALL_UNROLL
  for (int corner = 0; corner < 4; ++corner) {
    const Cells cell = corner_cell(corners, corner);
    const Route route = route_by(flows[corner], centre_of(ground, surface, cell) - point);
    const Mask counts = asked & sees(corners, corner) & (route.cost < kFar);
    const Real weight = keep(counts, corner_weight(corners, corner));
    sum.way = sum.way + route.way * weight;
    sum.cost = sum.cost + route.cost * weight;
    sum.terrain_speed =
        sum.terrain_speed + terrain_speed_at(ground, surface, guides, cell, counts) * weight;
    total = total + weight;
    linked = linked | keep(counts & route.takes_passage, 1 << corner);
  }
  // On a landing, that passage may be the next flight's, whose corner has yet to be rounded.
  for (Items items(ground, bin.barriers, bin.walls, linked != 0); items.next();) {
    const BarrierView barrier = barrier_of(ground, items, 0);
    const Line& edge = barrier.edge;
    const Mask is_in_front = items.lanes & barrier.is_passage &
                             (dot(point - edge.a, edge.b - edge.a) > 0.0F) &
                             (dot(point - edge.b, edge.a - edge.b) > 0.0F);
    if (!any(is_in_front)) continue;
    FOOTFALL_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const Vec node = centre_of(ground, surface, corner_cell(corners, corner));
      const Vec way = unit_or(route_by(flows[corner], node - point).way, {0.0F, 0.0F});
      sum.takes_passage = sum.takes_passage | (is_in_front & ((linked & (1 << corner)) != 0) &
                                               crosses(edge, node, node + way * (5 * ground.cell)));
    }
  }
  // NOLINTEND(modernize-avoid-c-arrays)
  const Mask is_found = total > 0.0F;
  total = select(is_found, total, 1.0F);
  return {sum.way, select(is_found, sum.cost / total, kFar),
          select(is_found, sum.terrain_speed / total, 1.0F), sum.takes_passage};
}

// The field is only as fine as its cells, and may lead a shoulder into a corner. The exact way
// round is the tangent to the circle that the body's centre must stay out of. It passes the wall on
// the side that `leaning` points to.
FOOTFALL_INLINE Vec glance_off(const NearestWall& wall, Real radius, Vec way, Vec leaning) {
  const Real sine = min(radius / max(radius + wall.gap, 1e-6F), kSharpestGlance);
  const Real cosine = sqrt(1.0F - sine * sine);
  const Vec left = left_of(wall.normal);
  return select(-dot(way, wall.normal) <= cosine, way,
                left * select(dot(leaning, left) < 0.0F, -sine, sine) - wall.normal * cosine);
}
