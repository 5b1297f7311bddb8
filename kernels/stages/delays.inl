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
  TileDelay total{0, 0};
  for (int node = team_rank(); node < kTileNodes; node += team_size()) {
    const auto weight = static_cast<float>(sums[node] >> 16);
    const float their_pace = min(static_cast<float>(sums[node] & 0xFFFF) / max(weight, 1), 1);
    const float bound = clamp(
        (weight * density_per_weight - kFreeDensity) * (1 / (kBoundDensity - kFreeDensity)), 0, 1);
    const float now = max(1 / max(1 + bound * (their_pace - 1), kLeastPace) - 1 / kQueuePace, 0);
    const float before = tile.is_new != 0 ? 0 : delays[node];
    const float blended = before + stage.blend * (now - before);
    const float delay = blended < 1e-3F ? 0 : blended;
    delays[node] = delay;
    if (delay > kNoticeableDelay) {
      total.sum += static_cast<std::uint32_t>(16 * delay);
      ++total.nodes;
    }
  }
  atomic_add(stage.totals[index].sum, total.sum);
  atomic_add(stage.totals[index].nodes, total.nodes);
}
