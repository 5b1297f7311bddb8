// What kLanes people in adjacent slots make of their neighbours. docs/model.md has the equations.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.
//
// A neighbour out of range adds exactly zero to each sum, and neighbours are met in slot order.
// So a person's result does not depend on who shares their vector.
//
// Templates take `kMixed = false` only where the people and all their neighbours have one goal and
// the people have no slip. That leaves out terms that are then zero, and changes no result.
//
// `Neighbours` is the back end's own list of them; kernels/README.md says what it offers.

struct Walkers {
  Real x, y;
  Real route_x, route_y;
  Real facing_x, facing_y;
  Real cost_to_go, goal, speed, slip;
  Real lane_width;  // towards those with the same goal
  Real in_file;     // 1 where the way is too narrow for two abreast
  Real wall_side;   // the bias by which they pass someone who stands: negative for left, m
  Real extra_size;  // the radius less two reference radii; adding a neighbour's radius completes it
};

// From a person to a neighbour.
struct Separation {
  Real x, y;
  Real squared, distance, per_distance;
};

FOOTFALL_LANES Separation separation_of(Real x, Real y) {
  const Real distance = sqrt(x * x + y * y);
  return {x, y, x * x + y * y, distance, 1.0F / distance};
}

// Each lane may hold a different one.
struct Neighbour {
  Separation offset;
  Real route_x, route_y;
  Real cost_to_go, goal, speed, radius, slip;
};

FOOTFALL_LANES Neighbour neighbour_in(const Steer& stage, int slot, Real from_x, Real from_y) {
  const Intents& intents = stage.intents;
  return {separation_of(stage.people.x[slot] - from_x, stage.people.y[slot] - from_y),
          intents.route_x[slot],
          intents.route_y[slot],
          intents.cost_to_go[slot],
          intents.goal[slot],
          intents.speed[slot],
          stage.people.radius[slot],
          intents.slip[slot]};
}

// A neighbour, as the person in the same lane sees them.
struct Sighting {
  Real offset_x, offset_y;
  Real squared_distance;
  Real extra_size;  // of the pair, over two reference bodies
  Real alike;       // the cosine between the two routes
  Mask same_goal;
  Mask seen;
};

inline constexpr float kOutOfSight = 100;

struct NeighbourSums {
  Real sidestep = 0.0F;
  Real shuffle = 0.0F;
  Real push_x = 0.0F, push_y = 0.0F;
  // The density kernel's weights: plain, and times how far ahead, to the left and oncoming each is.
  Real density = 0.0F;
  Real density_ahead = 0.0F;
  Real density_to_left = 0.0F;
  Real oncoming = 0.0F;
  Real headway = kOutOfSight;
  Real queue_headway = kOutOfSight;  // to those with the same goal or way only
  Real nearest = kOutOfSight;
  Real nearest_before = kOutOfSight;  // with the same goal and less far to go, on any side
};

// The spacing within which people edge round someone who crosses, opposes or stands (m).
inline constexpr float kShuffleRange = 1;
// Within this spacing, such a one blocks the way (m).
inline constexpr float kOpposedDistance = 0.6F;
// People with different goals queue together where the cosine between their routes is above this.
inline constexpr float kSameQueue = 0.7F;
// What having less far to go counts for, against being further along.
inline constexpr float kTieWeight = 0.1F;
// Closer than this, anyone with priority holds a person up, whichever side they are on (m).
inline constexpr float kHuddleDistance = 0.3F;

FOOTFALL_LANES Real positive(Real x) { return max(x, 0.0F); }
FOOTFALL_LANES Real squared(Real x) { return x * x; }

// A wall's ends, from each lane.
struct WallView {
  Real ax, ay, bx, by;
};

FOOTFALL_LANES WallView view_of(const Edge& wall, Real x, Real y) {
  return {wall.a.x - x, wall.a.y - y, wall.b.x - x, wall.b.y - y};
}

// A wall hides a neighbour when all three of the next tests hold.
FOOTFALL_LANES Mask is_behind(const Edge& wall, Real x, Real y) {
  const Vec2 along = wall.b - wall.a;
  return along.x * (y - wall.a.y) < along.y * (x - wall.a.x);
}

