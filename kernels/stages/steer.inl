// The headway model: a direction from the route and the neighbours, a speed from the room ahead.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.

#include "kernels/stages/neighbours.inl"
// Needs the above.
#include "kernels/stages/speed.inl"

// The gap to a wall below which a sidestep towards it fades (m).
inline constexpr float kDodgingRoom = 0.2F;
inline constexpr float kWayByWall = 0.35F;  // m
// The guard stops an approach at this distance (m), and starts to brake this long before (s).
inline constexpr float kGuardDistance = 0.25F;
inline constexpr float kGuardTime = 0.2F;
inline constexpr float kGuardShare = kGuardDistance / (2 * kReferenceRadius);
inline constexpr float kSmallBodyMargin = 0.05F;
// Edging towards someone fades over this much before the guard's distance (m).
inline constexpr float kEdgingRoom = 0.1F;
// The paces below which a person counts as blocked: when facing someone who goes another way, and
// when they have nobody to wait for.
inline constexpr float kOpposedPace = 0.2F;
inline constexpr float kWedgedPace = 0.02F;
// A step aside that brings the pace up to this has worked.
inline constexpr float kFreedPace = 0.025F;
inline constexpr float kResistedPush = 0.1F;  // m/s
inline constexpr float kSqueezingTries = 0.25F;
// Two people cannot get past each other in a narrower way than this (m).
inline constexpr float kPassingWidth = 0.75F;

FOOTFALL_LANES float guard_horizon(const Steer& stage) { return max(kGuardTime, 2 * stage.dt); }

FOOTFALL_LANES Real guard_range(const Steer& stage, Real speed) {
  return min(kGuardDistance + kSmallBodyMargin + guard_horizon(stage) * speed, stage.sight);
}

// Within this spacing a neighbour may matter on any side: to a push, to the guard, or on a stair
// as someone to wait for.
FOOTFALL_LANES Real near_range(const Steer& stage, Real speed, Real agility) {
  const Parameters& parameters = stage.parameters;
  const float awaited =
      parameters.queue_distance + max(parameters.creep_speed * parameters.time_gap, 0.1F);
  return max(max(guard_range(stage, max(speed, kFastestPush)), parameters.push_distance),
             keep(agility < 1.0F, awaited / (kBesideInQueue * agility))) +
         1e-3F;
}

// Between centres: nobody further off matters. Those who stand feel only a push.
FOOTFALL_LANES Real furthest_concern(const Steer& stage, Batch we) {
  const Intents& intents = stage.intents;
  const Vec route = we.read(intents.route_x, intents.route_y);
  const Mask stands = we.read(intents.speed) + abs(route.x) + abs(route.y) == 0.0F;
  const Real near = near_range(stage, 0.0F, 1.0F) + (stage.furthest_sight - stage.sight);
  return select(stands, min(near, stage.furthest_sight), stage.furthest_sight);
}

// The share of a velocity that can be walked without running into anyone.
template <bool kMixed, typename Neighbours>
FOOTFALL_LANES Real guard(const Steer& stage, const Walkers& we, const Neighbours& neighbours,
                          Real velocity_x, Real velocity_y, Real nearest) {
  const float horizon = guard_horizon(stage);
  const Real speed = sqrt(velocity_x * velocity_x + velocity_y * velocity_y);
  const Real range = guard_range(stage, speed);
  const Mask at_risk = nearest < range;
  Real share = 1.0F;
  if (!any(at_risk)) return share;
  for (auto other = neighbours.within(stage, range, at_risk); other.next();) {
    const Sighting sighting = sight<kMixed>(we, other.neighbour(stage, we), range);
    const Real approach = velocity_x * sighting.offset_x + velocity_y * sighting.offset_y;
    const Mask seen = sighting.seen & at_risk & (approach > 0.0F);
    if (kLanes == 1 && !any(seen)) continue;
    const Real distance = sqrt(sighting.squared_distance);
    // Small bodies keep the same share of their size as reference ones.
    const Real extra = max(sighting.extra_size, kGuardShare * sighting.extra_size);
    const Real room = positive(distance - extra - kGuardDistance);
    share = min(share, select(seen, room * distance / max(horizon * approach, 1e-9F), 1.0F));
  }
  return share;
}

