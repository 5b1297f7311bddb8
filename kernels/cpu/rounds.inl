// The CPU's Neighbours. In each round every lane meets the next of its own, so a vector takes as
// many rounds as its most crowded person has neighbours.
// Included inside a Highway target's namespace.

// The people of a vector, all on one surface.
struct Observers {
  Batch batch;
  Vec at;
};

// A Neighbour for each lane.
struct alignas(sizeof(float) * kLanes) Round {
  Row offset_x, offset_y, squared_distance, route_x, route_y, cost_to_go, goal, speed, radius, slip;

  FOOTFALL_LANES void put(const Neighbour& them) {
    store(offset_x, them.offset_x);
    store(offset_y, them.offset_y);
    store(squared_distance, them.squared_distance);
    store(route_x, them.route_x);
    store(route_y, them.route_y);
    store(cost_to_go, them.cost_to_go);
    store(goal, them.goal);
    store(speed, them.speed);
    store(radius, them.radius);
    store(slip, them.slip);
  }

  [[nodiscard]] FOOTFALL_LANES Neighbour get() const {
    return {load(offset_x), load(offset_y), load(squared_distance),
            load(route_x),  load(route_y),  load(cost_to_go),
            load(goal),     load(speed),    load(radius),
            load(slip)};
  }
};

// Dealing the noted ones into fewer rounds would cost as much as it saves, so all are kept.
struct Rounds {
  struct Cursor {
    const Round* following;
    const Round* end;

    FOOTFALL_LANES bool next() { return following++ != end; }
    [[nodiscard]] FOOTFALL_LANES Neighbour neighbour(const Steer& /*stage*/,
                                                     const Walkers& /*we*/) const {
      return following[-1].get();
    }
    static FOOTFALL_LANES void note(Mask /*lanes*/) {}
  };

  struct ChoosyCursor {
    const Round* const* following;
    const Round* const* end;

    FOOTFALL_LANES bool next() { return following++ != end; }
    [[nodiscard]] FOOTFALL_LANES Neighbour neighbour(const Steer& /*stage*/,
                                                     const Walkers& /*we*/) const {
      return following[-1]->get();
    }
  };

  std::vector<Round> rounds;
  mutable std::vector<const Round*> chosen;
  int size = 0;
  bool is_mixed = false;

  void make_room(int count) {
    if (count < std::ssize(rounds)) return;
    rounds.resize(2 * static_cast<std::size_t>(count) + 1);
    chosen.resize(rounds.size());
  }

  [[nodiscard]] FOOTFALL_LANES Cursor in_sight() const {
    return {rounds.data(), rounds.data() + size};
  }
  static FOOTFALL_LANES void keep_noted(const Cursor& /*done*/) {}
  [[nodiscard]] FOOTFALL_LANES Cursor noted() const { return in_sight(); }

  // Choosing first keeps a branch that cannot be predicted out of the caller's loop.
  [[nodiscard]] FOOTFALL_LANES ChoosyCursor within(const Steer& stage, Real range,
                                                   Mask asked) const {
    // The largest bodies add as much to any range as they do to sight.
    const Real reach = keep(asked, squared(range + (stage.furthest_sight - stage.sight)));
    const Round** end = chosen.data();
    for (const Round& round : std::span(rounds.data(), size)) {
      *end = &round;
      end += static_cast<int>(any(load(round.squared_distance) < reach));
    }
    return {chosen.data(), end};
  }
};

FOOTFALL_LANES void deal_rounds(const Sieve& sieve, Vec at, Rounds& rounds) {
  const int size = std::ranges::max(sieve.lengths);
  rounds.make_room(size);
  rounds.size = size;
  const Whole lengths = load(sieve.lengths);
  const float* records = sieve.records.data();
  const std::ptrdiff_t capacity = sieve.capacity;
  const std::int32_t* entries = sieve.lists.data();
  Round* const first = rounds.rounds.data();
  Whole number = 0;
  for (int round = 0; round < size; ++round, number = number + 1) {
    std::array<const float*, kLanes> places{};
    for (int lane = 0; lane < kLanes; ++lane) {
      places[lane] = records + entries[lane * capacity + round];
    }
    const Quad front = load_quads([&](int lane) { return places[lane]; });
    const Quad back = load_quads([&](int lane) { return places[lane] + 4; });
    const Vec offset = Vec{front.a, front.b} - at;
    first[round].put({offset.x, offset.y, select(number < lengths, dot(offset, offset), kNowhere),
                      front.c, front.d, back.a, back.b, back.c, back.d, 0.0F});
  }
  // Slip counts only between goals.
  if (!sieve.has_slips || !sieve.has_many_goals) return;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int round = 0; round < size; ++round) {
      first[round].slip[lane] =
          sieve.slips[entries[lane * capacity + round] >> Sieve::kRecordShift];
    }
  }
}
