// The density term of the potential, one team of threads to a tile.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.

// As in Continuum Crowds, a walker's speed passes from their own to that of the people round them
// between two densities (1/m2).
inline constexpr float kFreeDensity = 0.5F;
inline constexpr float kBoundDensity = 2;
// A crowd that keeps up this pace is flowing. Counting its ripples would only make people weave.
inline constexpr float kQueuePace = 0.5F;
inline constexpr float kLeastPace = 0.04F;
inline constexpr float kNoticeableDelay = 0.1F;

FOOTFALL_LANES void blend_delays(const BlendDelays& stage, int index) {
  const CrowdedTile tile = stage.tiles[index];
  const std::uint32_t* sums = stage.crowding.sums + std::int64_t{tile.slot} * kTileNodes;
  float* delays = stage.crowding.delays + std::int64_t{tile.slot} * kTileNodes;
  const float radius = kSplatCells * stage.cell;
  const float density_per_weight = 3 / (kPi * radius * radius * kSplatPeak);
  Whole total = 0;
  Whole noticed = 0;
  for (int node = team_rank() * kLanes; node < kTileNodes; node += team_size() * kLanes) {
    const Whole sum = load_whole(sums + node, kLanes);
    const Real weight = to_real((sum >> 16) & 0xFFFF);
    const Real their_pace = min(to_real(sum & 0xFFFF) / max(weight, 1.0F), 1.0F);
    const Real bound =
        clamp((weight * density_per_weight - kFreeDensity) * (1 / (kBoundDensity - kFreeDensity)),
              0.0F, 1.0F);
    const Real now =
        max(1.0F / max(1.0F + bound * (their_pace - 1.0F), kLeastPace) - 1 / kQueuePace, 0.0F);
    const Real before = tile.is_new != 0 ? Real(0.0F) : load(delays + node);
    const Real blended = before + stage.blend * (now - before);
    const Real delay = keep(blended >= 1e-3F, blended);
    store(delays + node, delay);
    total = total + keep(delay > kNoticeableDelay, truncated(16.0F * delay));
    noticed = noticed + keep(delay > kNoticeableDelay, Whole(1));
  }
  atomic_add(stage.totals[index].sum, sum_of_lanes(total));
  atomic_add(stage.totals[index].nodes, sum_of_lanes(noticed));
}
