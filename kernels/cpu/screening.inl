// Whom walls hide from the people in a vector, and whom joins show them.
// Included inside a Highway target's namespace.

// By each lane's own run of Ground::bin_items.
FOOTFALL_LANES void hide_behind(const Steer& stage, const Observers& we, Whole first, Whole end,
                                Rounds& rounds) {
  for (Items items(stage.ground, first, end, we.batch.lanes()); items.next();) {
    const Screen screen = screen_from(edge_of(stage.ground.barriers, items), we.at);
    const Mask facing = items.lanes & faces(stage, screen);
    if (!any(facing)) continue;
    const Real veil = keep(facing, kNowhere);
    for (Round& round : std::span(rounds.rounds.data(), rounds.size)) {
      const Mask hides = covers(screen, {load(round.offset_x), load(round.offset_y)});
      store(round.squared_distance, load(round.squared_distance) + keep(hides, veil));
    }
  }
}

// The lanes from whom the walls near someone beyond a join hide that one.
FOOTFALL_LANES Mask is_hidden_beyond(const Steer& stage, const Observers& we, int other,
                                     Mask asked) {
  const Ground& ground = stage.ground;
  const Bin& bin = ground.bins[stage.intents.bin[other]];
  const Vec eye{stage.people.x[other], stage.people.y[other]};
  Mask is_hidden = first_lanes(0);
  for (std::uint32_t item = bin.screens; item < bin.joins; ++item) {
    const Screen screen = screen_from(Line(ground.barriers[ground.bin_items[item]].edge), eye);
    const Mask hides = asked & covers(screen, we.at - eye);
    if (any(hides)) is_hidden = is_hidden | (hides & faces(stage, screen));
  }
  return is_hidden;
}

// Appends a round for each of a strip whom any of the people see through the join.
FOOTFALL_LANES void add_through(const Steer& stage, const Observers& we, const Screen& join,
                                Mask facing, SlotRange strip, Rounds& rounds) {
  const Intents& intents = stage.intents;
  rounds.make_room(rounds.size + strip.end - strip.first);
  for (int other = strip.first; other < strip.end; ++other) {
    const Vec at{stage.people.x[other], stage.people.y[other]};
    const Vec offset = at - we.at;
    const Mask shows =
        facing & covers(join, offset) & (dot(offset, offset) < squared(stage.furthest_sight));
    if (!any(shows)) continue;
    const Mask is_seen = shows & !is_hidden_beyond(stage, we, other, shows);
    rounds.rounds[rounds.size++].put(
        {offset.x, offset.y, select(is_seen, dot(offset, offset), kNowhere), intents.route_x[other],
         intents.route_y[other], intents.cost_to_go[other], intents.goal[other],
         intents.speed[other], stage.people.radius[other], intents.slip[other]});
    rounds.is_mixed |= intents.goal[other] != intents.goal[we.batch.first];
  }
}

FOOTFALL_LANES void add_beyond(const Steer& stage, const Observers& we, const Barrier& join,
                               Mask asked, Rounds& rounds) {
  // Searching fewer for the columns in reach costs more than it saves.
  constexpr int kFewPeople = 16;
  const Screen screen = screen_from(Line(join.edge), we.at);
  const Mask facing = asked & faces(stage, screen);
  if (!any(facing)) return;

  Vec2 low{kFar, kFar};
  Vec2 high{-kFar, -kFar};
  for (const int lane : EachLane(facing)) {
    const Vec2 at{stage.people.x[we.batch.first + lane], stage.people.y[we.batch.first + lane]};
    low = {min(low.x, at.x), min(low.y, at.y)};
    high = {max(high.x, at.x), max(high.y, at.y)};
  }
  // That surface has rows of its own.
  const Surface& surface = stage.ground.surfaces[join.leads_to];
  const std::uint32_t bits = stage.grid.column_bits;
  const std::uint32_t columns = (1U << bits) - 1;
  const std::uint32_t from = key_near(stage.grid, surface, low);
  const std::uint32_t to = key_near(stage.grid, surface, high);
  for (std::uint32_t row = (from >> bits) - 1; row <= (to >> bits) + 1; ++row) {
    SlotRange strip{stage.row_start[row], stage.row_start[row + 1]};
    if (strip.end - strip.first > kFewPeople) {
      strip = slots_between(stage.sorted_keys, stage.row_start + row,
                            (row << bits) + (from & columns) - stage.grid.column_reach,
                            (row << bits) + (to & columns) + stage.grid.column_reach);
    }
    add_through(stage, we, screen, facing, strip, rounds);
  }
}

// Each lane must meet its joins in ascending order, as it would alone.
HWY_NOINLINE void look_through_joins(const Steer& stage, const Observers& we, Whole first,
                                     Whole end, Rounds& rounds) {
  const Ground& ground = stage.ground;
  for (Mask left = we.batch.lanes() & (first < end); any(left); left = left & (first < end)) {
    const Whole next = select(left, pick(ground.bin_items, keep(left, first)), INT32_MAX);
    const int join = std::ranges::min(spill(next));
    add_beyond(stage, we, ground.barriers[join], next == join, rounds);
    first = first + keep(next == join, 1);
  }
}

FOOTFALL_LANES void screen(const Steer& stage, const Observers& we, Rounds& rounds) {
  const Bins bin = bins_at(stage.ground, we.batch.read_whole(stage.intents.bin));
  if (any(bin.joins != bin.zones)) {
    // A join is as a wall to those on one's own surface.
    hide_behind(stage, we, bin.joins, bin.zones, rounds);
    look_through_joins(stage, we, bin.joins, bin.zones, rounds);
  }
  hide_behind(stage, we, bin.screens, bin.joins, rounds);
}
