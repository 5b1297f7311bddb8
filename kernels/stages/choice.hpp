// Each person's choice of a way, by the walk and by the forecast for the time when they get there.
#pragma once

#include "kernels/stages/openings.hpp"
#include "kernels/stages/routes.hpp"

namespace footfall::kernels {

// People keep their way unless another saves this share of their time, and so many seconds. Each
// time that they have changed it, both double.
inline constexpr float kClearGain = 0.1F;
inline constexpr float kLeastGain = 3;
// Those who have not set off lose nothing by changing their mind, and need only this (s).
inline constexpr float kLeastIdleGain = 1;
// Someone who is held up this near to the end of another way is in the way there (m). They take it
// for any gain.
inline constexpr float kAtHand = 2;
// In one round, people close this share of the difference between two ways.
inline constexpr float kClosedShare = 0.5F;

// A queue stands in the way of passers-by if those within the first time of it would wait for the
// second (s).
inline constexpr float kQueueReach = 3;
inline constexpr float kHarmlessWait = 2;
// A way leads past an opening if it shares this much of the walk there.
inline constexpr float kSharedWalk = 0.7F;

// Where someone chooses from.
struct Standpoint {
  const Surface& surface;
  int field;
  Footing footing;
  Vec2 point;
  float speed;
  float start;  // seconds until they set off
};

template <typename Stage>
FOOTFALL_INLINE Standpoint standpoint_of(const Stage& stage, int slot) {
  const People& people = stage.people;
  const Surface& surface = stage.ground.surfaces[surface_of(people.tag[slot])];
  const int field = field_of(people.tag[slot]);
  const Vec2 point{people.x[slot], people.y[slot]};
  return {surface,
          field,
          footing_at(stage.ground, surface, stage.fields.fields[field].body, point, true),
          point,
          people.free_speed[slot],
          max(static_cast<float>(people.start_step[slot] - stage.step), 0) * stage.dt};
}

struct Option {
  int way = kNone;
  float walk = kFar;    // to its end, m
  float length = kFar;  // of the whole trip, m
  float time = kFar;    // for it, from setting off, s
  Moment arrival{};     // at the end of the way
};

// For someone that far from its end, who sets off after `start`. It has no way if that is none for
// them.
FOOTFALL_INLINE Option option_by(const Way& way, const WayForecast& forecast, int number,
                                 float walk, float speed, float start) {
  if (!is_in_range(way, walk) || way.rest >= kFar) return {};
  const Moment arrival = moment_of(start + walk / speed);
  const float length = walk + way.rest;
  return {number, walk, length,
          length / speed + value_at(forecast.delay, arrival) - forecast.appeal, arrival};
}

FOOTFALL_INLINE Option option_of(const Ground& ground, const Ways& ways, const Standpoint& from,
                                 int number) {
  const Way& way = ways.ways[number];
  const Route route =
      route_from_node(ground, from.surface, guide_by_way(ways, way), from.footing.cell, from.point);
  return option_by(way, ways.forecasts[number], number, route.cost, from.speed, from.start);
}

struct Weighing {
  Option shortest;
  Option quickest;
  Option nearest;
  Option own;
  Option with_group;  // the quickest of their group's stream
};

// Whoever is abreast of a side door gains by taking it, and its queue then stops the whole corridor
// while the door beyond stands idle. So people count the time that this would cost those behind
// them, up to that of walking on.
FOOTFALL_INLINE void favour_walking_on(const Ground& ground, const Ways& ways,
                                       const Standpoint& from, const std::int32_t* range,
                                       int behind, Weighing& found) {
  const Option near = found.quickest;
  if (near.way == kNone || ways.ways[near.way].end_tile == kNone) return;
  const Way& side = ways.ways[near.way];
  const WayForecast& queue = ways.forecasts[near.way];
  const float wait =
      value_at(queue.wait, moment_of(max(from.start + near.walk / from.speed, kQueueReach)));
  if (wait == 0) return;
  for (int entry = range[0]; entry < range[1]; ++entry) {
    const Way& way = ways.ways[ways.options[entry]];
    if (way.stream == side.stream || (behind != kNone && way.opening == behind)) continue;
    Option far = option_of(ground, ways, from, ways.options[entry]);
    const Flow* there = flows_of(ways.fields, ground, way.field, side.end_tile);
    if (far.way == kNone || far.length <= near.length || there == nullptr) continue;
    const bool is_own = far.way == found.own.way;
    if (!is_own && wait <= kHarmlessWait) continue;
    if (!is_own && far.walk - there[side.end_node].cost < kSharedWalk * near.walk) continue;
    const float followers = value_at(queue.behind, near.arrival) +
                            value_at(ways.forecasts[far.way].behind, far.arrival);
    far.time -=
        min(0.5F * followers * queue.own_interval, (far.length - near.length) / from.speed + wait) *
        (is_own ? 1 : min(wait / kHarmlessWait - 1, 1));
    if (is_own) found.own = far;
    if (far.time < found.quickest.time) found.quickest = far;
  }
}

// Ways through the opening `behind` are left out.
FOOTFALL_INLINE Weighing weigh_ways(const Ground& ground, const Ways& ways, const Standpoint& from,
                                    int own, int stream, int behind) {
  Weighing found;
  if (from.footing.tile == kNone) return found;
  const std::int32_t* range =
      ways.first_option + std::int64_t{from.field} * ground.tile_count + from.footing.tile;
  for (int entry = range[0]; entry < range[1]; ++entry) {
    const Way& way = ways.ways[ways.options[entry]];
    if (behind != kNone && way.opening == behind) continue;
    Option option = option_of(ground, ways, from, ways.options[entry]);
    if (option.way != kNone && option.way == own) option.time += ways.forecasts[own].own_appeal;
    if (option.length < found.shortest.length) found.shortest = option;
    if (option.time < found.quickest.time) found.quickest = option;
    if (option.walk < found.nearest.walk) found.nearest = option;
    if (option.way == own) found.own = option;
    if (way.stream == stream && option.time < found.with_group.time) found.with_group = option;
  }
  favour_walking_on(ground, ways, from, range, behind, found);
  return found;
}

FOOTFALL_INLINE std::int32_t as_chosen(const Option& option, const Weighing& among) {
  return (option.way + 1) | (option.way != among.shortest.way ? kIsDetour : 0);
}

FOOTFALL_INLINE int group_of(const Fixtures& fixtures, std::uint32_t id) {
  return fixtures.trips != nullptr ? fixtures.trips[id].group : kNone;
}

// For someone who has come through an opening, out of a lift or into the scene, or has started on
// another leg.
FOOTFALL_INLINE void choose_afresh(const Move& stage, int slot, int behind) {
  if (stage.ways.chosen == nullptr ||
      !stage.fields.fields[field_of(stage.people.tag[slot])].has_choice) {
    return;
  }
  const std::uint32_t id = stage.people.id[slot];
  const Standpoint from = standpoint_of(stage, slot);
  const int group = group_of(stage.fixtures, id);
  const Weighing ways = weigh_ways(stage.ground, stage.ways, from, kNone,
                                   group != kNone ? stage.ways.group_streams[group] : 0, behind);
  stage.ways.chosen[id] = from.footing.tile == kNone     ? kInOpening
                          : ways.with_group.way != kNone ? as_chosen(ways.with_group, ways)
                                                         : as_chosen(ways.quickest, ways);
}

// The opening of the network that a step crosses, or kNone. Flights count as they are entered.
FOOTFALL_INLINE int opening_crossed(const Ground& ground, const Bin& bin, int body, Vec2 from,
                                    Place to) {
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
    const bool is_met = line.flight == kNone ? ends_ways(line, body)
                                             : line.is_in_network && line.flight == to.surface;
    if (is_met && crosses(line.edge, from, to.point)) return line.opening;
  }
  return kNone;
}

