// What kLanes people in adjacent slots make of their neighbours. docs/model.md has the equations.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.
//
// A neighbour out of range adds exactly zero to each sum, and neighbours are met in slot order.
// So a person's result does not depend on who shares their vector.
//
// Everyone in sight adds to the density, which is cheap. That pass notes the third or so who are
// close or in the way, and only they need be taken in.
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

// Further off than any plan is wide, and yet its square is a number (m).
inline constexpr float kNowhere = 1e7F;

// Each lane may hold a different one.
struct Neighbour {
  Real offset_x, offset_y;
  Real squared_distance;  // kNowhere or more for one who is hidden or missing
  Real route_x, route_y;
  Real cost_to_go, goal, speed, radius, slip;
};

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

// A wall or a join, as each lane sees it.
struct Screen {
  Vec a, b;  // its ends, from the eye
};

FOOTFALL_LANES Screen screen_from(const Line& edge, Vec eye) {
  return {edge.a - eye, edge.b - eye};
}

// Only within sight, since whether a further wall is listed depends on the bin.
FOOTFALL_LANES Mask faces(const Steer& stage, const Screen& screen) {
  const Vec nearest = offset_from(Line{screen.a, screen.b}, {0.0F, 0.0F});
  return (screen.a.x * screen.b.y > screen.a.y * screen.b.x) &
         (dot(nearest, nearest) < squared(0.995F * stage.furthest_sight));
}

// Whether the screen lies between the eye and someone at that offset, given that it faces the eye.
FOOTFALL_LANES Mask covers(const Screen& screen, Vec offset) {
  const Vec along = screen.b - screen.a;
  const Mask is_behind = cross(along, offset) < cross(along, screen.a);
  if (kLanes == 1 && !any(is_behind)) return is_behind;
  return is_behind & (screen.a.x * offset.y >= screen.a.y * offset.x) &
         (offset.x * screen.b.y >= offset.y * screen.b.x);
}

// Body classes with the same exits share a queue, unless their routes to them are opposed. `alike`
// is the cosine between the routes.
FOOTFALL_LANES Mask has_same_goal(const Walkers& we, const Neighbour& other, Real alike) {
  return abs(we.goal - other.goal) < select(alike > -0.5F, 0.5F * kGoalStride, 0.5F);
}

// `range` is between reference bodies. Nobody sees themselves, as their distance is zero.
template <bool kMixed>
FOOTFALL_LANES Sighting sight(const Walkers& we, const Neighbour& other, Real range) {
  const Real squared_distance = other.squared_distance;
  const Real alike = we.route_x * other.route_x + we.route_y * other.route_y;
  const Mask same_goal = has_same_goal(we, other, alike);
  Real extra_size = we.extra_size + other.radius;
  if constexpr (kMixed) {
    // Within a queue only the one in front squeezes by; those behind keep their distance.
    const Mask leads = we.cost_to_go < other.cost_to_go;
    extra_size = extra_size - select(same_goal, keep(leads, we.slip), max(we.slip, other.slip));
  }
  const Mask seen =
      (squared_distance < squared(positive(range + extra_size))) & (squared_distance > 1e-12F);
  return {other.offset_x, other.offset_y, squared_distance, extra_size, alike, same_goal, seen};
}

// The parameters in the form that the inner loop needs.
struct Tuning {
  float per_sight;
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
  const Real distance = sqrt(sighting.squared_distance);
  const Real per_distance = keep(seen, 1.0F / distance);
  // The distance that two reference bodies would have with the same gap between them.
  const Real spacing = select(seen, distance - sighting.extra_size, kOutOfSight);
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

  if constexpr (kMixed) {
    const Real in_the_way = keep(!sighting.same_goal, min(1.0F - sighting.alike, 1.0F)) *
                            positive(ahead) * positive(kShuffleRange - spacing);
    sum.shuffle =
        sum.shuffle - in_the_way * (to_left + select(other.speed > 0.0F,
                                                     parameters.keep_right_offset, we.wall_side));
  }

