// How the openings and merges ahead hold people back; see openings.hpp and merges.hpp.
// Included once for each lane type; see kernels/README.md.

// From the point to the line, or kFar if the way does not lead there.
FOOTFALL_INLINE Real distance_ahead(const OpeningView& line, Vec point, Vec offset, Vec way) {
  const Mask nears = dot(offset, way) < 0.0F;
  const Line& edge = line.edge;
  const Vec along = edge.b - edge.a;
  const Real straight_on =
      select(crosses(edge, point, point + way * kApproach),
             abs(cross(along, edge.a - point)) / max(abs(cross(along, way)), 1e-9F), kFar);
  // Whoever comes round the corner of a flight steps onto it sideways.
  const Real to_flight =
      select(is_left_of(edge, point),
             select(nears & (length(offset) < kBeyondOpening), length(offset), straight_on), kFar);
  // A shallow exit takes in people whose way would never meet its edge.
  return select(line.is_exit, select(nears, length(offset), kFar),
                select(line.is_flight, to_flight, straight_on));
}

// Those who turn beyond a narrow door fall into one file at its jamb. At their ordinary headway
// that file would carry less than the door does, so they keep up their haste until they are clear
// of it.
FOOTFALL_INLINE Mask is_clearing(const FindDesiredDirection& stage, Batch we,
                                 const OpeningView& line, Vec point, Real distance, Mask asked) {
  asked = asked & (!line.is_flight) &
          (distance < min(kApproach, kSeveralFiles - length(line.edge.b - line.edge.a)));
  if (!any(asked)) return asked;
  const Whole last =
      pick(&stage.fixtures.recalls->last_opening, we.read_whole(stage.people.id) * kWordsOfRecall);
  return asked & (last == passage_through(line.opening, !is_left_of(line.edge, point)));
}

// The MergeState::Stream of each, at a merge with that reach.
template <typename AnyStage>
FOOTFALL_INLINE Whole stream_of(const AnyStage& stage, Batch we, Real merge_reach) {
  const People& people = stage.people;
  if (stage.ground.surfaces[surface_of(people.tag[we.first])].flight != kNone) {
    return int{MergeState::kFromFlight};
  }
  const Real left_at =
      pick(&stage.fixtures.recalls->left_flight_at, we.read_whole(people.id) * kWordsOfRecall);
  return select((left_at > 0.0F) & (we.read(people.distance) - left_at < 3.0F * merge_reach),
                Whole(int{MergeState::kFromFlight}), Whole(int{MergeState::kFromFloor}));
}

// Whether the flight is nearer to their goal than they are. So a full flight never holds up the
// first of a queue that it feeds, or each would wait for the other.
FOOTFALL_INLINE Mask lies_ahead(const FindDesiredDirection& stage, Batch we,
                                const OpeningEdge& line, Mask asked) {
  Mask is_ahead = first_lanes(0);
  for (Groups field{we.read_whole(stage.people.tag) & kMostFields, asked}; field.next();) {
    is_ahead = is_ahead | (field.lanes & (we.read(stage.intents.cost_to_go) >
                                          cost_on_flight(stage, field.value, line)));
  }
  return is_ahead;
}

// Who waits for room on a full flight. Someone who walks along its end may seem to make for it too.
// If they waited, they would keep those on it from leaving.
FOOTFALL_INLINE Mask waits_for_room(const FindDesiredDirection& stage, Batch we,
                                    const OpeningEdge& line, Vec way, Mask asked) {
  for (const int lane : EachLane(asked)) {
    if (has_just_left(stage, we.first + lane, line.flight)) asked = asked & !only_lane(lane);
  }
  const Vec2 along = line.edge.b - line.edge.a;
  const Mask walks_along =
      asked & (abs(cross(Vec(along), way)) < kShallowestCrossing * length(along));
  return (asked & !walks_along) | lies_ahead(stage, we, line, walks_along);
}

