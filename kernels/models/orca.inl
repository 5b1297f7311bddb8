// The parts of ORCA that depend on a back end's lanes, or on its own way to search.
// Included inside its namespace, after half_planes.inl.
//
// A back end has each person pick their nearest and pose a dilemma, turns each encounter into a
// plane, finds the safest velocity, and has each person settle on it.

struct Nearest {
  int count;
  float squared_distance;  // of the last, where there are ten
};

// The ten nearest people in view. It is quicker to look only as far as `guess` first, and that
// changes no result. `near(range)` gives a cursor like Nearby.
template <typename Near>
FOOTFALL_LANES Nearest pick_nearest(const Surroundings& around, float guess, const Near& near,
                                    OrcaScratch& scratch) {
  constexpr std::uint64_t kNobody = ~std::uint64_t{0};
  for (float range = min(guess, around.sight);; range = around.sight) {
    std::uint64_t ranks[kOrcaNeighbours];  // NOLINT(modernize-avoid-c-arrays): for the device
    for (std::uint64_t& rank : ranks) rank = kNobody;
    for (auto other = near(range); other.next();) {
      if (!other.is_in_view()) continue;
      std::uint64_t moving = std::uint64_t{bits_of(dot(other.offset, other.offset))} << 32 |
                             static_cast<std::uint32_t>(other.slot);
      // Passing them all along needs no branch, and keeps the ranks in registers.
      for (std::uint64_t& rank : ranks) {
        const std::uint64_t both = rank ^ moving;
        rank = moving < rank ? moving : rank;
        moving = both ^ rank;
      }
    }
    const std::uint64_t last = ranks[kOrcaNeighbours - 1];
    if (last == kNobody && range < around.sight) continue;
    int count = 0;
    for (int index = 0; index < kOrcaNeighbours; ++index) {
      scratch.slots[index] = static_cast<std::int32_t>(ranks[index]);
      count += static_cast<int>(ranks[index] != kNobody);
    }
    return {count, float_from_bits(static_cast<std::uint32_t>(last >> 32))};
  }
}

// An Encounter in each lane, and the velocities of the two.
struct Encounters {
  Real towards_x, towards_y;
  Real distance, contact;
  Vec own, theirs;
};

// The velocity obstacle is a cone, cut off by a disc at the horizon. Each of the two makes half of
// the least change that takes their relative velocity out of it. Bodies that have given way in
// full rule out nothing.
FOOTFALL_LANES HalfPlanes reciprocal_planes(const Encounters& met, float usual_horizon, float dt) {
  const Mask is_apart = met.distance > met.contact;
  const Real horizon = select(is_apart, max(usual_horizon, dt), max(kPartingTime, dt));
  const Vec relative{met.own.x - met.theirs.x, met.own.y - met.theirs.y};
  const Vec from_disc{relative.x - met.towards_x * (met.distance / horizon),
                      relative.y - met.towards_y * (met.distance / horizon)};
  const Real size = sqrt(from_disc.x * from_disc.x + from_disc.y * from_disc.y);
  const Real sine = keep(is_apart, met.contact / max(met.distance, 1e-6F));
  const Real ahead = from_disc.x * met.towards_x + from_disc.y * met.towards_y;
  const Mask is_by_leg = is_apart & (-ahead < sine * size);

  const Real per_size = 1.0F / max(size, 1e-6F);
  const Vec off_disc = select(size > 1e-6F, Vec{from_disc.x * per_size, from_disc.y * per_size},
                              Vec{-met.towards_x, -met.towards_y});
  const Real cosine = sqrt(1.0F - sine * sine);
  const Real aside =
      select(met.towards_x * from_disc.y > met.towards_y * from_disc.x, cosine, -cosine);
  const Vec normal = select(
      is_by_leg,
      {-met.towards_y * aside - met.towards_x * sine, met.towards_x * aside - met.towards_y * sine},
      off_disc);
  const Real change = select(is_by_leg, -(normal.x * relative.x + normal.y * relative.y),
                             met.contact / horizon - size);
  const Mask counts = met.contact > 0.0F;
  return {keep(counts, normal.x), keep(counts, normal.y),
          select(counts, normal.x * met.own.x + normal.y * met.own.y + 0.5F * change, kNoLeast)};
}