// Once the step from `start` has been taken.
FOOTFALL_INLINE void choose_beyond(const Move& stage, int slot, const Bin& bin, int body,
                                   Place start, Place end) {
  if (stage.ways.chosen == nullptr) return;
  const Ground& ground = stage.ground;
  int crossed = opening_crossed(ground, bin, body, start.point, end);
  if (crossed == kNone && end.surface != start.surface) {
    crossed = opening_crossed(ground, bin_at(ground, ground.surfaces[end.surface], end.point), body,
                              start.point, end);
  }
  const std::uint32_t id = stage.people.id[slot];
  if (crossed == kNone && stage.ways.chosen[id] != kInOpening) return;
  // Whoever is pushed over a line may well come back over it.
  const Way* way = way_of(stage.ways, id, field_of(stage.people.tag[slot]));
  choose_afresh(stage, slot, way != nullptr && way->opening == crossed ? crossed : kNone);
}

// The ways that someone can choose from, their own being the shortest if they have none.
FOOTFALL_INLINE Weighing weigh_own_ways(const Choose& stage, int slot, const Standpoint& from) {
  const Way* way = way_of(stage.ways, stage.people.id[slot], from.field);
  Weighing ways =
      weigh_ways(stage.ground, stage.ways, from,
                 way != nullptr ? static_cast<int>(way - stage.ways.ways) : kNone, 0, kNone);
  if (ways.own.way == kNone) ways.own = ways.shortest;
  return ways;
}

