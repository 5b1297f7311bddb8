// The CPU's loop round `steer`: vectors of people in adjacent slots.
// Included inside a Highway target's namespace.

// One per thread.
struct SteerSpace {
  Sieve sieve;
  Rounds rounds;
  JoinNotes notes;
};

// Out of line, so that each has the registers to itself.
HWY_NOINLINE void find_neighbours(const Steer& stage, int first, int count, SlidingStrips& sliding,
                                  SteerSpace& space) {
  Rounds& rounds = space.rounds;
  sift(stage, first, count, sliding, space.sieve);
  rounds.is_mixed =
      space.sieve.has_many_goals || any(load(stage.intents.slip + first, count) > 0.0F);
  const Observers we{first, count, load(stage.people.x + first, count),
                     load(stage.people.y + first, count)};
  deal_rounds(space.sieve, we, rounds);
  screen(stage, we, space.sieve, rounds);
  if (stage.has_joins) look_through_joins(stage, we, rounds, space.notes);
}

template <bool kMixed>
HWY_NOINLINE void steer_vector(const Steer& stage, int first, int count, const Rounds& rounds) {
  steer<kMixed>(stage, first, count, rounds);
}

void run_items(const Steer& stage, int first, int end) {
  end = std::min(end, stage.row_start[stage.grid.absent_row]);
  if (first >= end) return;
  thread_local SteerSpace own_space;
  SteerSpace& space = own_space;
  const std::uint32_t* tags = stage.people.tag;
  SlidingStrips sliding(stage.grid, stage.sorted_keys, stage.count, first);
  while (first < end) {
    int count = std::min(kLanes, end - first);
    while (surface_of(tags[first + count - 1]) != surface_of(tags[first])) --count;
    find_neighbours(stage, first, count, sliding, space);
    if (space.rounds.is_mixed) {
      steer_vector<true>(stage, first, count, space.rounds);
    } else {
      steer_vector<false>(stage, first, count, space.rounds);
    }
    first += count;
  }
}
