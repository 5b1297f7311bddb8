// Short cuts through FindDesiredDirection and Move, a vector at a time, for people with nothing
// near them. They must give the bits of those bodies, which everyone else takes, and which the
// parity tests compare them with. Included inside a Highway target's namespace.

using Integers = hn::RebindToSigned<Tag>;
using Whole = hn::Vec<Integers>;

FOOTFALL_LANES Whole whole(std::int32_t value) { return hn::Set(Integers{}, value); }
FOOTFALL_LANES Whole truncated(Real x) { return hn::ConvertTo(Integers{}, x.lanes); }
FOOTFALL_LANES Real real(Whole x) { return hn::ConvertTo(Tag{}, x); }

FOOTFALL_LANES Whole load_whole(const void* from) {
  return hn::LoadU(Integers{}, static_cast<const std::int32_t*>(from));
}
FOOTFALL_LANES void store_whole(void* to, Whole value) {
  hn::StoreU(value, Integers{}, static_cast<std::int32_t*>(to));
}
FOOTFALL_LANES Mask is_less(Whole a, Whole b) { return {hn::RebindMask(Tag{}, hn::Lt(a, b))}; }

HWY_NOINLINE void desired_direction_alone(const FindDesiredDirection& __restrict stage, int slot) {
  run_item(stage, slot);
}
HWY_NOINLINE void move_alone(const Move& __restrict stage, int slot) { run_item(stage, slot); }

// Whether a whole vector from `slot` on is in the scene, and on one surface.
FOOTFALL_LANES bool is_one_vector(const auto& stage, int slot, int end) {
  return slot + kLanes <= end && stage.sorted_keys[slot + kLanes - 1] < absent_key(stage.grid) &&
         surface_of(stage.people.tag[slot]) == surface_of(stage.people.tag[slot + kLanes - 1]);
}

// What lies under a vector of people.
struct Underfoot {
  std::array<std::int32_t, kLanes> cell_x, cell_y;
  std::array<std::int32_t, kLanes> tile, bin, goal;
  Row terrain_speed, rest;
  std::array<const Flow*, kLanes> flow;  // kNoFlow for whoever cannot take the short cut
};
inline constexpr Flow kNoFlow{kFar, 0, 0};

FOOTFALL_LANES Whole cells_from(Real at, float cells_per_metre) {
  const Real cells = at * cells_per_metre;
  const Whole towards_zero = truncated(cells);
  return hn::Add(
      towards_zero,
      hn::VecFromMask(Integers{}, hn::RebindMask(Integers{}, (real(towards_zero) > cells).lanes)));
}

// The fields do not fit in cache, so this only starts their reads.
FOOTFALL_LANES void look_underfoot(const FindDesiredDirection& stage, int first, Underfoot& under) {
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(stage.people.tag[first])];
  const Whole x = hn::Add(cells_from(load(stage.people.x + first), ground.cells_per_metre),
                          whole(surface.origin_cell_x));
  const Whole y = hn::Add(cells_from(load(stage.people.y + first), ground.cells_per_metre),
                          whole(surface.origin_cell_y));
  store_whole(under.cell_x.data(), x);
  store_whole(under.cell_y.data(), y);
  const Whole column = hn::And(x, whole(kTileSide - 1));
  const Whole row = hn::And(y, whole(kTileSide - 1));
  std::array<std::int32_t, kLanes> squares;
  std::array<std::int32_t, kLanes> nodes;
  store_whole(squares.data(),
              hn::Add(hn::Mul(hn::ShiftRight<kTileShift>(y), whole(surface.tiles_x)),
                      hn::Add(hn::ShiftRight<kTileShift>(x), whole(surface.first_square))));
  store_whole(nodes.data(), hn::Or(hn::ShiftLeft<kTileShift>(row), column));
  store_whole(under.bin.data(),
              hn::Or(hn::ShiftLeft<kTileShift - kBinShift>(hn::ShiftRight<kBinShift>(row)),
                     hn::ShiftRight<kBinShift>(column)));

  for (int lane = 0; lane < kLanes; ++lane) {
    const int tile = under.tile[lane] = ground.tile_at[squares[lane]];
    const Guide guide = guide_of(stage.fields, stage.ways, stage.people.id[first + lane],
                                 field_of(stage.people.tag[first + lane]));
    const Flow* flows = flows_of(*guide.fields, ground, guide.field, tile);
    under.flow[lane] = &kNoFlow;
    if (flows == nullptr) [[unlikely]] {
      continue;
    }
    __builtin_prefetch(flows + nodes[lane]);
    const Bin& bin = ground.bins[under.bin[lane] += ground.tiles[tile].first_bin];
    const std::uint32_t first_item =
        stage.people.pace[first + lane] < kLanePace ? bin.bends : bin.barriers;
    if (first_item == bin.measures) under.flow[lane] = flows + nodes[lane];
    under.goal[lane] = guide.stream * kGoalStride + guide.body;
    under.rest[lane] = guide.rest;
    under.terrain_speed[lane] =
        ground.terrain_speed[nodes_of(ground, guide.body, tile)[nodes[lane]].terrain];
  }
}

