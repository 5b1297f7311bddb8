// The CPU's loops round the stages that take a Batch.
// Included inside a Highway target's namespace.

// As many from `first` on as fit a vector and are on one surface.
FOOTFALL_LANES Batch batch_from(const People& people, int first, int end) {
  const Batch all{first, std::min(kLanes, end - first)};
  const Mask is_elsewhere =
      ((all.read_whole(people.tag) >> 16) & 0xFFFF) != surface_of(people.tag[first]);
  return any(is_elsewhere) ? Batch{first, *EachLane(is_elsewhere)} : all;
}

// Calls `visit` with those in the scene, and gives the others to `run_absent`.
template <typename SortedStage>
FOOTFALL_LANES void for_each_batch(const SortedStage& stage, int first, int end,
                                   const auto& visit) {
  const int absent = std::clamp(stage.row_start[stage.grid.absent_row], first, end);
  while (first < absent) {
    const Batch we = batch_from(stage.people, first, absent);
    visit(we);
    first += we.count;
  }
  for (int slot = absent; slot < end; ++slot) run_absent(stage, slot);
}

void run_items(const FindDesiredDirection stage, int first, int end) {
  for_each_batch(stage, first, end, [&](Batch we) FOOTFALL_LANES_LAMBDA { run_batch(stage, we); });
}

HWY_NOINLINE void move_alone(const Move& __restrict stage, int slot) {
  move_with_care(stage, slot);
}

void run_items(const Move stage, int first, int end) {
  for_each_batch(stage, first, end, [&](Batch we) FOOTFALL_LANES_LAMBDA {
    for (const int lane : EachLane(move_plainly(stage, we))) move_alone(stage, we.first + lane);
  });
}
