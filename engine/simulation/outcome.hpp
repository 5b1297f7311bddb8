// What a simulation reports. People go by index (their id less one); points are in the user's
// coordinates.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/navigation/openings/opening.hpp"

namespace footfall::engine {

struct Pose {
  std::uint32_t person = 0;
  int floor = 0;
  Point position;
  float heading_x = 0;  // a unit vector
  float heading_y = 0;
};

enum class Status : std::uint8_t {
  kArrived,
  kNotAppeared,
  kNotStarted,  // still within their pre-movement time
  kWalking,
  kHeldUp,  // making little or no way
  kNoRoute,
  kWaiting,  // at a waypoint
  kInLift,
  kOvercome,      // by the gases or the heat of a fire
  kAwaitingHelp,  // from their team
  kSheltered,     // in a refuge
  kRefugeFull,    // at a refuge that others had filled
};

// Whether their evacuation is over, so that they have an `exit_time`.
inline bool is_safe(Status status) {
  return status == Status::kArrived || status == Status::kSheltered;
}

// What results need to know of a Person, in a ninth of the memory.
struct Member {
  int crowd = 0;
  float radius = 0;  // m
};

// The members are ordered so that it has no padding.
struct PersonOutcome {
  std::optional<double> start_time;  // s
  double exit_time = 0;              // s, of those who arrived or are sheltered
  double distance = 0;               // m
  Point position;                    // the last one
  int floor = 0;
  int exit = -1;                // also at a goal of their own; for a refuge, see below
  float exposure = 0;           // to smoke: extinction, summed over time
  float exposure_time = 0;      // s
  float approximated_time = 0;  // s spent out of focus
  Status status = Status::kNotAppeared;
};

// PersonOutcome::exit for the sheltered, from the refuge's index among the waypoints, and back.
inline int exit_for_refuge(int refuge) { return -2 - refuge; }
inline int refuge_of(const PersonOutcome& person) { return -2 - person.exit; }

// FDS writes no greater visibility, and so means clear air by it (m).
inline constexpr float kClearVisibility = 30;

// What smoke and fire have done to someone.
struct Dose {
  float fed = 0;                              // of gases; 1 overcomes them
  float heat = 0;                             // likewise
  float least_visibility = kClearVisibility;  // m, and at most that of clear air
  std::optional<float> highest_temperature;   // C; none if no slice of it covered them
  std::optional<double> incapacitated_time;   // s
};

struct LimitOutcome {
  bool is_assessed = false;  // some fire or hazard gives the quantity
  std::int64_t people = 0;   // who passed the limit
  double worst = 0;          // that anyone met
};

struct TenabilityOutcome {
  LimitOutcome visibility;
  LimitOutcome temperature;
  LimitOutcome fed;
  std::int64_t people = 0;  // who passed any limit
  std::int64_t overcome = 0;
};

struct RefugeUse {
  int waypoint = 0;
  std::int64_t people = 0;       // who are sheltered there
  std::int64_t turned_away = 0;  // who came when it was full
};

struct Crossing {
  int measure = 0;
  std::uint32_t person = 0;
  double time = 0;    // s
  int direction = 0;  // 1 from the line's left to its right, else -1
};

struct OpeningUse {
  Opening opening;
  std::int64_t passed = 0;
  std::int64_t longest_queue = 0;
  double longest_wait = 0;  // s
};

struct FloorPoint {
  int floor = 0;
  Point point;
};

// People with a planner who went by the flow field for part of their way, by the reason.
struct Fallbacks {
  std::int64_t no_path = 0;
  std::int64_t queue = 0;  // which planners know nothing of
};

struct Outcome {
  std::vector<PersonOutcome> people;
  std::vector<Dose> doses;  // by person; empty without a fire or a hazard, as is the next
  std::optional<TenabilityOutcome> tenability;
  std::vector<RefugeUse> refuges;
  std::vector<Crossing> crossings;  // by time
  std::vector<std::int64_t> door_passes;
  std::vector<OpeningUse> openings;        // those that held people up, the longest wait first
  std::int64_t squeezes = 0;               // how often bodies passed through each other
  std::vector<FloorPoint> squeeze_places;  // some of them
  Fallbacks fallbacks;
  std::int64_t steps = 0;  // up to the last arrival where everyone is out
  std::int64_t agent_steps = 0;
  std::int64_t refined_tiles = 0;  // the most flow-field tiles held at once
  std::string state_hash;
};

}  // namespace footfall::engine
