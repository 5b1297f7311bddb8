// The headway model, for kLanes people in adjacent slots. docs/model.md has the equations.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.
//
// A neighbour out of range adds exactly zero to each sum, and neighbours are met in slot order.
// So a person's result does not depend on who shares their vector.

// The slots, in three rows, that hold every neighbour.
struct Strips {
  int first[3];  // NOLINT(modernize-avoid-c-arrays)
  int end[3];    // NOLINT(modernize-avoid-c-arrays)
};

// At least every wall that may hide a neighbour, as indices of barriers.
struct Screens {
  const std::int32_t* first;
  const std::int32_t* end;
};

struct Walkers {
  Real x, y;
  Real route_x, route_y;
  Real facing_x, facing_y;
  Real cost_to_go, goal, speed, slip;
  Real extra_size;  // the radius less two reference radii; adding a neighbour's radius completes it
};

// One neighbour, seen from each lane.
struct Sighting {
  Real offset_x, offset_y;
  Real squared_distance;
  Real extra_size;  // of the pair, over two reference bodies
  Mask same_goal;
  Mask seen;
};

struct Impressions {
  Real sidestep;
  Real repulsion_x, repulsion_y;
  Real push_x, push_y;
  Real density;
  Real density_to_left;
  Real opposition;  // how squarely someone going another way stands in front
  Real headway;
  Real queue_headway;  // to those with the same goal only
  Real nearest;
};

inline constexpr float kOutOfSight = 100;
// Closer than this, anyone with priority holds a person up, whichever side they are on (m).
inline constexpr float kHuddleDistance = 0.3F;
// The guard stops an approach at this distance (m), and starts to brake this long before (s).
inline constexpr float kGuardDistance = 0.25F;
inline constexpr float kGuardTime = 0.2F;
// The paces below which a person counts as blocked: when facing someone who goes another way, and
// when they have nobody to wait for.
inline constexpr float kOpposedPace = 0.2F;
inline constexpr float kWedgedPace = 0.02F;

// 1 - exp(-x) for x >= 0: a short series for exp(x / 8), squared three times.
FOOTFALL_LANES Real saturate(Real x) {
  const Real part = min(x, 20.0F) * 0.125F;
  Real grown = 1.0F + part * (1.0F + part * (0.5F + part * 0.175F));
  grown = grown * grown;
  grown = grown * grown;
  return 1.0F - 1.0F / (grown * grown);
}

FOOTFALL_LANES Real positive(Real x) { return max(x, 0.0F); }
FOOTFALL_LANES Real squared(Real x) { return x * x; }

FOOTFALL_LANES Mask unless_screened(const Steer& stage, Screens screens, const Walkers& we,
                                    Vec2 other, const Sighting& sighting) {
  Mask seen = sighting.seen;
  for (const std::int32_t* screen = screens.first; screen != screens.end; ++screen) {
    const Edge& wall = stage.ground.barriers[*screen].edge;
    if (cross(wall.b - wall.a, other - wall.a) >= 0) continue;
    const Real ax = wall.a.x - we.x;
    const Real ay = wall.a.y - we.y;
    const Real bx = wall.b.x - we.x;
    const Real by = wall.b.y - we.y;
    const Mask behind = (ax * by > ay * bx) & (ax * sighting.offset_y >= ay * sighting.offset_x) &
                        (sighting.offset_x * by >= sighting.offset_y * bx);
    if (!any(behind & seen)) continue;
    // Rounding can make a distant wall in line with the pair seem to part them, and whether that
    // wall is listed depends on the other lanes.
    const Mask close = (min(we.x, other.x) <= max(wall.a.x, wall.b.x)) &
                       (max(we.x, other.x) >= min(wall.a.x, wall.b.x)) &
                       (min(we.y, other.y) <= max(wall.a.y, wall.b.y)) &
                       (max(we.y, other.y) >= min(wall.a.y, wall.b.y));
    seen = seen & !(behind & close);
  }
  return seen;
}