FOOTFALL_INLINE void stand_for_leader(const Choose& stage, int slot) {
  const std::uint32_t id = stage.people.id[slot];
  const int group = group_of(stage.fixtures, id);
  if (group != kNone) atomic_max(stage.leaders[group], ~id);
}

FOOTFALL_INLINE void count_person(const Choose& stage, int slot) {
  const std::uint32_t id = stage.people.id[slot];
  const Standpoint from = standpoint_of(stage, slot);
  if (from.footing.tile == kNone) return;
  const Way* way = way_of(stage.ways, id, from.field);
  Option own;
  if (way != nullptr) {
    own = option_of(stage.ground, stage.ways, from, static_cast<int>(way - stage.ways.ways));
  }
  if (own.way == kNone) own = weigh_own_ways(stage, slot, from).own;
  if (own.way != kNone) atomic_add(stage.bound[own.way * kSpans + own.arrival.span], 1);
}

// Those who gain most go first. They are mostly at the back of a queue, and free to leave it.
FOOTFALL_INLINE Word64 keenness_of(float gain) {
  const auto steps = static_cast<Word64>(floor_to_int(clamp(2 * gain, 0, 8000))) + 1;
  return steps * steps * steps;
}

FOOTFALL_INLINE void reconsider(const Choose& stage, int slot) {
  const std::uint32_t id = stage.people.id[slot];
  const Standpoint from = standpoint_of(stage, slot);
  if (from.footing.tile == kNone) return;
  const Weighing ways = weigh_own_ways(stage, slot, from);
  const Option& own = ways.own;
  const std::int32_t before = stage.ways.chosen[id];
  const std::int32_t changes = before > 0 && own.way != kNone ? before & kAllChanges : 0;
  stage.ways.chosen[id] = as_chosen(own, ways) | changes;
  const int group = group_of(stage.fixtures, id);
  if (own.way == ways.quickest.way) return;
  // Another gate of the same bank is a small matter, and each one's own.
  const bool is_same_bank =
      stage.ways.ways[own.way].stream == stage.ways.ways[ways.quickest.way].stream;
  if (group != kNone && stage.leaders[group] != ~id && !is_same_bank) return;

  if (ways.nearest.walk < kAtHand && ways.nearest.time < own.time && !stage.is_settling &&
      stage.people.pace[slot] < kQueueingPace) {
    stage.ways.chosen[id] = as_chosen(ways.nearest, ways) | changes;
    return;
  }

  const WayForecast& kept = stage.ways.forecasts[own.way];
  const WayForecast& other = stage.ways.forecasts[ways.quickest.way];
  // They are part of their own queue.
  const float time = own.time - min(kept.own_interval, value_at(kept.delay, own.arrival));
  const float gain = time - ways.quickest.time;
  const float at_stake = is_same_bank ? value_at(kept.wait, own.arrival) : time;
  const bool is_idle = stage.is_settling || from.start > 0;
  const auto reluctance = static_cast<float>(1 << (changes / kOneChange));
  const float needed =
      is_idle ? kLeastIdleGain : reluctance * max(kClearGain * at_stake, kLeastGain);
  if (gain <= needed) return;
  const float takers = kClosedShare * gain / max(kept.interval + other.interval, 1e-3F);
  const Word64 keenness = keenness_of(gain - needed);
  stage.wishes[slot] = as_chosen(ways.quickest, ways) |
                       (is_idle || changes == kAllChanges ? changes : changes + kOneChange);
  stage.claims[slot] = bits_of(max(takers, 1) * static_cast<float>(keenness));
  atomic_add(stage.keenness[stage.ways.ways[ways.quickest.way].queue], keenness);
}