// `read_ground`, in a run where nobody follows a path.
FOOTFALL_LANES void read_open_ground(const FindDesiredDirection& stage, int first,
                                     const Underfoot& under) {
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(people.tag[first])];
  const Quad flows = load_quads<2>([&](int lane) { return under.flow[lane]; });
  const Whole halves = hn::BitCast(Integers{}, flows.b.lanes);
  const Real stored_x = real(hn::ShiftRight<16>(hn::ShiftLeft<16>(halves)));
  const Real stored_y = real(hn::ShiftRight<16>(halves));
  const Real way_x = stored_x * (1 / kFlowUnit);
  const Real way_y = stored_y * (1 / kFlowUnit);
  const auto to_node = [&](const std::int32_t* cell, int origin,
                           const float* at) FOOTFALL_LANES_LAMBDA {
    return (real(hn::Sub(load_whole(cell), whole(origin))) + 0.5F) * ground.cell - load(at + first);
  };
  const Real route_cost = flows.a +
                          (to_node(under.cell_x.data(), surface.origin_cell_x, people.x) * way_x +
                           to_node(under.cell_y.data(), surface.origin_cell_y, people.y) * way_y) +
                          load(under.rest);
  const Whole start_step = load_whole(people.start_step + first);
  const Mask has_no_remedy = is_less(load_whole(people.remedy + first), whole(1));
  const Mask waits = is_less(whole(stage.step), start_step);
  const Mask walks = is_less(start_step, whole(stage.step)) & (route_cost < kFar);
  const Mask is_plain = (abs(stored_x) + abs(stored_y) >= 0.5F * kFlowUnit) & has_no_remedy &
                        (flows.a < kFar) & !((!waits) & (!walks));

  const hn::RebindToUnsigned<Tag> words;
  const Whole scattered = hn::BitCast(
      Integers{}, hn::ShiftRight<kScatterShift>(hn::Mul(hn::LoadU(words, people.id + first),
                                                        hn::Set(words, kScatterFactor))));
  store(intents.route_x + first, keep(walks, way_x));
  store(intents.route_y + first, keep(walks, way_y));
  store(intents.cost_to_go + first,
        keep(walks, route_cost + kLongestHeadStart * (real(scattered) * kScatterUnit)));
  store(intents.goal + first, select(walks, real(load_whole(under.goal.data())), kStanding));
  store(intents.speed + first,
        keep(walks, load(people.free_speed + first) * load(under.terrain_speed)));
  store(intents.slip + first, 0.0F);
  store(intents.speed_limit + first, kFar);
  store(intents.wall_x + first, 0.0F);
  store(intents.wall_y + first, 0.0F);
  store(intents.wall_gap + first, kNoWall);
  store_whole(intents.bin + first, load_whole(under.bin.data()));
  store(intents.agility + first, 1.0F);
  const std::uint32_t enclosure = stage.serves_headway ? pack_enclosure(0, 0, kWidestWay) : 0;
  store_whole(intents.enclosure + first, whole(static_cast<std::int32_t>(enclosure)));

  const unsigned plain = lane_bits(is_plain);
  for_each_lane(~plain, [&](int lane) { desired_direction_alone(stage, first + lane); });
  if (stage.crowding.slots != nullptr) {
    Row costs;
    store(costs, route_cost);
    for_each_lane(plain & lane_bits(walks), [&](int lane) {
      const int slot = first + lane;
      if (!feels_jams(stage, slot, under.tile[lane])) return;
      const Vec2 way = veer_from_jam(stage, slot, under.tile[lane], ground.bins[under.bin[lane]],
                                     {intents.route_x[slot], intents.route_y[slot]}, costs[lane]);
      intents.route_x[slot] = way.x;
      intents.route_y[slot] = way.y;
    });
  }
  if (stage.fixtures.trips == nullptr) return;
  for_each_lane(plain, [&](int lane) {
    adapt_gait(stage, first + lane, under.tile[lane], {under.cell_x[lane], under.cell_y[lane]},
               {{0, 0}, kNoWall});
  });
}

