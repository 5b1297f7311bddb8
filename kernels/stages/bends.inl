// Every shortest way grazes the inside of a bend, where a crowd would then jam. So in a crowd
// people keep the distance that they have from the inner wall, and go round in lanes.
// Included once for each lane type; see kernels/README.md.

// From the corner's walls.
FOOTFALL_INLINE Real lane_at(const BendView& bend, Vec from_corner) {
  const Vec one = bend.one_wall;
  const Vec other = bend.other_wall;
  const Real along_one = dot(from_corner, one);
  const Real along_other = dot(from_corner, other);
  return select(max(along_one, along_other) <= 0.0F, length(from_corner),
                abs(cross(from_corner, select(along_one > along_other, one, other))));
}

// The way, turned onto the tangent of their lane round a corner that it makes for.
FOOTFALL_INLINE Vec keep_lane(const Ground& ground, const Bins& bin, Vec point, Real radius,
                              Real pace, const Route& route, Vec heading, Mask asked) {
  const Vec way = route.way;
  const Real crowding = min((kLanePace - pace) * (1 / (kLanePace - kFullLanePace)), 1.0F);
  Vec widest = way;
  for (Items items(ground, bin.bends, bin.barriers, asked); items.next();) {
    const BendView bend = bend_of(ground, items);
    const Vec to_corner = bend.corner - point;
    const Real distance = length(to_corner);
    const Mask makes_for_it = items.lanes & (dot(to_corner, way) > 0.0F) &
                              (distance <= min(reach_of_bend(bend.room), route.cost));
    if (!any(makes_for_it)) continue;
    const Real clearance = cross(to_corner, way);
    const Mask is_aimed_at = abs(clearance) < 2.0F * radius + 0.1F * distance;
    const Real by_walls = cross(bend.inside - heading * 0.5F, to_corner);
    // 1 where they pass to the left of it.
    const Real side =
        select(select(is_aimed_at, by_walls + 2.0F * clearance, clearance) > 0.0F, 1.0F, -1.0F);
    const Real lane = min(lane_at(bend, point - bend.corner), bend.room - radius);
    const Real sine = min((radius + crowding * (lane - radius)) / distance, 1.0F);
    const Vec tangent =
        (to_corner * sqrt(1.0F - sine * sine) + left_of(to_corner) * (side * sine)) *
        (1.0F / distance);
    // Further round, their way no longer leads to the corner, and their heading keeps them in lane.
    const Mask turns = makes_for_it & (is_aimed_at | (dot(heading, tangent - way) > 0.0F));
    widest =
        select(turns & (side * cross(way, tangent) > 0.0F) & (dot(tangent, way) < dot(widest, way)),
               tangent, widest);
  }
  return widest;
}