FOOTFALL_LANES Mask is_between_ends(const WallView& wall, Real offset_x, Real offset_y) {
  return (wall.ax * offset_y >= wall.ay * offset_x) & (offset_x * wall.by >= offset_y * wall.bx);
}

// Only within sight, since whether a further wall is listed depends on the other lanes.
FOOTFALL_LANES Mask faces(const Steer& stage, const WallView& wall) {
  const Real along_x = wall.bx - wall.ax;
  const Real along_y = wall.by - wall.ay;
  const Real part = min(positive(-(wall.ax * along_x + wall.ay * along_y) /
                                 max(along_x * along_x + along_y * along_y, 1e-12F)),
                        1.0F);
  const Real squared_distance =
      squared(wall.ax + part * along_x) + squared(wall.ay + part * along_y);
  return (wall.ax * wall.by > wall.ay * wall.bx) &
         (squared_distance < squared(0.995F * stage.furthest_sight));
}

// `range` is between reference bodies. Nobody sees themselves, as their distance is zero.
template <bool kMixed>
FOOTFALL_LANES Sighting sight(const Walkers& we, const Neighbour& other, Real range) {
  const Real squared_distance = other.offset.squared;
  // Body classes with the same exits share a queue, unless their routes to them are opposed.
  const Real alike = we.route_x * other.route_x + we.route_y * other.route_y;
  const Mask same_goal =
      abs(we.goal - other.goal) < select(alike > -0.5F, 0.5F * kGoalStride, 0.5F);
  Real extra_size = we.extra_size + other.radius;
  if constexpr (kMixed) {
    // Within a queue only the one in front squeezes by; those behind keep their distance.
    const Mask leads = we.cost_to_go < other.cost_to_go;
    extra_size = extra_size - select(same_goal, keep(leads, we.slip), max(we.slip, other.slip));
  }
  const Mask seen =
      (squared_distance < squared(positive(range + extra_size))) & (squared_distance > 1e-12F);
  return {other.offset.x, other.offset.y, squared_distance, extra_size, alike, same_goal, seen};
}

// The parameters in the form that the inner loop needs.
struct Tuning {
  float per_sight;
  float per_density_area;
  Real per_sidestep_width;
};

// How a person and a neighbour stand to each other.
struct Relation {
  Mask follows;   // the neighbour must give way
  Real oncoming;  // 1 for head-on, 0 for across or alike
  Real closing;   // the speed at which they would meet if both walked freely
};

// Whoever is further along the way that two people share has priority, so that two side by side
// never both give way. People who converge on one door from two sides are not in counterflow: the
// nearer goes first.
template <bool kMixed>
FOOTFALL_LANES Relation relate(const Walkers& we, const Neighbour& other,
                               const Sighting& sighting) {
  const Real along_own = sighting.offset_x * we.route_x + sighting.offset_y * we.route_y;
  const Real along_theirs = sighting.offset_x * other.route_x + sighting.offset_y * other.route_y;
  const Real nearer = we.cost_to_go - other.cost_to_go;
  const Real lead = along_own + along_theirs + kTieWeight * nearer;
  if constexpr (kMixed) {
    const Real alike = select(sighting.same_goal, 1.0F, sighting.alike);
    const Real further = along_own + keep(alike > 0.0F, along_theirs);
    return {select(sighting.same_goal, lead, further) < 0.0F, positive(-alike),
            positive(we.speed - other.speed * alike)};
  } else {
    return {lead < 0.0F, 0.0F, positive(we.speed - other.speed)};
  }
}

