// The CPU's list of Neighbours. In each round every lane meets the next of its own, so a vector
// takes as many rounds as its most crowded person has neighbours.
// Included inside a Highway target's namespace.

// The people of a vector, all on one surface.
struct Observers {
  int first;
  int count;
  Real x, y;
};

// A Neighbour for each lane, and where they are.
struct alignas(sizeof(float) * kLanes) Round {
  Row x, y;
  Row offset_x, offset_y;
  Row squared_distance;  // kNowhere for one who is hidden or missing
  Row distance, per_distance;
  Row route_x, route_y, cost_to_go, goal, speed, radius, slip;

  FOOTFALL_LANES void put(Real at_x, Real at_y, const Neighbour& them, Mask is_there) {
    store(x, at_x);
    store(y, at_y);
    store(offset_x, them.offset.x);
    store(offset_y, them.offset.y);
    store(squared_distance, select(is_there, them.offset.squared, kNowhere));
    store(distance, them.offset.distance);
    store(per_distance, them.offset.per_distance);
    store(route_x, them.route_x);
    store(route_y, them.route_y);
    store(cost_to_go, them.cost_to_go);
    store(goal, them.goal);
    store(speed, them.speed);
    store(radius, them.radius);
    store(slip, them.slip);
  }

  [[nodiscard]] FOOTFALL_LANES Neighbour get() const {
    return {{load(offset_x), load(offset_y), load(squared_distance), load(distance),
             load(per_distance)},
            load(route_x),
            load(route_y),
            load(cost_to_go),
            load(goal),
            load(speed),
            load(radius),
            load(slip)};
  }
};

struct Rounds {
  struct Cursor {
    const Round* following;
    const Round* end;

    FOOTFALL_LANES bool next() { return following++ != end; }
    [[nodiscard]] FOOTFALL_LANES Neighbour neighbour(const Steer& /*stage*/,
                                                     const Walkers& /*we*/) const {
      return following[-1].get();
    }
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

  [[nodiscard]] FOOTFALL_LANES Cursor all() const { return {rounds.data(), rounds.data() + size}; }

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

  [[nodiscard]] static FOOTFALL_LANES Mask unless_screened(const Steer& /*stage*/,
                                                           const Walkers& /*we*/,
                                                           const auto& /*other*/,
                                                           const Sighting& sighting) {
    return sighting.seen;
  }
};

FOOTFALL_LANES void deal_rounds(const Sieve& sieve, const Observers we, Rounds& rounds) {
  const hn::RebindToSigned<Tag> integers;
  const int size = *std::max_element(sieve.lengths.begin(), sieve.lengths.end());
  rounds.make_room(size);
  rounds.size = size;
  const Real lengths = hn::ConvertTo(Tag{}, hn::LoadU(integers, sieve.lengths.data()));
  const float* records = sieve.records.data();
  const std::ptrdiff_t capacity = sieve.capacity;
  const std::int32_t* entries = sieve.lists.data();
  Round* const first = rounds.rounds.data();
  Real number = 0.0F;
  for (int round = 0; round < size; ++round, number = number + 1.0F) {
    std::array<const float*, kLanes> places{};
    for (int lane = 0; lane < kLanes; ++lane)
      places[lane] = records + entries[lane * capacity + round];
    const Quad front = load_quads([&](int lane) { return places[lane]; });
    const Quad back = load_quads([&](int lane) { return places[lane] + 4; });
    first[round].put(front.a, front.b,
                     {separation_of(front.a - we.x, front.b - we.y), front.c, front.d, back.a,
                      back.b, back.c, back.d, 0.0F},
                     number < lengths);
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
