// The CPU's loops round the stages that take a Batch.
// Included inside a Highway target's namespace.

// As many from `first` on as fit a vector and are on one surface.
FOOTFALL_LANES Batch batch_from(const People& people, int first, int end) {
  const Batch all{first, std::min(kLanes, end - first)};
  const Mask is_elsewhere =
      ((all.read_whole(people.tag) >> 16) & 0xFFFF) != surface_of(people.tag[first]);
  return any(is_elsewhere) ? Batch{first, *EachLane(is_elsewhere)} : all;
}

// Looking up a few batches ahead gives their flows the time to come from memory.
void run_items(const FindDesiredDirection stage, int first, int end) {
  constexpr int kAhead = 32 / std::max(kLanes, 8);
  const int absent = std::clamp(stage.row_start[stage.grid.absent_row], first, end);
  std::array<Batch, kAhead> batches;
  std::array<Standing, kAhead> standings;
  for (int looked = 0, done = 0; first < absent || done < looked; ++done) {
    for (; first < absent && looked < done + kAhead; ++looked) {
      const Batch we = batches[looked % kAhead] = batch_from(stage.people, first, absent);
      look_up(stage, we, standings[looked % kAhead]);
      first += we.count;
      // Ways are kept by id, so in a large crowd each is a miss of the cache.
      const int later = std::min(first + 2 * kLanes, absent);
      for (int slot = std::max(later - we.count, 0); stage.ways.chosen != nullptr && slot < later;
           ++slot) {
        prefetch(stage.ways.chosen + stage.people.id[slot]);
      }
    }
    find_direction(stage, batches[done % kAhead], standings[done % kAhead]);
  }
  for (int slot = absent; slot < end; ++slot) run_absent(stage, slot);
}

HWY_NOINLINE void move_alone(const Move& __restrict stage, int slot) {
  move_with_care(stage, slot);
}

void run_items(const Move stage, int first, int end) {
  const int absent = std::clamp(stage.row_start[stage.grid.absent_row], first, end);
  while (first < absent) {
    const Batch we = batch_from(stage.people, first, absent);
    for (const int lane : EachLane(move_plainly(stage, we))) move_alone(stage, we.first + lane);
    first += we.count;
  }
  for (int slot = absent; slot < end; ++slot) run_absent(stage, slot);
}
