// The order in which flow-field tiles are solved: like Dijkstra's algorithm over tiles, but in
// rounds that each take a band of the front. It depends on results alone, and not on the order of
// any list, so it is the same on every back end.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.

// The width of that band, in tiles.
inline constexpr float kBandWidth = 0.5F;

// kNone where that tile is not refined.
FOOTFALL_LANES int slot_beside(const TileWork& work, const TileJob& job, int direction) {
  const int tile = tile_beside(work.ground, job.tile, step_x(direction), step_y(direction));
  if (tile == kNone) return kNone;
  return work.fields.slots[std::int64_t{job.field} * work.ground.tile_count + tile];
}

// Tests the slots of the tiles that touch this one, or that a Link joins to it in either direction.
template <typename Test>
FOOTFALL_LANES bool any_beside(const TileWork& work, const TileJob& job, const Test& test) {
  for (int direction = 0; direction < kDirections; ++direction) {
    const int slot = slot_beside(work, job, direction);
    if (slot != kNone && test(slot)) return true;
  }
  for (int entry = job.first_source; entry < job.end_target; ++entry) {
    if (test(work.linked[entry])) return true;
  }
  return false;
}

// `cost` is the lowest among the changes that the tile should take up.
FOOTFALL_LANES void enqueue(const TileQueue& queue, int slot, float cost) {
  if (slot == kNone || cost >= kFar) return;
  if (atomic_max(queue.urgencies[slot], ~bits_of(abs(cost))) != 0) return;
  queue.waiting[atomic_add(queue.counts->waiting, 1)] = slot;
}

// Of two tiles that touch, the one of lower rank goes first. Ranks repeat like a chessboard's
// colours, so that many tiles of a front can go at once.
FOOTFALL_LANES std::int64_t rank_of(const TileWork& work, int slot) {
  const Tile& tile = work.ground.tiles[work.jobs[slot].tile];
  return (std::int64_t{tile.x % 2 + tile.y % 2 * 2} << 32) + slot;
}

// Moves tiles from the waiting list to the chosen one, no two of which touch, and returns their
// number. It is zero once the solve is done.
FOOTFALL_LANES int choose_round(const TileWork& work) {
  const TileQueue& queue = work.queue;
  TileCounts& counts = *queue.counts;
  const auto waiting = static_cast<int>(counts.waiting);
  if (team_rank() == 0) counts.deferred = counts.chosen = counts.most_urgent = 0;
  team_sync();
  std::uint32_t most_urgent = 0;
  for (int index = team_rank(); index < waiting; index += team_size()) {
    const std::uint32_t urgency = queue.urgencies[queue.waiting[index]];
    most_urgent = urgency > most_urgent ? urgency : most_urgent;
  }
  atomic_max(counts.most_urgent, most_urgent);
  team_sync();
  const std::uint32_t least_urgent =
      ~bits_of(float_from_bits(~counts.most_urgent) + kBandWidth * work.ground.cell * kTileSide);
  for (int index = team_rank(); index < waiting; index += team_size()) {
    const auto slot = static_cast<int>(queue.waiting[index]);
    const auto goes_first = [&](int other) {
      return queue.urgencies[other] >= least_urgent && rank_of(work, other) < rank_of(work, slot);
    };
    if (queue.urgencies[slot] < least_urgent || any_beside(work, work.jobs[slot], goes_first)) {
      queue.deferred[atomic_add(counts.deferred, 1)] = slot;
    } else {
      queue.chosen[atomic_add(counts.chosen, 1)] = slot;
    }
  }
  team_sync();
  const auto chosen = static_cast<int>(counts.chosen);
  const auto deferred = static_cast<int>(counts.deferred);
  for (int index = team_rank(); index < chosen; index += team_size()) {
    queue.urgencies[queue.chosen[index]] = 0;
    queue.has_changed[queue.chosen[index]] = 1;
  }
  for (int index = team_rank(); index < deferred; index += team_size()) {
    queue.waiting[index] = queue.deferred[index];
  }
  if (team_rank() == 0) counts.waiting = deferred;
  team_sync();
  return chosen;
}