template <bool kMixed>
FOOTFALL_LANES void take_in(const Steer& stage, const Tuning& tuning, const Walkers& we,
                            const Neighbour& other, const Sighting& sighting, NeighbourSums& sum) {
  const Parameters& parameters = stage.parameters;
  const Mask seen = sighting.seen;
  const Relation relation = relate<kMixed>(we, other, sighting);
  const Real per_distance = keep(seen, other.offset.per_distance);
  // The distance that two reference bodies would have with the same gap between them.
  const Real spacing = select(seen, other.offset.distance - sighting.extra_size, kOutOfSight);
  const Real ahead =
      (sighting.offset_x * we.route_x + sighting.offset_y * we.route_y) * per_distance;
  const Real to_left = sighting.offset_y * we.route_x - sighting.offset_x * we.route_y;

  Real aside = to_left;
  if constexpr (kMixed) aside = aside + parameters.keep_right_offset * relation.oncoming;
  aside = aside * tuning.per_sidestep_width;
  const Real dodge = parameters.sidestep_strength * relation.closing *
                     (min(max(5.0F * aside, -1.0F), 1.0F) * positive(1.0F - abs(aside)));
  sum.sidestep = sum.sidestep - positive(ahead) * (1.0F - spacing * tuning.per_sight) * dodge;

  const Real push = positive(parameters.push_distance - spacing) *
                    (select(relation.follows, parameters.push_from_behind, 1.0F) * per_distance);
  sum.push_x = sum.push_x - push * sighting.offset_x;
  sum.push_y = sum.push_y - push * sighting.offset_y;

  const Real nearness = positive(1.0F - sighting.squared_distance * tuning.per_density_area);
  const Real weight = keep(seen, squared(nearness * other.radius));
  if constexpr (kMixed) {
    sum.oncoming = sum.oncoming + weight * relation.oncoming;
    const Real in_the_way = keep(!sighting.same_goal, min(1.0F - sighting.alike, 1.0F)) *
                            positive(ahead) * positive(kShuffleRange - spacing);
    sum.shuffle =
        sum.shuffle - in_the_way * (to_left + select(other.speed > 0.0F,
                                                     parameters.keep_right_offset, we.wall_side));
  }
  sum.density = sum.density + weight;
  sum.density_ahead = sum.density_ahead + weight * ahead;
  sum.density_to_left = sum.density_to_left + weight * to_left;

  const Real along = sighting.offset_x * we.facing_x + sighting.offset_y * we.facing_y;
  Real lane_width = we.lane_width;
  if constexpr (kMixed) lane_width = select(sighting.same_goal, lane_width, parameters.lane_width);
  const Real lane = squared(lane_width + sighting.extra_size);
  const Real in_lane = lane - (sighting.squared_distance - along * along);
  const Mask is_in_lane = seen & (along > 0.0F) & (in_lane > 1e-6F);
  const Real stretched = spacing * select(is_in_lane, lane / in_lane, kOutOfSight);
  // In single file nobody gains by walking staggered.
  const Real in_line = keep(is_in_lane, we.in_file) * (along - sighting.extra_size - stretched);
  const Real headway = select(relation.follows, kOutOfSight,
                              select(spacing < kHuddleDistance, spacing, stretched + in_line));
  sum.headway = min(sum.headway, headway);
  // People wait only for those with less far to go, so in any jam someone waits for nobody.
  Mask is_before = other.cost_to_go < we.cost_to_go;
  Real awaited = select(is_before, headway, kOutOfSight);
  if constexpr (kMixed) {
    is_before = is_before & sighting.same_goal;
    awaited = select(sighting.same_goal, awaited,
                     select(sighting.alike > kSameQueue, headway, kOutOfSight));
  }
  sum.queue_headway = min(sum.queue_headway, awaited);
  sum.nearest_before = min(sum.nearest_before, select(is_before, spacing, kOutOfSight));
  sum.nearest = min(sum.nearest, spacing);
}

template <bool kMixed, typename Neighbours>
FOOTFALL_LANES NeighbourSums look_round(const Steer& stage, const Walkers& we,
                                        const Neighbours& neighbours) {
  const Parameters& parameters = stage.parameters;
  const Real own_extra = 2.0F * (we.extra_size + kReferenceRadius);
  const Tuning tuning{1 / stage.sight, 1 / (parameters.density_radius * parameters.density_radius),
                      1.0F / max(parameters.sidestep_width + own_extra, 0.1F)};
  NeighbourSums sum{};
  for (auto cursor = neighbours.all(); cursor.next();) {
    const Neighbour other = cursor.neighbour(stage, we);
    Sighting sighting = sight<kMixed>(we, other, stage.sight);
    sighting.seen = neighbours.unless_screened(stage, we, cursor, sighting);
    take_in<kMixed>(stage, tuning, we, other, sighting, sum);
  }
  return sum;
}
