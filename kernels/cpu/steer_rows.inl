// The CPU's loop round `steer`: vectors of people in adjacent slots.
// Included inside a Highway target's namespace.

// One per thread.
struct SteerSpace {
  Sieve sieve;
  Rounds rounds;
};

// Out of line, so that each has the registers to itself.
HWY_NOINLINE void find_neighbours(const Steer& __restrict stage, Batch we, SlidingStrips& sliding,
                                  SteerSpace& space) {
  Rounds& rounds = space.rounds;
  sift(stage, we.first, we.count, sliding, space.sieve);
  rounds.is_mixed = space.sieve.has_many_goals || any(we.read(stage.intents.slip) > 0.0F);
  const Observers observers{we, we.read(stage.people.x, stage.people.y)};
  deal_rounds(space.sieve, observers.at, rounds);
  screen(stage, observers, rounds);
}

template <bool kMixed>
HWY_NOINLINE void steer_vector(const Steer& __restrict stage, Batch we, Rounds& rounds) {
  steer<kMixed>(stage, we.first, we.count, rounds);
}

void run_items(const Steer& stage, int first, int end) {
  end = std::min(end, stage.row_start[stage.grid.absent_row]);
  if (first >= end) return;
  thread_local SteerSpace own_space;
  SteerSpace& space = own_space;
  SlidingStrips sliding(stage.grid, stage.sorted_keys, stage.count, first);
  while (first < end) {
    const Batch we = batch_from(stage.people, first, end);
    find_neighbours(stage, we, sliding, space);
    if (space.rounds.is_mixed) {
      steer_vector<true>(stage, we, space.rounds);
    } else {
      steer_vector<false>(stage, we, space.rounds);
    }
    first += we.count;
  }
}
