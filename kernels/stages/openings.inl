// How the openings and merges ahead hold people back; see openings.hpp and merges.hpp.
// Included once for each lane type; see kernels/README.md.

// From the point to the line, or kFar if the way does not lead there.
FOOTFALL_INLINE Real distance_ahead(const OpeningEdge& line, Vec point, Vec offset, Vec way) {
  const Mask nears = dot(offset, way) < 0.0F;
  // A shallow exit takes in people whose way would never meet its edge.
  if (line.exit != kNone) return select(nears, length(offset), kFar);
  const Line edge = Line(line.edge);
  const Vec along = edge.b - edge.a;
  const Real straight_on =
      select(crosses(edge, point, point + way * kApproach),
             abs(cross(along, edge.a - point)) / max(abs(cross(along, way)), 1e-9F), kFar);
  if (line.flight == kNone) return straight_on;
  // Whoever comes round its corner steps onto it sideways.
  return select(is_left_of(edge, point),
                select(nears & (length(offset) < kBeyondOpening), length(offset), straight_on),
                kFar);
}

// Those who turn beyond a narrow door fall into one file at its jamb. At their ordinary headway
// that file would carry less than the door does, so they keep up their haste until they are clear
// of it.
FOOTFALL_INLINE Mask is_clearing(const FindDesiredDirection& stage, Batch we,
                                 const OpeningEdge& line, Vec point, Real distance, Mask asked) {
  if (line.flight != kNone) return first_lanes(0);
  asked = asked & (distance < min(kApproach, kSeveralFiles - length(line.edge.b - line.edge.a)));
  if (!any(asked)) return asked;
  const Whole last =
      pick(&stage.fixtures.recalls->last_opening, we.read_whole(stage.people.id) * kWordsOfRecall);
  return asked & (last == select(is_left_of(Line(line.edge), point), passage_through(line, false),
                                 passage_through(line, true)));
}

// `distance` is from the line.
FOOTFALL_INLINE Mask is_merging(const OpeningEdge& line, Real distance) {
  return distance < (line.merge != kNone ? line.merge_reach : 0);
}

template <typename AnyStage>
FOOTFALL_INLINE Mask is_from_flight(const AnyStage& stage, Batch we, const OpeningEdge& line) {
  const People& people = stage.people;
  if (stage.ground.surfaces[surface_of(people.tag[we.first])].flight != kNone) {
    return first_lanes(kLanes);
  }
  const Real left_at =
      pick(&stage.fixtures.recalls->left_flight_at, we.read_whole(people.id) * kWordsOfRecall);
  return (left_at > 0.0F) & (we.read(people.distance) - left_at < 3 * line.merge_reach);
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

FOOTFALL_INLINE Approaching openings_ahead(const FindDesiredDirection& stage, Batch we,
                                           const Bins& bin, Whole body, Vec point, Vec way) {
  Approaching ahead{};
  Real& limit = ahead.speed_limit;
  for (SharedItems items(stage.ground, bin.openings, bin.measures, we.lanes()); items.next();) {
    const OpeningEdge& line = stage.ground.opening_edges[items.item()];
    const Vec offset = offset_from(Line(line.edge), point);
    const Mask merges = items.lanes() & is_merging(line, length(offset));
    if (any(merges)) {
      const float of_floor = lead_of(stage, line, MergeState::kFromFloor);
      const float of_flight = lead_of(stage, line, MergeState::kFromFlight);
      if (of_floor != 0 || of_flight != 0) {
        ahead.lead =
            ahead.lead + keep(merges, select(is_from_flight(stage, we, line), of_flight, of_floor));
      }
      if (is_filled_to(stage, line, kBackedUp)) {
        const Mask is_held = lies_ahead(stage, we, line, merges);
        ahead.is_held_on_landing = ahead.is_held_on_landing | is_held;
        limit = select(is_held, min(limit, kWaitingLimit), limit);
      }
    }

    const Real distance = distance_ahead(line, point, offset, way);
    Mask comes = items.lanes() & (distance <= kApproach) & has_body(line.bodies, body);
    for (const int lane : EachLane(line.exit != kNone ? comes : first_lanes(0))) {
      if (!leaves_by(stage, we.first + lane, line)) comes = comes & !only_lane(lane);
    }
    ahead.is_at_opening = ahead.is_at_opening | comes |
                          is_clearing(stage, we, line, point, length(offset), items.lanes());
    if (!any(comes)) continue;
    if (is_filled_to(stage, line, 1)) {
      limit =
          select(waits_for_room(stage, we, line, way, comes),
                 min(limit, max(distance - kBeforeFullFlight, 0.0F) * (1 / kStoppingTime)), limit);
    }
    const Word64 free_at = stage.fixtures.opening_states[line.opening].free_at;
    const Word64 now = tick_at(stage.step, stage.dt);
    if (free_at <= now) continue;
    limit = select(comes,
                   min(limit, (distance + kBeyondOpening) * kTicksPerSecond /
                                  static_cast<float>(free_at - now)),
                   limit);
  }
  return ahead;
}

// What steering has chosen, within the speed limit.
FOOTFALL_INLINE Vec limited_velocity(const Intents& intents, Batch we) {
  return at_most(we.read(intents.velocity_x, intents.velocity_y), we.read(intents.speed_limit));
}
