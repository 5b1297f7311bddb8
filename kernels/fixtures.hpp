// What people meet on a journey besides ground and each other: doors that hold them, lifts,
// waypoints, sources and their own group.
//
// Several people may want one door, lift or place in the same step. Each writes a number that is
// unique to them into its word of `claims` with an atomic maximum. Whoever then finds their own
// number there has won, whatever the order of threads.
#pragma once

#include <cstdint>

#include "kernels/air.hpp"
#include "kernels/ground.hpp"
#include "kernels/people.hpp"

namespace footfall::kernels {

// A person's part in all that, by id. Scenes that need none of it hold none.
struct Trip {
  float
      speed_down;  // m/s on stairs, along the slope; if negative, its size is the speed on the plan
  float speed_up;
  std::int32_t first_leg;  // into Fixtures::legs
  std::int32_t leg;        // counted from there
  std::int32_t laps_left;  // zero for no end
  std::int32_t group;      // or kNone
  std::int32_t source;     // into Fixtures::sources until they appear, and else kNone
  std::int32_t lift_stop;  // the one that they ride to
  std::int32_t is_riding;
  std::int32_t spot;    // into Fixtures::spots while they make for a place to wait, and else kNone
  float exposure;       // extinction, summed over time
  float exposure_time;  // s
};

// The start_step of someone who stands for good, or until their team moves them on.
inline constexpr std::int32_t kNever = INT32_MAX;

// Bits for what someone knows, or has resolved on. Each set of them has its own Legs.
inline constexpr std::uint32_t kHasSeenSmoke = 1;
inline constexpr std::uint32_t kTriesAnyExit = 2;  // and not only those that are familiar
inline constexpr std::uint32_t kSeeksRefuge = 4;
inline constexpr std::uint32_t kFirstClosure = 8;
inline constexpr int kMostClosureFacts = 3;
inline constexpr std::uint32_t kClosureFacts = 7 * kFirstClosure;
// These two change no leg.
inline constexpr std::uint32_t kNeedsHelp = 64;
inline constexpr std::uint32_t kIsOnDuty = 128;  // so they do not leave when they get there

// By id, in scenes with smoke, closures, unfamiliar exits, refuges or teams. It starts as zeros.
struct Situation {
  std::uint32_t facts;
  std::uint32_t heard;        // closures, until the step's next stage
  std::int32_t sheltered_at;  // the number of steps done by then
  std::int32_t refuge;        // among the waypoints
};

// An outline at which people come upon a closure.
struct ClosurePlace {
  std::int32_t surface;
  std::uint32_t fact;
  std::int32_t is_solid;  // it is a wall to those who know of it
  Vec2 low;               // nobody beyond this box is within reach of it
  Vec2 high;
  std::int32_t first_edge;
  std::int32_t end_edge;
};

struct Leg {
  std::int32_t field;
  std::int32_t ends_lap;
};

struct SpotRange {
  std::int32_t first;
  std::int32_t end;
};

// A time that varies is a run of this many equally likely values in Fixtures::draws.
inline constexpr int kDraws = 256;

// What people do at a waypoint. Times are in steps.
struct Stay {
  std::int32_t first_draw;
  std::int32_t until;
  std::int32_t every;  // zero for never again
  SpotRange spots;
  SpotRange walls;  // into Fixtures::stay_walls: those that may lie between two of the spots
  SpotRange turns;  // into Fixtures::turns: the ways round their corners
  std::int32_t first_detour;  // into Fixtures::detours, [spot][turn]: from there to the spot, m
};

inline constexpr int kGateClaims = 16;
inline constexpr std::int32_t kAnyNumber = kGateClaims + 1;

struct Gate {
  float per_step;           // people; zero for no cap
  float most_saved;         // of the passes that went unused
  std::int32_t first_draw;  // of the service time, or kNone
};

// Like the two states below, it starts as zeros.
struct GateState {
  float credit;  // passes beyond the next one; or the steps for which someone has been served
  std::uint32_t passing;  // in this step
  std::uint32_t served;
  std::int32_t allowed;  // in this step
};

// It starts as zeros.
struct OpeningState {
  Word64 free_at;  // the tick by which its capacity covers all who have passed
  std::uint32_t passed;
  std::uint32_t held;          // those of them who had queued for it
  std::uint32_t longest_wait;  // steps
  std::uint32_t unused;
};

// Where people from a floor and from another flight meet at the end of a flight. It starts as
// zeros.
struct MergeState {
  enum Stream : int { kFromFloor, kFromFlight };

  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
  Word64 free_at[2];           // as an opening's, for each stream's share of the capacity
  std::uint32_t queued_at[2];  // the last step at which anyone of it was queueing there
  // NOLINTEND(modernize-avoid-c-arrays)
};

struct Car {
  std::int32_t first_stop;
  std::int32_t end_stop;
  std::int32_t capacity;
  std::int32_t door_steps;
  std::int32_t boarding_steps;
  float steps_per_metre;
  float least_cost;  // of a ride, as routing counts it
  float cost_per_metre;
  std::int32_t takes_calls;
  std::int32_t discharge;  // the one stop to which an evacuation lift takes people, or kNone
};

struct CarState {
  std::int32_t stop;  // from its first; where it is or is going
  std::int32_t busy_until;
  std::int32_t has_doors_open;
  std::int32_t is_serving;  // someone may step in or out in this step
  std::int32_t load;
  std::int32_t is_going_down;
};

struct Stop {
  std::int32_t car;
  std::int32_t surface;
  float elevation;    // m
  std::int32_t rank;  // an evacuation lift clears the lowest first
};

struct StopState {
  std::int32_t load_to_come;
  std::int32_t called_at;  // the step; zero while the button is not lit
};

// The node of a landing at which one body class's routes enter and leave the lift.
struct Hub {
  std::int32_t tile;  // kNone where it cannot use the stop
  std::int32_t node;
  Vec2 point;
};

struct Fixtures {
  const Leg* legs;            // [facts][leg]
  const Stay* stays;          // by waypoint
  const SpotRange* sources;   // by crowd
  const SpotRange* landings;  // by stop
  const Vec2* spots;
  const Edge* stay_walls;
  const Vec2* turns;
  const float* detours;
  const std::int32_t* draws;
  const Gate* gates;
  const Car* cars;
  const Stop* stops;
  const Hub* hubs;  // [body][stop]
  std::int32_t gate_count;
  std::int32_t car_count;
  std::int32_t stop_count;
  std::int32_t spot_count;
  std::int32_t first_waypoint;  // among the destinations
  std::int32_t first_refuge;
  std::int32_t first_landing;
  std::int32_t leg_count;
  std::uint32_t facts_in_use;
  bool has_gaits;  // flights, places to wait or groups, which change how people walk

