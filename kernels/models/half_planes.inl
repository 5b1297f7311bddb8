// Incremental linear programming over velocities, within a disc round zero; a program to each lane.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.

// A HalfPlane in each lane.
struct HalfPlanes {
  Real normal_x, normal_y;
  Real least;

  [[nodiscard]] FOOTFALL_LANES Real violation(const Vec& velocity) const {
    return least - (normal_x * velocity.x + normal_y * velocity.y);
  }
};

// The same for every lane.
struct OwnPlanes {
  const HalfPlane* planes;

  FOOTFALL_LANES HalfPlanes operator[](int index) const {
    return {planes[index].normal.x, planes[index].normal.y, planes[index].least};
  }
};

// To come nearest to `target`, or to go furthest along it.
struct Objective {
  Vec target;
  bool is_direction;
  Real top_speed;
};

// For the lanes `asked`: the best point on the border of planes[border] that those before it allow.
// Returns the lanes that have one.
template <typename Planes>
FOOTFALL_LANES Mask best_on_border(const Planes& planes, int border, const Objective& objective,
                                   Mask asked, Vec& best) {
  constexpr float kParallel = 1e-5F;
  const HalfPlanes plane = planes[border];
  const Real spare = objective.top_speed * objective.top_speed - plane.least * plane.least;
  const Mask is_in_disc = asked & (spare >= 0.0F);
  if (!any(is_in_disc)) return is_in_disc;
  const Vec foot{plane.normal_x * plane.least, plane.normal_y * plane.least};
  const Vec along{-plane.normal_y, plane.normal_x};
  Real high = sqrt(max(spare, 0.0F));
  Real low = -high;
  for (int index = 0; index < border; ++index) {
    const HalfPlanes earlier = planes[index];
    const Real gain = earlier.normal_x * along.x + earlier.normal_y * along.y;
    const Real needed = earlier.violation(foot);
    const Mask crosses = abs(gain) > kParallel;
    const Real bound = select(crosses, needed / select(crosses, gain, 1.0F),
                              select(needed > kParallel, kFar, -kFar));
    low = select(gain < -kParallel, low, max(low, bound));
    high = select(gain < -kParallel, min(high, bound), high);
  }
  const Mask has_room = is_in_disc & (low <= high);
  const Real wish = objective.target.x * along.x + objective.target.y * along.y;
  const Real shift =
      objective.is_direction ? select(wish > 0.0F, high, low) : min(max(wish, low), high);
  best = select(has_room, {foot.x + along.x * shift, foot.y + along.y * shift}, best);
  return has_room;
}

// From a `best` that heeds no plane. Returns how many of them, from the first on, it satisfies.
template <typename Planes>
FOOTFALL_LANES Real best_within(const Planes& planes, int count, const Objective& objective,
                                Mask asked, Vec& best) {
  Real satisfied = static_cast<float>(count);
  for (int index = 0; index < count; ++index) {
    const Mask violates = asked & (planes[index].violation(best) > 0.0F);
    if (!any(violates)) continue;
    const Mask fails = violates & !best_on_border(planes, index, objective, violates, best);
    satisfied = select(fails, static_cast<float>(index), satisfied);
    asked = asked & !fails;
  }
  return satisfied;
}

// The firm planes as they are, and for each other the velocities that violate it less than `worst`.
template <typename Planes>
struct LesserViolations {
  const Planes& planes;
  int firm;
  HalfPlanes worst;

  FOOTFALL_LANES HalfPlanes operator[](int index) const {
    const HalfPlanes plane = planes[index];
    if (index < firm) return plane;
    const Real x = plane.normal_x - worst.normal_x;
    const Real y = plane.normal_y - worst.normal_y;
    const Real size = sqrt(x * x + y * y);
    const Real per_size = 1.0F / max(size, 1e-4F);
    return {x * per_size, y * per_size,
            select(size < 1e-4F, kNoLeast, (plane.least - worst.least) * per_size)};
  }
};

// The velocity nearest to the preferred one within all the planes.
// Where there is none, the one within the first `firm`, which must allow zero, whose worst
// violation of the rest is least: a program in three dimensions, solved as a series of those in
// two.
template <typename Planes>
FOOTFALL_LANES Vec safest_velocity(const Planes& planes, int firm, int count, const Vec& preferred,
                                   Real top_speed) {
  const Real wanted = sqrt(preferred.x * preferred.x + preferred.y * preferred.y);
  const Real share = min(top_speed / max(wanted, 1e-6F), 1.0F);
  Vec best{preferred.x * share, preferred.y * share};
  const Real satisfied =
      best_within(planes, count, {preferred, false, top_speed}, top_speed > 0.0F, best);
  Real worst = 0.0F;
  for (int index = 0; index < count; ++index) {
    const HalfPlanes plane = planes[index];
    const Mask is_worse =
        (satisfied <= static_cast<float>(index)) & (plane.violation(best) > worst);
    if (!any(is_worse)) continue;
    Vec better{plane.normal_x * top_speed, plane.normal_y * top_speed};
    const Real kept =
        best_within(LesserViolations<Planes>{planes, firm, plane}, index,
                    {{plane.normal_x, plane.normal_y}, true, top_speed}, is_worse, better);
    // Only rounding can make that fail.
    best = select(is_worse & (kept == static_cast<float>(index)), better, best);
    worst = select(is_worse, plane.violation(best), worst);
  }
  return best;
}