// Among those `asked`: who has someone close in front that is standing or going another way. The
// true sizes count, so that this stays so while they squeeze past.
template <typename Neighbours>
FOOTFALL_LANES Mask is_opposed(const Steer& stage, const Walkers& we, const Neighbours& neighbours,
                               Mask asked) {
  Real opposed = 0.0F;
  if (!any(asked)) return asked;
  for (auto other = neighbours.within(stage, kOpposedDistance, asked); other.next();) {
    const Sighting sighting = sight<false>(we, other.neighbour(stage, we), kOpposedDistance);
    const Mask seen = sighting.seen & asked & !sighting.same_goal;
    if (kLanes == 1 && !any(seen)) continue;
    const Real ahead = sighting.offset_x * we.route_x + sighting.offset_y * we.route_y;
    opposed =
        select(seen & (sighting.alike < 0.5F) & (ahead > 0.3F * sqrt(sighting.squared_distance)),
               1.0F, opposed);
  }
  return opposed > 0.0F;
}

// Of NeighbourSums::density, below which someone turns at once.
inline constexpr float kAloneDensity = kReferenceRadius * kReferenceRadius / 6;

// See deadlock.hpp. People put up with much more from those who go another way, unless there is no
// room to pass them. On a stair, only those can block someone who `is_held` by a flight ahead.
template <bool kMixed, typename Neighbours>
FOOTFALL_LANES void update_stall(const Steer& stage, int first, int count, const Walkers& we,
                                 const Neighbours& neighbours, const NeighbourSums& sum, Real pace,
                                 Real room, Mask is_held, Mask by_wall, Mask is_tight) {
  const Real remedy = to_real(load_whole(stage.people.remedy + first, count));
  const Real time = load(stage.people.stall_time + first, count);
  const Mask steps_aside = remedy == static_cast<float>(kSteppingAside);
  const float limit = 2 * stage.parameters.patience;
  const float clear = stage.parameters.queue_distance + 0.1F;
  const Mask unhindered = sum.queue_headway > clear;
  const Mask waits_for_nobody = (awaited_headway(sum, room) > clear) & !(is_held & (room < 1.0F));
  // The lattice has led them into a notch. Someone alone faces along their last route, so for them
  // a lesser turn at every step shows it, as between a jamb and the wall beside it.
  const Real sharp_turn = select(sum.density < kAloneDensity, 0.5F, -0.3F);
  const Mask turns_back =
      by_wall & (we.facing_x * we.route_x + we.facing_y * we.route_y < sharp_turn);
  Real rate = select(waits_for_nobody,
                     select(turns_back, 3.0F, select(pace < kWedgedPace, 1.0F, -1.0F)), -1.0F);
  Real duration = select(by_wall, kStepAsideTime, kSqueezeTime);
  Real left = positive(time - stage.dt);
  // Whoever could step aside need not squeeze.
  left = keep(!(steps_aside & (left <= kSqueezeTime) & (pace > kFreedPace)), left);
  if constexpr (kMixed) {
    const Mask opposed = is_opposed(stage, we, neighbours, pace < kOpposedPace);
    // Beside a wall the route may swing to and fro, and swaying with it looks like a little pace.
    const Mask is_wedged = pace < select(by_wall, kStoppedPace, kWedgedPace);
    const Real in_the_open = select(is_wedged, select(unhindered, 0.4F, 0.1F), -1.0F);
    rate = select(opposed, select(is_tight, 1.0F, in_the_open), rate);
    duration = select(opposed & is_tight, kSqueezeTime, duration);
    if (any(opposed & by_wall)) {
      // Stepping aside never gets them past someone who is wedged there, so some tries are
      // squeezes.
      const Real lot = scatter(truncated(100.0F * load(stage.people.distance + first, count)));
      duration = select(opposed & (lot < kSqueezingTries), kSqueezeTime, duration);
    }
    left = select(opposed & is_tight & !steps_aside, time, left);
  }
  const Real blocked_for = keep(we.speed > 0.0F, positive(time + rate * stage.dt));
  const Mask has_remedy = remedy > 0.0F;
  left = select(has_remedy, left, keep(blocked_for > limit, duration));
  store_whole(
      stage.people.remedy + first, count,
      select(left > kSqueezeTime, Whole(int{kSteppingAside}), keep(left > 0.0F, int{kSqueezing})));
  store(stage.people.stall_time + first, count,
        select((!has_remedy) & (left == 0.0F), blocked_for, left));
}