// `move`, in a run where nobody follows a path.
FOOTFALL_LANES void move_on_open_ground(const Move& stage, int first) {
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  const Bin* bins = stage.ground.bins;
  // Most of the plan shares the empty bins.
  const Real speed = load(intents.speed + first);
  const Mask is_pushed =
      (speed == 0.0F) &
      (abs(load(intents.velocity_x + first)) + abs(load(intents.velocity_y + first)) > 0.0F);
  Mask is_plain = (load(intents.wall_gap + first) == kNoWall) & (!is_pushed);
  if (any(!is_less(load_whole(intents.bin + first), whole(kTileBins)))) {
    std::array<std::int32_t, kLanes> features;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Bin& bin = bins[intents.bin[first + lane]];
      features[lane] = static_cast<std::int32_t>(bin.end - bin.zones);
    }
    is_plain = is_plain & is_less(load_whole(features.data()), whole(1));
  }

  const Real from_x = load(people.x + first);
  const Real from_y = load(people.y + first);
  const Real x = select(is_plain, from_x + load(intents.velocity_x + first) * stage.dt, from_x);
  const Real y = select(is_plain, from_y + load(intents.velocity_y + first) * stage.dt, from_y);
  const unsigned plain = lane_bits(is_plain);
  const int surface = surface_of(people.tag[first]);
  store(people.x + first, x);
  store(people.y + first, y);
  store(people.distance + first,
        load(people.distance + first) + sqrt(squared(x - from_x) + squared(y - from_y)));
  const Real pace = load(people.pace + first);
  const Real advance =
      (x - from_x) * load(intents.route_x + first) + (y - from_y) * load(intents.route_y + first);
  const Real waited = load(people.waited + first);
  const Mask walks = is_plain & (speed > 0.0F);
  store(people.pace + first, select(walks, next_pace(pace, advance, speed, stage.dt), pace));
  store(people.waited + first, select(walks, next_wait(waited, pace, stage.dt), waited));

  const SortingGrid& grid = stage.grid;
  const Surface& on = stage.ground.surfaces[surface];
  const Whole row = hn::Add(truncated((y - on.low.y) * grid.rows_per_metre), whole(on.first_row));
  const Whole column = hn::Add(truncated((x - on.low.x) * grid.columns_per_metre),
                               whole(static_cast<std::int32_t>(grid.column_reach)));
  store_whole(stage.keys + first,
              hn::Add(hn::ShiftLeftSame(row, static_cast<int>(grid.column_bits)), column));

  for_each_lane(~plain, [&](int lane) { move_alone(stage, first + lane); });
  if (stage.motions == nullptr) return;
  for_each_lane(plain, [&](int lane) {
    const int slot = first + lane;
    stage.motions[people.id[slot]] = {{people.x[slot], people.y[slot]},
                                      {intents.velocity_x[slot], intents.velocity_y[slot]},
                                      surface,
                                      stage.step + 1};
  });
}

void run_items(const FindDesiredDirection stage, int first, int end) {
  constexpr int kVectors = 8;
  std::array<Underfoot, kVectors> under{};
  for (int batch = first; batch < end; batch += kVectors * kLanes) {
    const int batch_end = std::min(batch + kVectors * kLanes, end);
    const auto is_vector = [&](int slot) FOOTFALL_LANES_LAMBDA {
      return stage.followers == nullptr && is_one_vector(stage, slot, batch_end);
    };
    for (int slot = batch; slot < batch_end; slot += kLanes) {
      if (is_vector(slot)) look_underfoot(stage, slot, under[(slot - batch) / kLanes]);
    }
    for (int slot = batch; slot < batch_end; slot += kLanes) {
      if (is_vector(slot)) {
        read_open_ground(stage, slot, under[(slot - batch) / kLanes]);
        continue;
      }
      for (int alone = slot; alone < std::min(slot + kLanes, batch_end); ++alone) {
        desired_direction_alone(stage, alone);
      }
    }
  }
}

void run_items(const Move stage, int first, int end) {
  for (int slot = first; slot < end; slot += kLanes) {
    if (stage.followers == nullptr && is_one_vector(stage, slot, end)) {
      move_on_open_ground(stage, slot);
      continue;
    }
    for (int alone = slot; alone < std::min(slot + kLanes, end); ++alone) move_alone(stage, alone);
  }
}
