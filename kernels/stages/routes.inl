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

// A NodeReading for each lane.
struct NodeReadings {
  Lanes<float> cost{};
  Lanes<std::int32_t> way{};
  Lanes<float> terrain_speed{};

  FOOTFALL_INLINE void put(int lane, const NodeReading& reading) {
    cost[lane] = reading.cost;
    way[lane] = reading.way;
    terrain_speed[lane] = reading.terrain_speed;
  }

  [[nodiscard]] FOOTFALL_INLINE Route route(Vec to_node) const {
    const Whole halves = load(way);
    const Vec stored{to_real((halves << 16) >> 16), to_real(halves >> 16)};
    const Mask aims = abs(stored.x) + abs(stored.y) < 0.5F * kFlowUnit;
    Vec onwards = stored * (1 / kFlowUnit);
    if (any(aims & (load(terrain_speed) > 0.0F))) {
      onwards = select(aims, unit_or(to_node + stored * (1 / kAimUnit), {0.0F, 0.0F}), onwards);
    }
    return {onwards, load(cost) + dot(to_node, onwards), load(terrain_speed),
            static_cast<Mask>((!aims) & (dot(stored, stored) < kLinkUnit * kFlowUnit))};
  }
};

FOOTFALL_INLINE Route route_from_node(const Ground& ground, const Surface& surface,
                                      const Lanes<Guide>& guides, Cells cell, Vec point,
                                      Mask asked) {
  const auto squares = spill(square_of(surface, cell));
  const auto nodes = spill(index_in_tile(cell));
  NodeReadings readings;
  for (const int lane : EachLane(asked)) {
    const FieldTile tile(ground, guides[lane], ground.tile_at[squares[lane]]);
    readings.put(lane, tile.read(ground, nodes[lane]));
  }
  return readings.route(centre_of(ground, surface, cell) - point);
}

// Near a wall or an exit the field turns sharply, and the nearest node may lie beyond the wall.
FOOTFALL_INLINE Route route_between_nodes(const Ground& ground, const Surface& surface,
                                          const Bins& bin, const Lanes<Guide>& guides,
                                          const Corners& corners, Vec point, Mask asked) {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
  NodeReadings readings[4];
  const Whole square = square_of(surface, corners.first);
  const Mask is_in_one_tile = square == square_of(surface, corner_cell(corners, 3));
  const auto squares = spill(square);
  const auto nodes = spill(index_in_tile(corners.first));
  for (const int lane : EachLane(asked & is_in_one_tile)) {
    const FieldTile tile(ground, guides[lane], ground.tile_at[squares[lane]]);
    FOOTFALL_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int node = nodes[lane] + (corner & 1) + (corner >> 1) * kTileSide;
      readings[corner].put(lane, tile.read(ground, node));
    }
  }
  for (const int lane : EachLane(asked & !is_in_one_tile)) {
    const Cell first{lane_of(corners.first.x, lane), lane_of(corners.first.y, lane)};
    for (int corner = 0; corner < 4; ++corner) {
      const Cell cell{first.x + (corner & 1), first.y + (corner >> 1)};
      const FieldTile tile(ground, guides[lane], tile_of(ground, surface, cell));
      readings[corner].put(lane, tile.read(ground, index_in_tile(cell)));
    }
  }

  Route sum{{0.0F, 0.0F}, 0.0F, 0.0F};
  Real total = 0.0F;
  Whole linked = 0;  // a bit for each corner whose way leads through a passage
  FOOTFALL_UNROLL
  for (int corner = 0; corner < 4; ++corner) {
    const Route route =
        readings[corner].route(centre_of(ground, surface, corner_cell(corners, corner)) - point);
    const Mask counts = asked & sees(corners, corner) & (route.cost < kFar);
    const Real weight = keep(counts, corner_weight(corners, corner));
    sum.way = sum.way + route.way * weight;
    sum.cost = sum.cost + route.cost * weight;
    sum.terrain_speed = sum.terrain_speed + route.terrain_speed * weight;
    total = total + weight;
    linked = linked | keep(counts & route.takes_passage, 1 << corner);
  }
  // On a landing, that passage may be the next flight's, whose corner has yet to be rounded.
  for (Items items(ground, bin.barriers, bin.screens, linked != 0); items.next();) {
    const BarrierView barrier = barrier_at(ground, items.item, 0);
    const Line& edge = barrier.edge;
    const Mask is_in_front = items.lanes & barrier.is_passage &
                             (dot(point - edge.a, edge.b - edge.a) > 0.0F) &
                             (dot(point - edge.b, edge.a - edge.b) > 0.0F);
    for (int corner = 0; any(is_in_front) && corner < 4; ++corner) {
      const Vec node = centre_of(ground, surface, corner_cell(corners, corner));
      const Vec way = unit_or(readings[corner].route(node - point).way, {0.0F, 0.0F});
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