// `range` is between reference bodies. Nobody sees themselves, as their distance is zero.
FOOTFALL_LANES Sighting sight(const Steer& stage, const Walkers& we, int other, Real range) {
  const Real offset_x = stage.people.x[other] - we.x;
  const Real offset_y = stage.people.y[other] - we.y;
  const Real squared_distance = offset_x * offset_x + offset_y * offset_y;
  const Mask same_goal = we.goal == stage.intents.goal[other];
  const Real slip =
      select(same_goal, keep(we.cost_to_go < stage.intents.cost_to_go[other], we.slip),
             max(we.slip, stage.intents.slip[other]));
  const Real extra_size = we.extra_size + stage.people.radius[other] - slip;
  const Mask seen =
      (squared_distance < squared(positive(range + extra_size))) & (squared_distance > 1e-12F);
  return {offset_x, offset_y, squared_distance, extra_size, same_goal, seen};
}

// The parameters in the form that the inner loop needs.
struct Tuning {
  float per_sight;
  float per_repulsion_range;
  float per_density_area;
  Real per_sidestep_width;
};

FOOTFALL_LANES void take_in(const Steer& stage, const Tuning& tuning, const Walkers& we, int other,
                            const Sighting& sighting, Impressions& sum) {
  const Parameters& parameters = stage.parameters;
  const Intents& intents = stage.intents;
  const Mask seen = sighting.seen;
  const Real distance = sqrt(sighting.squared_distance);
  const Real per_distance = keep(seen, 1.0F / max(distance, 1e-6F));
  const Real normal_x = sighting.offset_x * per_distance;
  const Real normal_y = sighting.offset_y * per_distance;
  // The distance that two reference bodies would have with the same gap between them.
  const Real spacing = select(seen, distance - sighting.extra_size, kOutOfSight);
  const Real ahead = normal_x * we.route_x + normal_y * we.route_y;
  const Real their_x = intents.route_x[other];
  const Real their_y = intents.route_y[other];
  const Real alike = we.route_x * their_x + we.route_y * their_y;

  // Whoever has less far to go has priority. Between goals it is whoever is further along the way
  // they share, so that two people side by side never both give way.
  const Real further = ahead + keep(alike > 0.0F, normal_x * their_x + normal_y * their_y);
  const Mask follows =
      select(sighting.same_goal, we.cost_to_go - intents.cost_to_go[other], further) < 0.0F;

  // People who converge on one door from two sides are not in counterflow: they take turns.
  const Real facing_alike = select(sighting.same_goal, 1.0F, alike);
  const Real oncoming = positive(-facing_alike);
  const Real closing = positive(we.speed - intents.speed[other] * facing_alike);
  const Real to_left = sighting.offset_y * we.route_x - sighting.offset_x * we.route_y;
  const Real aside =
      (to_left + parameters.keep_right_offset * oncoming) * tuning.per_sidestep_width;
  const Real dodge = min(max(5.0F * aside, -1.0F), 1.0F) * positive(1.0F - abs(aside));
  sum.sidestep = sum.sidestep - positive(ahead) * (1.0F - spacing * tuning.per_sight) *
                                    (parameters.sidestep_strength * closing * dodge +
                                     parameters.keep_right_strength * oncoming);

  const Real repulsion = squared(positive(1.0F - spacing * tuning.per_repulsion_range)) *
                         select(follows, parameters.repulsion_from_behind, 1.0F);
  sum.repulsion_x = sum.repulsion_x - repulsion * normal_x;
  sum.repulsion_y = sum.repulsion_y - repulsion * normal_y;

  const Real overlap = positive(parameters.push_distance - spacing);
  const Real push = overlap * select(follows, parameters.push_from_behind, 1.0F);
  sum.push_x = sum.push_x - push * normal_x;
  sum.push_y = sum.push_y - push * normal_y;

  const Real weight =
      keep(seen, squared(positive(1.0F - sighting.squared_distance * tuning.per_density_area) *
                         stage.people.radius[other]));
  sum.density = sum.density + weight * (1.0F + parameters.density_ahead_weight * ahead);
  sum.density_to_left = sum.density_to_left + weight * to_left;

  const Real along = sighting.offset_x * we.facing_x + sighting.offset_y * we.facing_y;
  const Real lane = squared(parameters.lane_width + sighting.extra_size);
  const Real in_lane = lane - (sighting.squared_distance - along * along);
  const Real straight_on = select(seen & (along > 0.0F) & (in_lane > 0.0F),
                                  spacing * lane / max(in_lane, 1e-6F), kOutOfSight);
  const Real headway =
      select(follows, kOutOfSight, select(spacing < kHuddleDistance, spacing, straight_on));
  sum.headway = min(sum.headway, headway);
  sum.queue_headway = min(sum.queue_headway, select(sighting.same_goal, headway, kOutOfSight));

  sum.nearest = min(sum.nearest, spacing);
  const Mask opposes = (!sighting.same_goal) & (alike < 0.5F) &
                       (distance - we.extra_size < stage.people.radius[other] + 0.6F);
  sum.opposition = max(sum.opposition, keep(opposes, ahead));
}

