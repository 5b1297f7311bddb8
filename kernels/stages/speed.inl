// How fast the headway model lets people walk, among their neighbours and between their walls.
// Included by steer.inl.

// Walls behind walls count towards the enclosure too, so its effect is capped.
inline constexpr float kLeastOpenness = 0.25F;
// People start to fall into line in a way narrower than the first, and keep to it in the second
// (m).
inline constexpr float kTwoAbreast = 1;
inline constexpr float kSingleFile = 0.83F;
inline constexpr float kLaneEnclosure = 0.3F;
// People sway less at their full pace, which takes this share off `lane_width`.
inline constexpr float kLaneNarrowing = 0.4F;
// What single file adds to `lane_width` (m).
inline constexpr float kFileWidening = 0.5F;
// The density that someone in a close single file sees (1/m2).
inline constexpr float kFileDensity = 0.7F;
// Below this pace people have as good as stopped, and wait for room to take a whole step.
inline constexpr float kStoppedPace = 0.1F;
// Someone beside a person in their queue counts as this many times as far ahead of them.
inline constexpr float kBesideInQueue = 1.5F;

FOOTFALL_LANES Real ramp(Real x) { return min(positive(x), 1.0F); }
FOOTFALL_LANES Real limited(Real x, float most) { return min(max(x, -most), most); }

// 1 - exp(-x) for x >= 0: a short series for exp(x / 8), squared three times.
FOOTFALL_LANES Real saturate(Real x) {
  const Real part = min(x, 20.0F) * 0.125F;
  Real grown = 1.0F + part * (1.0F + part * (0.5F + part * 0.175F));
  grown = grown * grown;
  grown = grown * grown;
  return 1.0F - 1.0F / (grown * grown);
}

// See pack_enclosure.
struct Enclosure {
  Real behind_walls, to_left, way_width;
};

FOOTFALL_LANES Enclosure load_enclosure(const std::uint32_t* from, int count) {
  const Whole bytes = load_whole(from, count);
  return {to_real(bytes & 0xFF) * kShareUnit, (to_real((bytes >> 8) & 0xFF) - kNoSide) * kSideUnit,
          to_real((bytes >> 16) & 0xFF) * kWidthUnit};
}

// 1 where people keep in single file. A mere doorway encloses too little to put them in line.
FOOTFALL_LANES Real narrowness_of(const Enclosure& enclosure) {
  return ramp((kTwoAbreast - enclosure.way_width) * (1 / (kTwoAbreast - kSingleFile))) *
         ramp(10.0F * (enclosure.behind_walls - kLaneEnclosure));
}

FOOTFALL_LANES Real lane_width_of(const Parameters& parameters, Real pace, Real narrowness) {
  return parameters.lane_width * (1.0F - kLaneNarrowing * squared(squared(pace))) +
         kFileWidening * narrowness;
}

// People per m2.
struct Densities {
  Real plain;    // everyone in sight, over the whole kernel
  Real pressed;  // weighted ahead, over the open ground
  Real felt;     // that with the oncoming discounted
};

FOOTFALL_LANES Densities densities_of(const Parameters& parameters, const NeighbourSums& sum,
                                      Real magnification) {
  const float per_kernel = 3 / (kReferenceRadius * kReferenceRadius * kPi *
                                parameters.density_radius * parameters.density_radius);
  const Real others = positive(sum.density + parameters.density_ahead_weight * sum.density_ahead);
  // In company people take up room themselves. Alone they feel none.
  const Real pressed =
      (others + min(others, kReferenceRadius * kReferenceRadius)) * per_kernel * magnification;
  return {per_kernel * sum.density, pressed,
          pressed * (1.0F - parameters.oncoming_discount * sum.oncoming / max(sum.density, 1e-6F))};
}

// The headway to whoever a person waits for. A queue on a stair turns at each landing, so there
// that may be someone beside them, and those in the outer lane would otherwise creep on and pack.
FOOTFALL_LANES Real awaited_headway(const NeighbourSums& sum, Real room) {
  return select(room < 1.0F, room * min(sum.queue_headway, kBesideInQueue * sum.nearest_before),
                sum.queue_headway);
}

// For `agility`, see Intents.
FOOTFALL_LANES Real walking_speed(const Steer& stage, const Walkers& we, const NeighbourSums& sum,
                                  const Densities& crowding, Real agility, Real pace) {
  const Parameters& parameters = stage.parameters;
  // The headway opens up towards the edge of sight, so that speed does not jump there.
  const Real headway = sum.headway + 13.0F * squared(positive(sum.headway - stage.sight + 0.25F));
  const Real room = min(agility, 1.0F);
  const Real start_up = parameters.start_distance * positive(1.0F - pace * (1 / kStoppedPace));
  const Real by_headway =
      (headway - parameters.standstill_distance / room - start_up) *
      (1.0F + parameters.gap_closing * positive(crowding.plain - kFileDensity)) /
      parameters.time_gap;
  // A stair holds fewer people than level ground, and they keep moving until it is nearly full.
  const Real spare_room = room / max(crowding.felt, 1e-4F) - 1 / parameters.jam_density;
  // Slow walkers keep up in a slow crowd, and so do not all end up at the back of a queue.
  const Real by_density =
      max(we.speed, kOrdinarySpeed) *
      saturate(parameters.density_sensitivity * positive(spare_room) / squared(room));
  // Creeping keeps a jam alive. Those with someone to wait for do not, or a queue would pack solid.
  const Real creep =
      min(parameters.creep_speed,
          positive(awaited_headway(sum, room) - parameters.queue_distance) / parameters.time_gap);
  return min(we.speed, max(creep, max(agility, 1.0F) * min(by_headway, by_density)));
}
