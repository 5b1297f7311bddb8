// The Move stage for a step that meets nothing, as most do.
// Included once for each lane type; see kernels/README.md.

// Records the step of those `asked`, which ends on that surface.
FOOTFALL_INLINE void walk(const Move& stage, Batch we, const Surface& surface, Vec from, Vec to,
                          Mask asked) {
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  to = select(asked, to, from);
  we.write(people.x, people.y, to);
  we.write(people.distance, we.read(people.distance) + length(to - from));
  we.write_whole(stage.keys, key_bits(stage.grid, surface, to));

  const Real speed = we.read(intents.speed);
  const Mask walks = asked & (speed > 0.0F);
  if (!any(walks)) return;
  const Real advance = dot(to - from, we.read(intents.route_x, intents.route_y));
  const Real pace = we.read(people.pace);
  const Real blended = pace + (advance / (speed * kPaceTime) - pace * stage.dt * (1 / kPaceTime));
  we.write(people.pace, select(walks, clamp(blended, kLeastRecordedPace, 1.0F), pace));
  const Real waited = we.read(people.waited);
  we.write(people.waited,
           select(walks, keep(pace <= kFreePace, waited + keep(pace < kQueueingPace, stage.dt)),
                  waited));
}

// Who would cross a barrier, or come nearer to a wall than `constrain` lets them.
FOOTFALL_INLINE Mask meets_barrier(const Move& stage, Batch we, const Bins& bin, Vec from, Vec to,
                                   Mask asked) {
  const Real gap = we.read(stage.intents.wall_gap);
  asked = asked & (gap < kNoWall);
  if (!any(asked)) return asked;
  const Whole field = we.read_whole(stage.people.tag) & kMostFields;
  const Whole body = pick(&stage.fields.fields->body, field * kWordsOfField);
  Mask meets = first_lanes(0);
  Real least = kFar;
  for (Items items(stage.ground, bin.barriers, bin.walls, asked); items.next();) {
    const BarrierView barrier = barrier_of(stage.ground, items, body);
    const Mask stops = items.lanes & barrier.stops;
    const Vec offset = offset_from(barrier.edge, to);
    least = min(least, select(stops & barrier.is_wall, dot(offset, offset), kFar));
    meets = meets | (stops & crosses(barrier.edge, from, to));
  }
  const Real radius = we.read(stage.people.radius);
  const Real wanted = radius + min(0.0F, gap + kWallRelease * stage.dt);
  return meets | (sqrt(least) < max(wanted - kWallTolerance, radius + min(-kWallGive, gap)));
}

// Who would cross an opening, a door or a measuring line. It notes those who queue at a merge.
FOOTFALL_INLINE Mask meets_line(const Move& stage, Batch we, const Bins& bin, Vec from, Vec to,
                                Mask asked) {
  const Ground& ground = stage.ground;
  const Mask queues =
      (we.read(stage.intents.speed) > 0.0F) & (we.read(stage.people.pace) < kQueueingPace);
  Mask meets = first_lanes(0);
  for (Items items(ground, bin.openings, bin.measures, asked); items.next();) {
    const OpeningView line = opening_of(ground, items, 0);
    meets = meets | (items.lanes & crosses(line.edge, from, to));
    Mask merges = items.lanes & queues & (line.merge != kNone);
    if (!any(merges)) continue;
    merges = merges & (length(offset_from(line.edge, from)) < line.merge_reach);
    const auto merge = spill(line.merge);
    const auto stream = spill(stream_of(stage, we, line.merge_reach));
    for (const int lane : EachLane(merges)) {
      atomic_max(stage.fixtures.merge_states[merge[lane]].queued_at[stream[lane]], stage.step);
    }
  }
  for (Items items(ground, bin.measures, bin.end, asked); items.next();) {
    meets = meets | (items.lanes & crosses(edge_of(ground.measure_edges, items), from, to));
    const Whole gate = gate_of(ground, items);
    const Mask is_gate = items.lanes & (gate != kNone);
    if (!any(is_gate)) continue;
    meets = meets | (is_gate & (pick(stage.fixtures.gate_is_shut, keep(is_gate, gate)) != 0));
  }
  return meets;
}

// Moves those whose step meets nothing, and returns the rest, who are left as they were.
FOOTFALL_INLINE Mask move_plainly(const Move& stage, Batch we) {
  const People& people = stage.people;
  const Intents& intents = stage.intents;
  const int surface = surface_of(people.tag[we.first]);
  const Bins bin = bins_at(stage.ground, we.read_whole(intents.bin));
  const Vec from = we.read(people.x, people.y);
  const Vec velocity = limited_velocity(intents, we);
  const Vec step = velocity * stage.dt;
  const Vec to = from + step;

  const Mask is_pushed = (we.read(intents.speed) == 0.0F) & (dot(step, step) > 0.0F);
  Mask is_plain = we.lanes() & (!is_pushed) & (bin.zones == bin.openings);
  Mask may_choose = bin.openings != bin.end;
  if (stage.followers != nullptr) {
    const Real near = 1.5F * we.read(people.radius) + length(step) + kNearOwnGoal;
    is_plain = is_plain & ((we.read(intents.cost_to_go) > near) |
                           (we.read_whole(people.start_step) > stage.step));
    may_choose = we.lanes();
  }
  if (stage.ways.chosen != nullptr && any(is_plain & may_choose)) {
    is_plain = is_plain &
               !(may_choose & (pick(stage.ways.chosen, we.read_whole(people.id)) == kInOpening));
  }
  is_plain = is_plain & !meets_barrier(stage, we, bin, from, to, is_plain);
  is_plain = is_plain & !meets_line(stage, we, bin, from, to, is_plain);
  if (kLanes == 1 && !any(is_plain)) return we.lanes();

  const Real limit = we.read(intents.speed_limit);
  if (any(limit < kFar)) {
    we.write(intents.velocity_x, intents.velocity_y,
             select(is_plain, velocity, we.read(intents.velocity_x, intents.velocity_y)));
    for (const int lane : EachLane(is_plain & (limit < kHeldSpeed)))
      end_stall(people, we.first + lane);
  }
  if (stage.motions != nullptr) {
    for (const int lane : EachLane(is_plain)) {
      record_motion(stage, we.first + lane, surface, lane_of(from, lane), lane_of(to, lane));
    }
  }
  walk(stage, we, stage.ground.surfaces[surface], from, to, is_plain);
  return we.lanes() & !is_plain;
}