struct Approaching {
  Mask is_at_opening = first_lanes(0);
  Mask is_held_on_landing = first_lanes(0);  // by a full flight
  Real speed_limit = kFar;                   // m/s
  Real lead = 0.0F;                          // of their stream in a merge; see lead_of
};

// For those `asked`, who are at its merge.
FOOTFALL_INLINE void heed_merge(const FindDesiredDirection& stage, Batch we,
                                const OpeningEdge& line, Mask asked, Approaching& ahead) {
  const float of_floor = lead_of(stage, line, MergeState::kFromFloor);
  const float of_flight = lead_of(stage, line, MergeState::kFromFlight);
  if (of_floor != 0 || of_flight != 0) {
    const Mask is_from_floor =
        stream_of(stage, we, line.merge_reach) == int{MergeState::kFromFloor};
    ahead.lead = ahead.lead + keep(asked, select(is_from_floor, of_floor, of_flight));
  }
  if (!is_filled_to(stage, line, kBackedUp)) return;
  const Mask is_held = lies_ahead(stage, we, line, asked);
  ahead.is_held_on_landing = ahead.is_held_on_landing | is_held;
  ahead.speed_limit = select(is_held, min(ahead.speed_limit, kWaitingLimit), ahead.speed_limit);
}

// For those `asked`, whose way meets the line after that distance.
FOOTFALL_INLINE void heed_line(const FindDesiredDirection& stage, Batch we, const OpeningEdge& line,
                               Vec way, Real distance, Mask asked, Approaching& ahead) {
  for (const int lane : EachLane(line.exit != kNone ? asked : first_lanes(0))) {
    if (!leaves_by(stage, we.first + lane, line)) asked = asked & !only_lane(lane);
  }
  ahead.is_at_opening = ahead.is_at_opening | asked;
  Real& limit = ahead.speed_limit;
  if (is_filled_to(stage, line, 1)) {
    limit =
        select(waits_for_room(stage, we, line, way, asked),
               min(limit, max(distance - kBeforeFullFlight, 0.0F) * (1 / kStoppingTime)), limit);
  }
  const Word64 free_at = stage.fixtures.opening_states[line.opening].free_at;
  const Word64 now = tick_at(stage.step, stage.dt);
  if (free_at <= now) return;
  const auto booked = static_cast<float>(free_at - now);
  limit = select(asked, min(limit, (distance + kBeyondOpening) * kTicksPerSecond / booked), limit);
}

FOOTFALL_INLINE Approaching openings_ahead(const FindDesiredDirection& stage, Batch we,
                                           const Bins& bin, Whole body, Vec point, Vec way,
                                           Mask asked) {
  const Ground& ground = stage.ground;
  Approaching ahead{};
  for (Items items(ground, bin.openings, bin.measures, asked); items.next();) {
    const OpeningView line = opening_of(ground, items, body);
    const Vec offset = offset_from(line.edge, point);
    const Real distance = distance_ahead(line, point, offset, way);
    const Mask comes = items.lanes & (distance <= kApproach) & line.is_for_body;
    const Mask merges = items.lanes & (length(offset) < line.merge_reach);
    ahead.is_at_opening =
        ahead.is_at_opening | is_clearing(stage, we, line, point, length(offset), items.lanes);
    if (!any(comes | merges)) continue;
    for (Groups item{load(items.item), static_cast<Mask>(comes | merges)}; item.next();) {
      const OpeningEdge& shared = ground.opening_edges[item.value];
      if (any(item.lanes & merges)) heed_merge(stage, we, shared, item.lanes & merges, ahead);
      if (any(item.lanes & comes))
        heed_line(stage, we, shared, way, distance, item.lanes & comes, ahead);
    }
  }
  return ahead;
}

// What steering has chosen, within the speed limit.
FOOTFALL_INLINE Vec limited_velocity(const Intents& intents, Batch we) {
  return at_most(we.read(intents.velocity_x, intents.velocity_y), we.read(intents.speed_limit));
}