FOOTFALL_LANES Impressions look_round(const Steer& stage, const Walkers& we, const Strips& strips,
                                      Screens screens) {
  const Parameters& parameters = stage.parameters;
  const Real own_extra = 2.0F * (we.extra_size + kReferenceRadius);
  const Tuning tuning{1 / stage.sight, 1 / parameters.repulsion_range,
                      1 / (parameters.density_radius * parameters.density_radius),
                      1.0F / max(parameters.sidestep_width + own_extra, 0.1F)};
  Impressions sum{0.0F, 0.0F, 0.0F,        0.0F,        0.0F,       0.0F,
                  0.0F, 0.0F, kOutOfSight, kOutOfSight, kOutOfSight};
  FOOTFALL_UNROLL_ON_DEVICE
  for (int row = 0; row < 3; ++row) {
    for (int other = strips.first[row]; other < strips.end[row]; ++other) {
      Sighting sighting = sight(stage, we, other, stage.sight);
      if (!any(sighting.seen)) continue;
      sighting.seen = unless_screened(stage, screens, we,
                                      {stage.people.x[other], stage.people.y[other]}, sighting);
      take_in(stage, tuning, we, other, sighting, sum);
    }
  }
  return sum;
}

FOOTFALL_LANES Real walking_speed(const Steer& stage, const Walkers& we, const Impressions& sum) {
  const Parameters& parameters = stage.parameters;
  // The headway opens up towards the edge of sight, so that speed does not jump there.
  const Real headway = sum.headway + 13.0F * squared(positive(sum.headway - stage.sight + 0.25F));
  const Real by_headway = (headway - parameters.standstill_distance) / parameters.time_gap;
  const float kernel_area = parameters.density_radius * parameters.density_radius *
                            (kReferenceRadius * kReferenceRadius * kPi / 3);
  const Real spare_room = kernel_area / max(sum.density, 1e-6F) - 1 / parameters.jam_density;
  const Real by_density =
      we.speed * saturate(parameters.density_sensitivity * positive(spare_room));
  // Creeping keeps a jam alive. Those with someone to wait for do not, or a queue would pack solid.
  const Real creep =
      min(parameters.creep_speed,
          positive(sum.queue_headway - parameters.queue_distance) / parameters.time_gap);
  return min(we.speed, max(creep, min(by_headway, by_density)));
}

// The share of a velocity that can be walked without running into anyone.
FOOTFALL_LANES Real guard(const Steer& stage, const Walkers& we, const Strips& strips,
                          Screens screens, Real velocity_x, Real velocity_y, Real nearest) {
  const float horizon = max(kGuardTime, 2 * stage.dt);
  const Real speed = sqrt(velocity_x * velocity_x + velocity_y * velocity_y);
  const Real range = min(kGuardDistance + horizon * speed, stage.sight);
  const Mask at_risk = nearest < range;
  Real share = 1.0F;
  if (!any(at_risk)) return share;
  FOOTFALL_UNROLL_ON_DEVICE
  for (int row = 0; row < 3; ++row) {
    for (int other = strips.first[row]; other < strips.end[row]; ++other) {
      Sighting sighting = sight(stage, we, other, range);
      const Real approach = velocity_x * sighting.offset_x + velocity_y * sighting.offset_y;
      sighting.seen = sighting.seen & at_risk & (approach > 0.0F);
      if (!any(sighting.seen)) continue;
      const Mask seen = unless_screened(stage, screens, we,
                                        {stage.people.x[other], stage.people.y[other]}, sighting);
      const Real distance = sqrt(sighting.squared_distance);
      const Real room = positive(distance - sighting.extra_size - kGuardDistance);
      share = min(share, select(seen, room * distance / max(horizon * approach, 1e-9F), 1.0F));
    }
  }
  return share;
}