  const Real along = sighting.offset_x * we.facing_x + sighting.offset_y * we.facing_y;
  Real lane_width = we.lane_width;
  if constexpr (kMixed) lane_width = select(sighting.same_goal, lane_width, parameters.lane_width);
  const Real lane = squared(positive(lane_width + sighting.extra_size));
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

// Whom `take_in` and the guard may heed, for a neighbour of the largest size. The widths are to
// either side.
struct Concern {
  Real squared_sight;
  Real squared_near;    // all round
  Real squared_lane;    // ahead of their heading
  Real sidestep_width;  // ahead of their route
};

// `near` is between reference bodies.
template <bool kMixed>
FOOTFALL_LANES Concern concern_of(const Steer& stage, const Walkers& we, Real near,
                                  Real sidestep_width) {
  const float largest = stage.furthest_sight - stage.sight;
  const Real lane = kMixed ? max(we.lane_width, stage.parameters.lane_width) : we.lane_width;
  return {squared(stage.furthest_sight), squared(min(near + largest, stage.furthest_sight)),
          squared(lane + largest + 1e-3F), sidestep_width + 1e-3F};
}

// 1 / sqrt(x) to 4 %, and right on average, by halving the exponent. It is a number even at zero.
FOOTFALL_LANES Real roughly_per_root(Real x) { return real_from(0x5F350000 - (bits_in(x) >> 1)); }

// Adds a neighbour to the density, and returns the lanes for whom they are of any further concern.
template <bool kMixed>
FOOTFALL_LANES Mask feel(const Walkers& we, const Concern& concern, float per_density_area,
                         const Neighbour& other, NeighbourSums& sum) {
  const Real squared_distance = other.squared_distance;
  const Mask is_another = squared_distance > 1e-12F;
  const Real ahead = other.offset_x * we.route_x + other.offset_y * we.route_y;
  const Real to_left = other.offset_y * we.route_x - other.offset_x * we.route_y;
  const Real nearness = positive(1.0F - squared_distance * per_density_area);
  const Real weight = keep(is_another, squared(nearness * other.radius));
  sum.density = sum.density + weight;
  sum.density_ahead = sum.density_ahead + weight * (ahead * roughly_per_root(squared_distance));
  sum.density_to_left = sum.density_to_left + weight * to_left;

  Mask may_dodge = (abs(to_left) < concern.sidestep_width) & (other.speed < we.speed);
  if constexpr (kMixed) {
    const Real alike = we.route_x * other.route_x + we.route_y * other.route_y;
    const Mask goes_elsewhere = !has_same_goal(we, other, alike);
    sum.oncoming = sum.oncoming + weight * keep(goes_elsewhere, positive(-alike));
    may_dodge = may_dodge | goes_elsewhere;
  }
  const Real along = other.offset_x * we.facing_x + other.offset_y * we.facing_y;
  const Mask is_in_lane =
      (along > 0.0F) & (squared_distance - along * along < concern.squared_lane);
  const Mask is_in_the_way = is_in_lane | (may_dodge & (ahead > 0.0F));
  return is_another &
         (squared_distance < select(is_in_the_way, concern.squared_sight, concern.squared_near));
}

// Afterwards, `neighbours` has at least those within `near`.
template <bool kMixed, typename Neighbours>
FOOTFALL_LANES NeighbourSums look_round(const Steer& stage, const Walkers& we, Real near,
                                        Neighbours& neighbours) {
  const Parameters& parameters = stage.parameters;
  const Real own_extra = 2.0F * (we.extra_size + kReferenceRadius);
  const Real sidestep_width = max(parameters.sidestep_width + own_extra, 0.1F);
  const Concern concern = concern_of<kMixed>(stage, we, near, sidestep_width);
  const float per_density_area = 1 / (parameters.density_radius * parameters.density_radius);
  NeighbourSums sum{};
  auto in_sight = neighbours.in_sight();
  while (in_sight.next()) {
    in_sight.note(feel<kMixed>(we, concern, per_density_area, in_sight.neighbour(stage, we), sum));
  }
  neighbours.keep_noted(in_sight);

  const Tuning tuning{1 / stage.sight, 1.0F / sidestep_width};
  for (auto cursor = neighbours.noted(); cursor.next();) {
    const Neighbour other = cursor.neighbour(stage, we);
    take_in<kMixed>(stage, tuning, we, other, sight<kMixed>(we, other, stage.sight), sum);
  }
  return sum;
}
