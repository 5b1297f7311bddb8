// Riders are out of the scene, as those yet to appear are, and stand ready on their stop's landing.
#pragma once

#include "kernels/stages/gates.hpp"

namespace footfall::kernels {

// Those who wait for a lift stop this near to its hub (m).
inline constexpr float kNearHub = 0.5F;

// Once loaded it only discharges. It goes by who is waiting now, so it makes no trip for those whom
// another car of the bank has taken.
FOOTFALL_INLINE int next_stop_in_evacuation(const Fixtures& fixtures, const Car& car,
                                            const CarState& state) {
  if (state.load > 0) return car.discharge - car.first_stop;
  int chosen = kNone;
  for (int stop = car.first_stop; stop < car.end_stop; ++stop) {
    if (fixtures.claims[stop_claims(fixtures, stop)] == 0) continue;
    if (chosen == kNone || fixtures.stops[stop].rank < fixtures.stops[chosen].rank) chosen = stop;
  }
  return chosen != kNone ? chosen - car.first_stop : kNone;
}

// A loaded car keeps its direction, and stops for calls on the way while it has room. An empty one
// goes to the oldest call. kNone if there is nowhere to go.
FOOTFALL_INLINE int next_stop(const Fixtures& fixtures, const Car& car, CarState& state) {
  if (car.discharge != kNone) return next_stop_in_evacuation(fixtures, car, state);
  const StopState* stops = fixtures.stop_states + car.first_stop;
  const int count = car.end_stop - car.first_stop;
  int chosen = kNone;
  if (state.load == 0) {
    for (int stop = count - 1; stop >= 0; --stop) {
      if (stops[stop].called_at == 0) continue;
      if (chosen == kNone || stops[stop].called_at < stops[chosen].called_at) chosen = stop;
    }
    return chosen;
  }
  for (int attempt = 0; attempt < 2; ++attempt) {
    const int way = state.is_going_down != 0 ? -1 : 1;
    int call = kNone;
    for (int stop = state.stop + way; stop >= 0 && stop < count; stop += way) {
      if (stops[stop].load_to_come > 0) return call != kNone ? call : stop;
      const bool fits = fixtures.claims[stop_claims(fixtures, car.first_stop + stop)] != 0;
      if (call == kNone && fits) call = stop;
    }
    state.is_going_down ^= 1;
  }
  return state.stop;
}

FOOTFALL_INLINE void operate_car(const Operate& stage, int index) {
  const Fixtures& fixtures = stage.fixtures;
  const Car& car = fixtures.cars[index];
  CarState& state = fixtures.car_states[index];
  for (int stop = car.first_stop; stop < car.end_stop; ++stop) {
    std::int32_t& called_at = fixtures.stop_states[stop].called_at;
    if (called_at == 0 && fixtures.claims[stop_claims(fixtures, stop)] != 0) called_at = stage.step;
  }
  state.is_serving = 0;
  if (stage.step < state.busy_until) return;

  const int here = car.first_stop + state.stop;
  if (state.has_doors_open != 0) {
    if (fixtures.stop_states[here].load_to_come > 0 ||
        fixtures.claims[stop_claims(fixtures, here)] != 0) {
      state.is_serving = 1;
      return;
    }
    fixtures.stop_states[here].called_at = 0;
    state.has_doors_open = 0;
    state.busy_until = stage.step + car.door_steps;
    return;
  }
  const int next = next_stop(fixtures, car, state);
  if (next == kNone) return;
  const float way =
      abs(fixtures.stops[car.first_stop + next].elevation - fixtures.stops[here].elevation);
  state.stop = next;
  state.has_doors_open = 1;
  state.busy_until =
      stage.step + static_cast<int>(min(way * car.steps_per_metre + 0.5F, 1e8F)) + car.door_steps;
}

FOOTFALL_INLINE bool is_serving(const Fixtures& fixtures, int stop) {
  const int car = fixtures.stops[stop].car;
  return fixtures.car_states[car].is_serving != 0 &&
         fixtures.cars[car].first_stop + fixtures.car_states[car].stop == stop;
}

FOOTFALL_INLINE const Hub& hub_of(const Fixtures& fixtures, int body, int stop) {
  return fixtures.hubs[body * fixtures.stop_count + stop];
}

// The stop on that surface of the car that calls at `from`, or kNone.
FOOTFALL_INLINE int stop_on(const Fixtures& fixtures, int surface, int body, int from) {
  const Car& car = fixtures.cars[fixtures.stops[from].car];
  for (int stop = car.first_stop; stop < car.end_stop; ++stop) {
    if (offers_ride(car, from, stop) && fixtures.stops[stop].surface == surface &&
        hub_of(fixtures, body, stop).tile != kNone) {
      return stop;
    }
  }
  return kNone;
}

// The stop to which a way leads by lift from this one, or kNone. Any car of the landing will do.
FOOTFALL_INLINE int stop_by_way(const Fixtures& fixtures, const Way& way, int body, int from) {
  if (way.stop == kNone) return kNone;
  const Hub& here = hub_of(fixtures, body, from);
  const Hub& meant = hub_of(fixtures, body, way.stop);
  return here.tile == meant.tile && here.node == meant.node
             ? stop_on(fixtures, way.beyond, body, from)
             : kNone;
}

// The same for a field.
template <typename Stage>
FOOTFALL_INLINE int stop_by_field(const Stage& stage, int field, int from, float cost_to_go) {
  const Fixtures& fixtures = stage.fixtures;
  const Car& car = fixtures.cars[fixtures.stops[from].car];
  const int body = stage.fields.fields[field].body;
  float here = kFar;
  float least = kFar;
  int best = kNone;
  for (int stop = car.first_stop; stop < car.end_stop; ++stop) {
    const Hub& hub = hub_of(fixtures, body, stop);
    const Flow* flows = flows_of(stage.fields, stage.ground, field, hub.tile);
    if (flows == nullptr) continue;
    const float cost = flows[hub.node].cost;
    const float by_lift = cost + ride_cost(car, fixtures.stops[from], fixtures.stops[stop]);
    if (stop == from) {
      here = cost;
    } else if (by_lift < least && offers_ride(car, from, stop)) {
      least = by_lift;
      best = stop;
    }
  }
  // Once on the landing, any car that comes will do, though routing may count on a better one.
  const bool rides = least <= here + 0.5F * car.least_cost && cost_to_go > here - kNearHub;
  return rides ? best : kNone;
}

template <typename Stage>
FOOTFALL_INLINE int wanted_stop(const Stage& stage, int slot, int from) {
  const int field = field_of(stage.people.tag[slot]);
  if (stage.fields.fields[field].has_own_goals) {
    const PathFollower& follower = stage.followers[stage.people.id[slot]];
    const bool rides = (follower.flags & PathFollower::kHasTarget) != 0 && follower.passage < kNone;
    return rides ? stop_on(stage.fixtures, ride_to(follower.passage),
                           stage.fields.fields[field].body, from)
                 : kNone;
  }
  const Way* way = way_of(stage.ways, stage.people.id[slot], field);
  return way != nullptr ? stop_by_way(stage.fixtures, *way, stage.fields.fields[field].body, from)
                        : stop_by_field(stage, field, from, stage.intents.cost_to_go[slot]);
}

// Large bodies go first, or they would never find room. The rest take turns at random.
FOOTFALL_INLINE std::uint32_t boarding_key(const People& people, int slot, std::int32_t step) {
  const std::uint32_t turn =
      (people.id[slot] + static_cast<std::uint32_t>(step) * 0x7FEB352DU) * 0x846CA68BU;
  return (load_of(people.radius[slot]) > 2 ? 1U << 31 : 0) | (turn & INT32_MAX);
}

// For someone on the landing of a stop.
FOOTFALL_INLINE void claim_ride(const Claim& stage, int slot, int stop) {
  const Fixtures& fixtures = stage.fixtures;
  const People& people = stage.people;
  const int field = field_of(people.tag[slot]);
  const int wanted = wanted_stop(stage, slot, stop);
  if (wanted == kNone) return;
  end_stall(people, slot);
  const Vec2 hub = hub_of(fixtures, stage.fields.fields[field].body, stop).point;
  const Vec2 to_hub = hub - Vec2{people.x[slot], people.y[slot]};
  if (length(to_hub) < kNearHub) {
    // They stop pressing on, and still give way.
    const Vec2 way = unit_or(to_hub, {0, 0});
    const Vec2 velocity{stage.intents.velocity_x[slot], stage.intents.velocity_y[slot]};
    const Vec2 kept = velocity - way * max(dot(velocity, way), 0);
    stage.intents.velocity_x[slot] = kept.x;
    stage.intents.velocity_y[slot] = kept.y;
  }

  const int car = fixtures.stops[stop].car;
  if (fixtures.car_states[car].load + load_of(people.radius[slot]) > fixtures.cars[car].capacity) {
    return;
  }
  atomic_max(fixtures.claims[stop_claims(fixtures, stop)], boarding_key(people, slot, stage.step));
}

// One person a step and car gets here, so its state needs no atomics.
FOOTFALL_INLINE void change_load(const Move& stage, int stop, int load) {
  const int car = stage.fixtures.stops[stop].car;
  stage.fixtures.stop_states[stop].load_to_come += load;
  stage.fixtures.car_states[car].load += load;
  stage.fixtures.car_states[car].busy_until = stage.step + stage.fixtures.cars[car].boarding_steps;
}

FOOTFALL_INLINE bool boards(const Move& stage, int slot, int stop) {
  const Fixtures& fixtures = stage.fixtures;
  const People& people = stage.people;
  const std::uint32_t id = people.id[slot];
  const std::uint32_t* claims = fixtures.claims + stop_claims(fixtures, stop);
  if (!is_serving(fixtures, stop) || claims[1] != 0 || claims[0] == 0 ||
      claims[0] != boarding_key(people, slot, stage.step)) {
    return false;
  }
  Trip& trip = fixtures.trips[id];
  const int field = field_of(people.tag[slot]);
  trip.lift_stop = wanted_stop(stage, slot, stop);
  trip.is_riding = 1;
  change_load(stage, trip.lift_stop, load_of(people.radius[slot]));
  const Vec2 hub = hub_of(fixtures, stage.fields.fields[field].body, trip.lift_stop).point;
  people.x[slot] = hub.x;
  people.y[slot] = hub.y;
  people.tag[slot] = make_tag(fixtures.stops[trip.lift_stop].surface, field);
  people.pace[slot] = 1;
  return true;
}

FOOTFALL_INLINE bool alights(const Move& stage, int slot, Trip& trip) {
  const Fixtures& fixtures = stage.fixtures;
  if (fixtures.claims[stop_claims(fixtures, trip.lift_stop) + 1] !=
      turn_key(fixtures, stage.people.id[slot], stage.step)) {
    return false;
  }
  trip.is_riding = 0;
  change_load(stage, trip.lift_stop, -load_of(stage.people.radius[slot]));
  return true;
}

}  // namespace footfall::kernels