// Nobody edges into someone who presses on their side. Two abreast who each tried to keep right
// through the other would be stopped by the guard, though both could walk straight on.
FOOTFALL_LANES Real shuffle_of(const Walkers& we, const NeighbourSums& sum) {
  const Real shuffle = limited(sum.shuffle, 1);
  const Mask is_resisted = shuffle * (we.route_x * sum.push_y - we.route_y * sum.push_x) < 0.0F;
  return select(is_resisted, shuffle * ramp((sum.nearest - kGuardDistance) * (1 / kEdgingRoom)),
                shuffle);
}

// Rounds to about a millionth. A heading would otherwise decay into slow denormal numbers.
FOOTFALL_LANES Real settle(Real x) { return (x + 8.0F) - 8.0F; }

// For the `count` people from slot `first` on.
template <bool kMixed, typename Neighbours>
FOOTFALL_LANES void steer(const Steer& stage, int first, int count, Neighbours& neighbours) {
  const Parameters& parameters = stage.parameters;
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  Real heading_x = load(people.heading_x + first, count);
  Real heading_y = load(people.heading_y + first, count);
  Real per_heading = 1.0F / max(sqrt(heading_x * heading_x + heading_y * heading_y), 1e-4F);
  const Enclosure enclosure = load_enclosure(intents.enclosure + first, count);
  const Real agility = load(intents.agility + first, count);
  // Those who press on into an opening walk staggered.
  const Real narrowness = keep(agility <= 1.0F, narrowness_of(enclosure));
  const Real pace = load(people.pace + first, count);
  const Real wall_x = load(intents.wall_x + first, count);
  const Real wall_y = load(intents.wall_y + first, count);
  const Real wall_gap = load(intents.wall_gap + first, count);
  const Real route_x = load(intents.route_x + first, count);
  const Real route_y = load(intents.route_y + first, count);
  // There is no way through between a wall and someone who stands by it.
  const Real wall_side = (route_y * wall_x - route_x * wall_y) * positive(kWayByWall - wall_gap);
  const Walkers we{load(people.x + first, count),
                   load(people.y + first, count),
                   route_x,
                   route_y,
                   heading_x * per_heading,
                   heading_y * per_heading,
                   load(intents.cost_to_go + first, count),
                   load(intents.goal + first, count),
                   load(intents.speed + first, count),
                   load(intents.slip + first, count),
                   lane_width_of(parameters, pace, narrowness),
                   narrowness,
                   wall_side,
                   load(people.radius + first, count) - 2 * kReferenceRadius};
  const NeighbourSums sum =
      look_round<kMixed>(stage, we, near_range(stage, we.speed, agility), neighbours);
  const Real per_openness =
      1.0F / max(1.0F - parameters.wall_crowding * enclosure.behind_walls, kLeastOpenness);
  const Densities crowding = densities_of(parameters, sum, per_openness);

  // The centre of the crowd round a person, damped where there is hardly any. Walls count as crowd,
  // or people would gather along them.
  const Real crowd_to_left =
      (sum.density_to_left + sum.density * per_openness * enclosure.to_left) /
      (sum.density + kReferenceRadius * kReferenceRadius);
  Real leftward = sum.sidestep - parameters.spreading * crowd_to_left;
  leftward = limited(leftward, parameters.sidestep_limit) *
             select(sum.oncoming > 0.0F, 1.0F, 1.0F - narrowness);
  // Nobody dodges into a wall, least of all a door's jamb.
  const Mask towards_wall = leftward * (we.route_x * wall_y - we.route_y * wall_x) < 0.0F;
  leftward =
      select(towards_wall, leftward * min(positive(wall_gap) * (1 / kDodgingRoom), 1.0F), leftward);
  const Real wish_x = we.route_x - leftward * we.route_y;
  const Real wish_y = we.route_y + leftward * we.route_x;
  const Real per_wish = 1.0F / max(sqrt(wish_x * wish_x + wish_y * wish_y), 1.0F);
  // Smoothing calms the give and take between neighbours, but would make someone alone overshoot
  // each corner.
  const Real solitude =
      keep(wall_gap < kNoWall, 1.0F - sum.density * (3 / (kReferenceRadius * kReferenceRadius)));
  const Real turn =
      keep(we.speed > 0.0F, max(saturate(stage.dt / parameters.turning_time), solitude));
  heading_x = settle(heading_x + turn * (wish_x * per_wish - heading_x));
  heading_y = settle(heading_y + turn * (wish_y * per_wish - heading_y));
  per_heading = 1.0F / max(sqrt(heading_x * heading_x + heading_y * heading_y), 1e-4F);

  const Real speed = walking_speed(stage, we, sum, crowding, agility, pace);
  const Real stride = per_heading * speed;
  const Real shuffle =
      parameters.shuffle_speed * min(we.speed * (1 / kOrdinarySpeed), 1.0F) * shuffle_of(we, sum);
  Real velocity_x = stride * heading_x - shuffle * we.route_y + parameters.push_rate * sum.push_x;
  Real velocity_y = stride * heading_y + shuffle * we.route_x + parameters.push_rate * sum.push_y;
  // Within one stream slight pressure makes nobody step back, or a packed crowd would drift.
  const Real backwards = -(velocity_x * we.route_x + velocity_y * we.route_y);
  const Mask is_one_stream = !(abs(sum.shuffle) + sum.oncoming > 0.0F);
  const Real resisted = keep(is_one_stream, min(positive(backwards), kResistedPush));
  velocity_x = velocity_x + resisted * we.route_x;
  velocity_y = velocity_y + resisted * we.route_y;
  const Real top_speed = max(we.speed, kFastestPush);
  const Real brake =
      top_speed / max(sqrt(velocity_x * velocity_x + velocity_y * velocity_y), top_speed);
  velocity_x = velocity_x * brake;
  velocity_y = velocity_y * brake;

  // The nearest wall comes before the guard, which must judge the step that will be taken.
  const Real excess =
      positive(-(velocity_x * wall_x + velocity_y * wall_y) - positive(wall_gap) / stage.dt);
  velocity_x = velocity_x + excess * wall_x;
  velocity_y = velocity_y + excess * wall_y;
  const Real share = guard<kMixed>(stage, we, neighbours, velocity_x, velocity_y, sum.nearest);

  const Mask is_tight =
      enclosure.way_width < kPassingWidth + 4.0F * (we.extra_size + kReferenceRadius);
  const Mask is_held = load(intents.speed_limit + first, count) < kFar;
  update_stall<kMixed>(stage, first, count, we, neighbours, sum, pace, min(agility, 1.0F), is_held,
                       wall_gap < kNoWall, is_tight);
  store(people.heading_x + first, count, heading_x);
  store(people.heading_y + first, count, heading_y);
  store(intents.velocity_x + first, count, velocity_x * share);
  store(intents.velocity_y + first, count, velocity_y * share);
}
