// Holds the flow through each opening to its capacity.
//
// Each person who passes books one over the capacity of its time. Those who come up to it walk so
// as to be just beyond it when that time is up. The more it has passed, the slower they go, so the
// flow settles at the capacity and nobody has to stop.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// How far beyond (m).
inline constexpr float kBeyondOpening = 0.25F;
// People come to a stop this far before a flight that is full (m), over this time (s).
inline constexpr float kBeforeFullFlight = 0.1F;
inline constexpr float kStoppingTime = 1;
inline constexpr float kClearOfFlight = 5;  // m walked
// A flight holds up the landing before it from this share of its room on.
inline constexpr float kBackedUp = 0.8F;
// Nobody reaches this speed (m/s). As a limit it only tells steering that they wait for an opening.
inline constexpr float kWaitingLimit = 100;
// People leave an opening this wide in several files, whichever way they turn (m).
inline constexpr float kSeveralFiles = 2;
// Too narrow for two abreast (m).
inline constexpr float kFlightLane = 0.25F;
// People start to keep their lane at a bend below the first pace, and do so in full at the second.
inline constexpr float kLanePace = 0.95F;
inline constexpr float kFullLanePace = 0.85F;
// Someone queues below the first pace, and has left the queue above the second.
inline constexpr float kQueueingPace = 0.5F;
inline constexpr float kFreePace = 0.8F;

FOOTFALL_INLINE Word64 tick_at(std::int32_t step, float dt) {
  return static_cast<Word64>(step) * static_cast<Word64>(floor_to_int(dt * kTicksPerSecond + 0.5F));
}

FOOTFALL_INLINE bool is_for(const OpeningEdge& line, const Fields& fields, const Field& field) {
  return ((line.bodies >> field.body) & 1) != 0 &&
         (line.exit == kNone ||
          fields.uses_exit[field.goal * fields.destinations + line.exit] != 0);
}

// Its rim of tiles is empty, so the last row need not be exact.
template <typename Stage>
FOOTFALL_INLINE int people_on(const Stage& stage, int surface) {
  const Surface& on = stage.ground.surfaces[surface];
  const float height = static_cast<float>(on.tiles_y * kTileSide) * stage.ground.cell;
  return stage.row_start[on.first_row + static_cast<int>(height * stage.grid.rows_per_metre)] -
         stage.row_start[on.first_row];
}

// Whether a step would take someone onto a flight that has no room for them. When it has room for
// only a few, the lanes across its width take turns, so that a whole row does not step on at once.
FOOTFALL_INLINE bool overfills_flight(const Move& stage, const Bin& bin, int flight, Vec2 point) {
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const OpeningEdge& line = stage.ground.opening_edges[stage.ground.bin_items[item]];
    if (line.flight != flight) continue;
    const int room = line.room - people_on(stage, flight);
    if (room <= 0) return true;
    const int lanes = static_cast<int>(length(line.edge.b - line.edge.a) * (1 / kFlightLane)) + 1;
    const int lane = static_cast<int>(length(point - line.edge.a) * (1 / kFlightLane));
    return (lane + stage.step) % ((lanes + room - 1) / room) != 0;
  }
  return false;
}

FOOTFALL_INLINE bool is_filled_to(const FindDesiredDirection& stage, const OpeningEdge& line,
                                  float share) {
  return line.flight != kNone &&
         static_cast<float>(people_on(stage, line.flight)) >= share * static_cast<float>(line.room);
}

// The cost to go from the first step of a flight, by the field to someone's goal (m).
FOOTFALL_INLINE float cost_on_flight(const FindDesiredDirection& stage, int field,
                                     const OpeningEdge& line) {
  if (stage.fields.fields[field].has_own_goals) return kFar;
  const Surface& flight = stage.ground.surfaces[line.flight];
  const Edge& edge = line.edge;
  const Vec2 first_step =
      (edge.a + edge.b) * 0.5F - left_of(unit_or(edge.b - edge.a, {0, 0})) * stage.ground.cell;
  return route_from_node(stage.ground, flight, guide_by_field(stage.fields, field),
                         cell_at(stage.ground, flight, first_step), first_step)
      .cost;
}