// Of those who would rather take a way, only as many do as it has room for.
FOOTFALL_INLINE void change_way(const Choose& stage, int slot) {
  const std::uint32_t id = stage.people.id[slot];
  const auto wish = static_cast<std::int32_t>(stage.wishes[slot]);
  if (wish != kNoWay) {
    const float lot = static_cast<float>(mix(stage.fixtures, id, stage.round) >> 8) * 0x1p-24F;
    if (lot * static_cast<float>(stage.keenness[stage.ways.ways[way_number(wish)].queue]) <
        float_from_bits(stage.claims[slot])) {
      stage.ways.chosen[id] = wish;
      atomic_add(*stage.changes, 1);
    }
  }
  const int group = group_of(stage.fixtures, id);
  const Way* way = way_of(stage.ways, id, field_of(stage.people.tag[slot]));
  if (group != kNone && stage.leaders[group] == ~id && way != nullptr)
    stage.ways.group_streams[group] = way->stream;
}

FOOTFALL_INLINE void follow_group(const Choose& stage, int slot) {
  const std::uint32_t id = stage.people.id[slot];
  const int group = group_of(stage.fixtures, id);
  if (group == kNone || stage.leaders[group] == ~id) return;
  const int stream = stage.ways.group_streams[group];
  const Way* way = way_of(stage.ways, id, field_of(stage.people.tag[slot]));
  if (way != nullptr && way->stream == stream) return;
  const Weighing ways =
      weigh_ways(stage.ground, stage.ways, standpoint_of(stage, slot), kNone, stream, kNone);
  if (ways.with_group.way != kNone) stage.ways.chosen[id] = as_chosen(ways.with_group, ways);
}

FOOTFALL_INLINE void run_item(const Choose& stage, int slot) {
  if (stage.phase == Choose::kReconsider) stage.wishes[slot] = stage.claims[slot] = 0;
  if (stage.keys[slot] >= absent_key(stage.grid)) return;
  const Field& field = stage.fields.fields[field_of(stage.people.tag[slot])];
  if (stage.phase == Choose::kCount) return count_person(stage, slot);
  if (stage.phase == Choose::kFindLeaders) return stand_for_leader(stage, slot);
  if (!field.has_choice) return;
  if (stage.phase == Choose::kReconsider) return reconsider(stage, slot);
  if (stage.phase == Choose::kChange) return change_way(stage, slot);
  follow_group(stage, slot);
}

}  // namespace footfall::kernels