  Trip* trips;  // null where the scene needs none, as are the next two
  Situation* situations;
  Dose* doses;
  const std::int32_t* gate_is_shut;
  Recall* recalls;
  Squeezes* squeezes;
  OpeningState* opening_states;
  MergeState* merge_states;  // by flight, and then for its lower and its upper end
  GateState* gate_states;
  CarState* car_states;
  StopState* stop_states;
  std::uint32_t* claims;
  std::uint32_t salt;  // from the seed
};

FOOTFALL_INLINE const Leg& leg_of(const Fixtures& fixtures, const Trip& trip, std::uint32_t facts) {
  return fixtures
      .legs[(facts & fixtures.facts_in_use) * fixtures.leg_count + trip.first_leg + trip.leg];
}

FOOTFALL_INLINE std::uint32_t facts_of(const Fixtures& fixtures, std::uint32_t id) {
  return fixtures.situations != nullptr ? fixtures.situations[id].facts : 0;
}

FOOTFALL_INLINE const Leg& leg_of(const Fixtures& fixtures, std::uint32_t id) {
  return leg_of(fixtures, fixtures.trips[id], facts_of(fixtures, id));
}

// Overcome, with nobody to move them.
FOOTFALL_INLINE bool has_fallen(const Fixtures& fixtures, std::uint32_t id) {
  return fixtures.doses != nullptr && fixtures.doses[id].overcome_at > 0 &&
         (facts_of(fixtures, id) & kNeedsHelp) == 0;
}

// Whether a car takes people from one of its stops to the other.
FOOTFALL_INLINE bool offers_ride(const Car& car, int from, int to) {
  return car.takes_calls != 0 && from != to && (car.discharge == kNone || to == car.discharge);
}

// The layout of `claims`. A stop has one word for boarding and the next for alighting.
FOOTFALL_INLINE int gate_claims(int gate) { return gate * kGateClaims; }
FOOTFALL_INLINE int stop_claims(const Fixtures& fixtures, int stop) {
  return gate_claims(fixtures.gate_count) + 2 * stop;
}
FOOTFALL_INLINE int spot_claim(const Fixtures& fixtures, int spot) {
  return stop_claims(fixtures, fixtures.stop_count) + spot;
}
FOOTFALL_INLINE int group_claim(const Fixtures& fixtures, int group) {
  return spot_claim(fixtures, fixtures.spot_count) + group;
}

// Evenly spread bits, which differ for each `value` where `turn` is the same.
FOOTFALL_INLINE std::uint32_t mix_bits(std::uint32_t value, std::uint32_t turn) {
  value += turn * 0x9E3779B9U;
  value = (value ^ (value >> 16)) * 0x7FEB352DU;
  value = (value ^ (value >> 15)) * 0x846CA68BU;
  return value ^ (value >> 16);
}

FOOTFALL_INLINE std::uint32_t mix(const Fixtures& fixtures, std::uint32_t value,
                                  std::uint32_t turn) {
  return mix_bits(value + fixtures.salt, turn);
}

FOOTFALL_INLINE int pick_spot(const Fixtures& fixtures, SpotRange spots, std::uint32_t id,
                              std::int32_t step) {
  if (spots.first == spots.end) return kNone;
  return spots.first + static_cast<int>(mix(fixtures, id, ~step) % (spots.end - spots.first));
}

FOOTFALL_INLINE float ride_cost(const Car& car, const Stop& from, const Stop& to) {
  return car.least_cost + car.cost_per_metre * abs(to.elevation - from.elevation);
}

// The places in a lift that a body takes.
FOOTFALL_INLINE int load_of(float radius) {
  return static_cast<int>(max(25 * radius * radius + 0.5F, 1));
}

}  // namespace footfall::kernels