// Rounds to about a millionth. A heading would otherwise decay into slow denormal numbers.
FOOTFALL_LANES Real settle(Real x) { return (x + 8.0F) - 8.0F; }

// For the `count` people from slot `first` on, all in one row.
FOOTFALL_LANES void steer(const Steer& stage, int first, int count, const Strips& strips,
                          Screens screens) {
  const Parameters& parameters = stage.parameters;
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  Real heading_x = load(people.heading_x + first, count);
  Real heading_y = load(people.heading_y + first, count);
  Real per_heading = 1.0F / max(sqrt(heading_x * heading_x + heading_y * heading_y), 1e-4F);
  const Walkers we{load(people.x + first, count),
                   load(people.y + first, count),
                   load(intents.route_x + first, count),
                   load(intents.route_y + first, count),
                   heading_x * per_heading,
                   heading_y * per_heading,
                   load(intents.cost_to_go + first, count),
                   load(intents.goal + first, count),
                   load(intents.speed + first, count),
                   load(intents.slip + first, count),
                   load(people.radius + first, count) - 2 * kReferenceRadius};
  const Impressions sum = look_round(stage, we, strips, screens);

  // The centre of the crowd round a person, damped where there is hardly any.
  const Real crowd_to_left =
      sum.density_to_left / (sum.density + kReferenceRadius * kReferenceRadius);
  const Real leftward =
      sum.sidestep - parameters.spreading * crowd_to_left + load(intents.veer + first, count);
  const Real wish_x =
      we.route_x - leftward * we.route_y + parameters.repulsion_strength * sum.repulsion_x;
  const Real wish_y =
      we.route_y + leftward * we.route_x + parameters.repulsion_strength * sum.repulsion_y;
  const Real per_wish = 1.0F / max(sqrt(wish_x * wish_x + wish_y * wish_y), 1.0F);
  const Real turn = keep(we.speed > 0.0F, saturate(stage.dt / parameters.turning_time));
  heading_x = settle(heading_x + turn * (wish_x * per_wish - heading_x));
  heading_y = settle(heading_y + turn * (wish_y * per_wish - heading_y));
  per_heading = 1.0F / max(sqrt(heading_x * heading_x + heading_y * heading_y), 1e-4F);

  const Real stride = walking_speed(stage, we, sum) * per_heading;
  Real velocity_x = stride * heading_x + parameters.push_rate * sum.push_x;
  Real velocity_y = stride * heading_y + parameters.push_rate * sum.push_y;
  const Real top_speed = max(we.speed, kFastestPush);
  const Real brake =
      top_speed / max(sqrt(velocity_x * velocity_x + velocity_y * velocity_y), top_speed);
  velocity_x = velocity_x * brake;
  velocity_y = velocity_y * brake;

  // The nearest wall comes before the guard, which must judge the step that will be taken.
  const Real wall_x = load(intents.wall_x + first, count);
  const Real wall_y = load(intents.wall_y + first, count);
  const Real excess = positive(-(velocity_x * wall_x + velocity_y * wall_y) -
                               positive(load(intents.wall_gap + first, count)) / stage.dt);
  velocity_x = velocity_x + excess * wall_x;
  velocity_y = velocity_y + excess * wall_y;
  const Real share = guard(stage, we, strips, screens, velocity_x, velocity_y, sum.nearest);

  const Real stalled_pace =
      select(sum.opposition > 0.3F, kOpposedPace,
             keep(sum.queue_headway > parameters.queue_distance + 0.1F, kWedgedPace));
  const Mask blocked = load(people.pace + first, count) < stalled_pace;
  const Real stall = load(people.stall + first, count) + select(blocked, stage.dt, -stage.dt);
  store(people.stall + first, count, min(positive(stall), parameters.patience + 1.5F * kSlipTime));
  store(people.heading_x + first, count, heading_x);
  store(people.heading_y + first, count, heading_y);
  store(intents.velocity_x + first, count, velocity_x * share);
  store(intents.velocity_y + first, count, velocity_y * share);
}