// Someone who turns round the end of the flight that they came by seems to make for it. If they
// waited for room on it, those on it would wait for them.
FOOTFALL_INLINE bool has_just_left(const FindDesiredDirection& stage, int slot, int flight) {
  const Recall& recall = stage.fixtures.recalls[stage.people.id[slot]];
  return recall.left_flight_at > 0 && recall.last_flight == stage.ground.surfaces[flight].flight &&
         stage.people.distance[slot] - recall.left_flight_at < kClearOfFlight;
}

FOOTFALL_INLINE bool leaves_by(const FindDesiredDirection& stage, int slot,
                               const OpeningEdge& line) {
  const int field = field_of(stage.people.tag[slot]);
  return is_for(line, stage.fields, stage.fields.fields[field]) &&
         !passes_by(stage.ways, stage.people.id[slot], field, line.exit);
}

FOOTFALL_INLINE void book_opening(const Move& stage, int slot, const OpeningEdge& line) {
  OpeningState& state = stage.fixtures.opening_states[line.opening];
  atomic_max(state.free_at, tick_at(stage.step, stage.dt));
  atomic_add(state.free_at, line.interval);
  atomic_add(state.passed, 1);
  float& waited = stage.people.waited[slot];
  if (waited == 0 || stage.intents.speed_limit[slot] >= stage.people.free_speed[slot]) return;
  atomic_add(state.held, 1);
  atomic_max(state.longest_wait,
             static_cast<std::uint32_t>(floor_to_int(waited / stage.dt + 0.5F)));
  waited = 0;
}

// Someone who is jostled to and fro over a line counts once.
FOOTFALL_INLINE void pass_openings(const Move& stage, int slot, const Bin& bin, const Field& field,
                                   Vec2 from, Vec2 to) {
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const OpeningEdge& line = stage.ground.opening_edges[stage.ground.bin_items[item]];
    const Edge& edge = line.edge;
    if (line.exit != kNone || !passes_line(edge, from, to) || !is_for(line, stage.fields, field)) {
      continue;
    }
    const bool is_from_left = is_left_of(edge, from);
    const Vec2 route{stage.intents.route_x[slot], stage.intents.route_y[slot]};
    const bool is_pushed = cross(edge.b - edge.a, route) * (is_from_left ? -1.0F : 1.0F) <= 0;
    if (line.flight != kNone ? !is_from_left : is_pushed) continue;
    const std::uint32_t id = stage.people.id[slot];
    const bool is_back =
        stage.fixtures.recalls[id].last_opening == passage_through(line.opening, !is_from_left);
    // Rounding the corner at its end may bring someone back over a line that they are done with.
    const Way* way = way_of(stage.ways, id, field_of(stage.people.tag[slot]));
    if (is_back && line.is_in_network && line.flight == kNone &&
        (way != nullptr ? way->opening != line.opening : is_in_opening(stage.ways, id))) {
      continue;
    }
    std::int32_t& last = stage.fixtures.recalls[stage.people.id[slot]].last_opening;
    const std::int32_t passage = passage_through(line.opening, is_from_left);
    if (last == passage) continue;
    last = passage;
    book_opening(stage, slot, line);
  }
}

// By the nearest of the exit's doors.
FOOTFALL_INLINE void pass_exit(const Move& stage, int slot, const Bin& bin, const Field& field,
                               int exit, Vec2 point) {
  const OpeningEdge* nearest = nullptr;
  float least = kApproach;
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const OpeningEdge& line = stage.ground.opening_edges[stage.ground.bin_items[item]];
    if (line.exit != exit || !is_for(line, stage.fields, field)) continue;
    const float distance = length(offset_from(line.edge, point));
    if (distance < least) nearest = &line;
    least = min(least, distance);
  }
  if (nearest != nullptr) book_opening(stage, slot, *nearest);
}

}  // namespace footfall::kernels
