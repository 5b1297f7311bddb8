// Whom walls hide from the people in a vector, and whom joins show them.
// Included inside a Highway target's namespace.

// Among the rounds from `from` on.
FOOTFALL_LANES void hide_behind(const Edge wall, const WallView& view, Mask facing, Rounds& rounds,
                                int from) {
  for (Round& round : std::span(rounds.rounds.data() + from, rounds.size - from)) {
    const Mask hides = facing & is_behind(wall, load(round.x), load(round.y)) &
                       is_between_ends(view, load(round.offset_x), load(round.offset_y));
    store(round.squared_distance, select(hides, kNowhere, load(round.squared_distance)));
  }
}

FOOTFALL_LANES bool is_anyone_behind(const Edge wall, const Sieve& sieve) {
  Real found = 0.0F;
  for (int other = 0; other < sieve.size; other += kLanes) {
    const Real x = load(sieve.xs.data() + other);
    found = max(found, keep(is_behind(wall, x, load(sieve.ys.data() + other)), kNowhere - x));
  }
  return any(found > 0.0F);
}

// With the walls and joins listed for any of the people.
FOOTFALL_LANES void screen(const Steer& stage, const Observers& we, const Sieve& sieve,
                           Rounds& rounds) {
  const Ground& ground = stage.ground;
  // Neighbouring bins list mostly the same walls. A repeat that this misses only costs time.
  std::array<std::int32_t, 128> done;
  bool has_started = false;
  for (int slot = we.first; slot < we.first + we.count; ++slot) {
    const Bin& bin = ground.bins[stage.intents.bin[slot]];
    if (bin.screens == bin.zones) continue;
    if (slot > we.first && stage.intents.bin[slot] == stage.intents.bin[slot - 1]) continue;
    if (!std::exchange(has_started, true)) done.fill(kNone);
    for (std::uint32_t item = bin.screens; item < bin.zones; ++item) {
      const std::int32_t index = ground.bin_items[item];
      if (std::exchange(done[index % done.size()], index) == index) continue;
      const Edge& wall = ground.barriers[index].edge;
      const WallView view = view_of(wall, we.x, we.y);
      const Mask facing = faces(stage, view);
      if (any(facing) && is_anyone_behind(wall, sieve)) hide_behind(wall, view, facing, rounds, 0);
    }
  }
}

FOOTFALL_LANES void add_once(const Ground& ground, std::uint32_t first, std::uint32_t end,
                             std::vector<std::int32_t>& items) {
  for (std::uint32_t item = first; item < end; ++item) {
    const std::int32_t index = ground.bin_items[item];
    if (std::find(items.begin(), items.end(), index) == items.end()) items.push_back(index);
  }
}

// What looking through joins needs to note.
struct JoinNotes {
  std::vector<std::int32_t> joins;
  std::vector<std::int32_t> walls;
  std::vector<std::int32_t> bins;  // of those who are seen
};

// Appends a round for each on the surface beyond a join whom any of the people see through it.
FOOTFALL_LANES void add_beyond(const Steer& stage, const Barrier& join, const Observers& we,
                               Rounds& rounds, std::vector<std::int32_t>& bins) {
  const float* xs = stage.people.x;
  const float* ys = stage.people.y;
  const WallView view = view_of(join.edge, we.x, we.y);
  const Mask facing = faces(stage, view);
  if (!any(facing)) return;

  // That surface has rows of its own.
  const Surface& surface = stage.ground.surfaces[join.leads_to];
  const Vec2 reach{stage.furthest_sight, stage.furthest_sight};
  const auto [left, right] = std::minmax_element(xs + we.first, xs + we.first + we.count);
  const auto [low, high] = std::minmax_element(ys + we.first, ys + we.first + we.count);
  const Edge& edge = join.edge;
  const auto key_within_reach = [&](Vec2 at) {
    return key_near(
        stage.grid, surface,
        {clamp(at.x, min(edge.a.x, edge.b.x) - reach.x, max(edge.a.x, edge.b.x) + reach.x),
         clamp(at.y, min(edge.a.y, edge.b.y) - reach.y, max(edge.a.y, edge.b.y) + reach.y)});
  };
  const std::uint32_t bits = stage.grid.column_bits;
  const std::uint32_t columns = (1U << bits) - 1;
  const std::uint32_t from = key_within_reach({*left, *low});
  const std::uint32_t to = key_within_reach({*right, *high});
  for (std::uint32_t row = (from >> bits) - 1; row <= (to >> bits) + 1; ++row) {
    const SlotRange strip =
        slots_between(stage.sorted_keys, stage.row_start + row,
                      (row << bits) + (from & columns) - stage.grid.column_reach,
                      (row << bits) + (to & columns) + stage.grid.column_reach);
    rounds.make_room(rounds.size + strip.end - strip.first);
    for (int other = strip.first; other < strip.end; ++other) {
      const Real offset_x = xs[other] - we.x;
      const Real offset_y = ys[other] - we.y;
      const Mask shows = facing & is_behind(edge, xs[other], ys[other]) &
                         is_between_ends(view, offset_x, offset_y) &
                         (squared(offset_x) + squared(offset_y) < reach.x * reach.x);
      if (!any(shows)) continue;
      rounds.rounds[rounds.size++].put(xs[other], ys[other], neighbour_in(stage, other, we.x, we.y),
                                       shows);
      rounds.is_mixed |=
          bits_of(stage.intents.goal[other]) != bits_of(stage.intents.goal[we.first]);
      bins.push_back(stage.intents.bin[other]);
    }
  }
}

// The walls of both surfaces hide those who are seen through a join.
HWY_NOINLINE void look_through_joins(const Steer& stage, const Observers& we, Rounds& rounds,
                                     JoinNotes& notes) {
  const Ground& ground = stage.ground;
  const std::span own_bins(stage.intents.bin + we.first, we.count);
  notes.joins.clear();
  for (const std::int32_t bin : own_bins) {
    add_once(ground, ground.bins[bin].joins, ground.bins[bin].zones, notes.joins);
  }
  std::sort(notes.joins.begin(), notes.joins.end());

  for (const std::int32_t join : notes.joins) {
    const int known = rounds.size;
    notes.bins.assign(own_bins.begin(), own_bins.end());
    add_beyond(stage, ground.barriers[join], we, rounds, notes.bins);
    if (rounds.size == known) continue;
    notes.walls.clear();
    std::int32_t last_bin = kNone;
    for (const std::int32_t bin : notes.bins) {
      if (std::exchange(last_bin, bin) == bin) continue;
      add_once(ground, ground.bins[bin].screens, ground.bins[bin].joins, notes.walls);
    }
    for (const std::int32_t index : notes.walls) {
      const Edge& wall = ground.barriers[index].edge;
      const WallView view = view_of(wall, we.x, we.y);
      const Mask facing = faces(stage, view);
      if (any(facing)) hide_behind(wall, view, facing, rounds, known);
    }
  }
}
