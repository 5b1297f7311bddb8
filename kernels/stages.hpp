// The arguments of each stage. Every pointer is to the back end's memory.
#pragma once

#include <cstdint>
#include <variant>

#include "kernels/air.hpp"
#include "kernels/behaviours.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/census.hpp"
#include "kernels/channels.hpp"
#include "kernels/fields.hpp"
#include "kernels/fixtures.hpp"
#include "kernels/ground.hpp"
#include "kernels/instance.hpp"
#include "kernels/parameters.hpp"
#include "kernels/path_followers.hpp"
#include "kernels/people.hpp"
#include "kernels/ways.hpp"

namespace footfall::kernels {

struct StageInfo {
  const char* name;
  int grain = 1;        // the fewest items that are worth a thread of the CPU
  bool is_hot = false;  // so the CPU has it compiled for each instruction set
};

// A stable sort of slots by key.
struct SortPeople {
  static constexpr StageInfo kInfo{"sort"};
  SortingGrid grid;
  std::int32_t count;
  const std::uint32_t* keys;
  std::uint32_t* sorted_keys;
  std::uint32_t* order;     // the old slot of each new one
  std::int32_t* row_start;  // absent_row + 3 entries: the first slot of each row, then `count`

  friend bool operator==(const SortPeople&, const SortPeople&) = default;
};

// Gives people with a goal of their own a point to walk to, or has them ask the host for a route.
struct FollowPaths {
  static constexpr StageInfo kInfo{"follow paths", 1};
  // Few are due in a step, and their searches are long. A list of them keeps a GPU's warps full.
  enum Phase : std::int32_t { kListDue, kLookAhead };

  Phase phase;
  Ground ground;
  const Field* fields;
  SortingGrid grid;
  std::int32_t step;
  std::uint32_t steps_per_look;
  std::uint32_t looks_per_rethink;
  bool is_for_all;      // and not only for those whose turn it is, or who have reached their target
  bool heeds_crowding;  // where a field does as the scene
  std::int32_t workers;      // each takes a share of the slots or of the list
  std::uint32_t* scratch;    // for each worker that looks ahead
  std::uint32_t* due;        // slots, in no particular order
  std::uint32_t* due_count;  // zero beforehand
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  const float* wall_gaps;  // at the step before
  PathFollowers followers;
};

// Moves people to their sorted slots.
struct Gather {
  static constexpr StageInfo kInfo{"gather", 4096};
  std::int32_t count;
  const std::uint32_t* order;
  People from;
  People to;
};

// Has people learn of the unannounced closures that they come to, or hear of.
struct FindClosures {
  static constexpr StageInfo kInfo{"find closures", 2048};

  enum Phase : std::int32_t { kListen, kLearn };

  Phase phase;
  Ground ground;
  const Field* fields;
  SortingGrid grid;
  float reach;  // from the body, m
  std::int32_t count;
  const std::uint32_t* sorted_keys;
  const std::int32_t* row_start;
  People people;
  Fixtures fixtures;
  PathFollowers followers;
  std::int32_t place_count;
  const ClosurePlace* places;
  const Edge* edges;
};

// Samples the air where each person is, and adds to their exposure and doses.
struct Breathe {
  static constexpr StageInfo kInfo{"breathe", 2048};

  Ground ground;
  Air air;
  SortingGrid grid;
  float dt;  // s
  std::int32_t step;
  bool is_for_all;   // and not only for those whose exposure is still slight
  bool takes_gases;  // and heat, besides smoke
  std::int32_t count;
  const std::uint32_t* sorted_keys;
  People people;
  Fixtures fixtures;
};

// Reads each person's route and the walls near them.
struct FindDesiredDirection {
  static constexpr StageInfo kInfo{"desired direction", 1024, true};
  Ground ground;
  Fields fields;
  SortingGrid grid;
  Parameters parameters;
  float barrier_reach;  // no step brings a body into touch with anything further off
  std::int32_t step;
  std::int32_t count;
  const std::uint32_t* sorted_keys;
  const std::int32_t* row_start;
  People people;
  Intents intents;
  Fixtures fixtures;
  float dt;  // s
  bool serves_headway;
  const PathFollower* followers;
  Ways ways;
  Crowding crowding;    // it has no slots while nobody is delayed
  bool heeds_crowding;  // where a field does as the scene
};

// Chooses each person's velocity among their neighbours.
struct Steer {
  static constexpr StageInfo kInfo{"steer", 256, true};
  Ground ground;
  SortingGrid grid;
  Parameters parameters;
  float dt;     // s
  float sight;  // between reference bodies; larger ones see further by their extra size
  float furthest_sight;
  std::int32_t count;
  const std::uint32_t* sorted_keys;
  const std::int32_t* row_start;
  People people;
  Intents intents;
  bool has_joins;
};

// What the stages below, which take people one at a time, have in common.
struct Surroundings {
  Ground ground;
  const Field* fields;
  SortingGrid grid;
  Parameters parameters;
  float dt;     // s
  float sight;  // between centres, whatever the bodies
  std::int32_t step;
  std::int32_t count;
  std::uint32_t salt;
  const std::uint32_t* sorted_keys;
  const std::int32_t* row_start;
  People people;
  Intents intents;
  const Motion* motions;
};

// Bends the route and the speed that people intend by the behaviours of their crowd.
struct Behave {
  static constexpr StageInfo kInfo{"behave", 64};
  Surroundings around;
  const Behaviours* behaviours;  // by crowd
  const Vec2* corners;           // of the paths
  const std::int32_t* crowds;    // by id
  BehaviourState* behaviour_states;
};

// Each of these three takes the place of Steer for its model.
struct SteerOrca {
  static constexpr StageInfo kInfo{"orca", 64, true};
  Surroundings around;
};

struct SteerSocialForce {
  static constexpr StageInfo kInfo{"social force", 64};
  Surroundings around;
};

struct SteerContinuum {
  static constexpr StageInfo kInfo{"continuum", 64};
  Surroundings around;
};

// Moves each gate and then each lift on, from the claims of the step before.
struct Operate {
  static constexpr StageInfo kInfo{"operate", 1024};
  Fixtures fixtures;
  std::int32_t step;
  std::int32_t count;
};

// Has people ask for what they cannot all have at once. The claims are zero beforehand.
struct Claim {
  static constexpr StageInfo kInfo{"claim", 1024, true};
  Ground ground;
  Fields fields;
  SortingGrid grid;
  float dt;  // s
  std::int32_t step;
  std::int32_t count;
  const std::uint32_t* sorted_keys;
  const std::int32_t* row_start;
  People people;
  Intents intents;
  const std::int32_t* appear_step;  // by id
  Fixtures fixtures;
  std::int32_t claim_count;
  const PathFollower* followers;
  Ways ways;
};

// Takes the step as far as the walls allow, and records crossings and arrivals.
struct Move {
  static constexpr StageInfo kInfo{"move", 1024, true};
  Ground ground;
  Fields fields;
  SortingGrid grid;
  float dt;  // s
  std::int32_t step;
  std::int32_t count;
  const std::uint32_t* sorted_keys;
  const std::int32_t* row_start;
  People people;
  Intents intents;
  std::int32_t* appear_step;  // by id; a source puts it off until there is room
  std::uint32_t* keys;
  Arrival* arrivals;
  Counters* counters;
  LineCrossing* crossings;
  std::uint32_t crossing_capacity;
  Fixtures fixtures;
  Motion* motions;  // null where the run needs none
  const PathFollower* followers;
  Ways ways;
};

// At a readback, has people look for smoke and for a way out, and then take the field that suits.
struct Notice {
  static constexpr StageInfo kInfo{"notice", 512};

  enum Phase : std::int32_t { kLook, kTurn };

  Phase phase;
  Ground ground;
  const Field* fields;
  Ways ways;
  Air air;
  SortingGrid grid;
  std::int32_t step;
  std::uint32_t round;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  Fixtures fixtures;
  PathFollowers followers;
  const std::uint32_t* can_leave;   // as MarkTileDemand::demand; null if nobody has a last resort
  const std::int32_t* smoke_slots;  // as in Haze; null with no smoke
  std::uint32_t* sightings;         // [slot][kSightingsPerTile]: a body class and its region
  std::uint32_t* at_rest;           // counts those who are overcome or sheltered; zero beforehand
};

inline constexpr int kSightingsPerTile = 4;

// Brings the smoke that people know of up to date in the regions that they have seen.
struct RecallSmoke {
  static constexpr StageInfo kInfo{"recall smoke", 32};

  Ground ground;
  Air air;
  Parameters parameters;
  std::int32_t count;         // of slots
  const std::int32_t* tiles;  // by slot
  std::uint32_t* sightings;   // it clears them
  float* known;               // as Haze::extinction
  float* costs;               // by slot: what that adds to the tile's abstract costs
};

// One phase of a round of route choice. The host makes its forecast from the count.
struct Choose {
  static constexpr StageInfo kInfo{"choose", 256, true};
  enum Phase : std::int32_t { kFindLeaders, kReconsider, kChange, kFollowGroup, kCount };

  Phase phase;
  Ground ground;
  Fields fields;
  Ways ways;
  Fixtures fixtures;
  SortingGrid grid;
  float dt;  // s
  std::int32_t step;
  std::uint32_t round;
  bool is_settling;  // nobody has yet acted on their choice
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  // By slot: another way that they would rather take, as in Ways::chosen, and a float. That over
  // the keenness of all who want the way is their chance of taking it.
  std::uint32_t* wishes;
  std::uint32_t* claims;
  // These four are zero before a round.
  std::uint32_t* bound;    // [way][span]: the people who will get to its end then
  Word64* keenness;        // by Way::queue
  std::uint32_t* leaders;  // by group: the lowest id, inverted
  std::uint32_t* changes;
};

// Tells the host, in bits, which regions hold people and which tiles hold delayed ones.
struct MarkTileDemand {
  static constexpr StageInfo kInfo{"tile demand", 1024, true};
  Ground ground;
  Fields fields;
  SortingGrid grid;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  std::uint32_t* demand;
  std::uint32_t* crowded;   // by tile
  std::uint32_t* occupied;  // by tile, for VelocityField; null where the run needs none
};

// Spreads each delayed person's pace over the nodes round them.
struct Splat {
  static constexpr StageInfo kInfo{"splat", 256, true};
  Ground ground;
  Fields fields;
  SortingGrid grid;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  Crowding crowding;
};

struct CrowdedTile {
  std::int32_t tile;
  std::int32_t slot;
  std::int32_t is_new;  // it remembers nothing yet
};

// In sixteenths of the free time, over the nodes that have a noticeable delay.
struct TileDelay {
  std::uint32_t sum;
  std::uint32_t nodes;
};

// Turns the splatted sums into delays, and blends them into the remembered ones.
struct BlendDelays {
  static constexpr StageInfo kInfo{"blend delays", 2, true};
  float cell;
  float blend;  // the new value's share
  std::int32_t count;
  const CrowdedTile* tiles;
  Crowding crowding;
  TileDelay* totals;  // by job; zero beforehand
};

// Spreads each person's density and velocity over the nodes round them.
struct SplatVelocities {
  static constexpr StageInfo kInfo{"splat velocities", 256};
  Ground ground;
  const Field* fields;
  SortingGrid grid;
  std::int32_t step;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  const Motion* motions;
  VelocityField velocity_field;
};

// Turns those sums into directional costs, and blends them into the remembered ones.
struct BlendVelocities {
  static constexpr StageInfo kInfo{"blend velocities", 2};
  Ground ground;
  Parameters parameters;
  bool is_continuum;
  float crowd_blend;  // the new values' shares
  float direction_blend;
  std::int32_t count;
  const CrowdedTile* tiles;
  VelocityField velocity_field;
  TileDelay* totals;  // by job, of each node's dearest directional cost; zero beforehand
};

// What the three stages over flow-field tiles have in common.
struct TileWork {
  Ground ground;
  Fields fields;
  VelocityField velocity_field;
  Haze haze;
  Parameters parameters;
  bool heeds_crowding;  // where a field does as the scene
  const Seed* seeds;
  std::int32_t count;   // of slots
  const TileJob* jobs;  // by slot
  const std::int32_t* linked;
  TileQueue queue;
};

// Sets every cost of the blank tiles to kFar, and queues those that have something to start from.
struct ClearTiles {
  static constexpr StageInfo kInfo{"clear tiles", 32, true};
  TileWork work;
};

// Lowers the queued tiles' costs until all agree with their seeds and their neighbours' borders.
struct RelaxTiles {
  static constexpr StageInfo kInfo{"relax tiles", 2, true};
  TileWork work;
  std::int32_t blank_count;  // a measure of the work
};

// Derives the directions from the costs that have changed.
struct DirectTiles {
  static constexpr StageInfo kInfo{"direct tiles", 8, true};
  TileWork work;
};

// Counts people by the square metre and by measuring area. It is no part of a step.
struct TakeCensus {
  static constexpr StageInfo kInfo{"take census", 2048, true};
  SortingGrid grid;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  const Vec2* shifts;  // by surface, from its origin to whole metres, none of them negative
  CensusTable table;
  MeasuringAreas areas;
  std::uint32_t sample;  // how many were taken before
};

// Notes which rooms hold anyone. It is no part of a step.
struct WatchRooms {
  static constexpr StageInfo kInfo{"watch rooms", 2048, true};
  SortingGrid grid;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  AreaFinder rooms;
  std::uint32_t* last_occupied;  // by room
  std::uint32_t mark;            // for those that hold anyone now; it never falls
};

// Packs each slot for drawing. It is no part of a step.
struct PackInstances {
  static constexpr StageInfo kInfo{"pack instances", 1024, true};
  SortingGrid grid;
  std::int32_t count;
  const std::uint32_t* keys;
  People people;
  Intents intents;
  const std::int32_t* crowds;  // by id
  Instance* instances;
};

// Finds the cells of each segment of a batch of abstract paths.
struct RefineSegments {
  static constexpr StageInfo kInfo{"refine segments", 1};
  BitRows free;
  std::int32_t window_shift;  // no window is more than 1 << window_shift cells wide or high
  std::int32_t workers;       // each takes a run of segments, and has scratch of its own
  std::uint32_t* scratch;
  std::int32_t count;
  const PathSegment* segments;
  PackedCell* corners;
  std::int32_t* corner_counts;  // by segment
};

// Joins each path's segments at the start of their room, and smooths it.
struct FinishPaths {
  static constexpr StageInfo kInfo{"finish paths", 2};
  BitRows free;
  BitRows convex;  // the cells at the corners of obstacles; null for no smoothing
  std::int32_t count;
  const PathJob* paths;
  const PathSegment* segments;
  const std::int32_t* corner_counts;
  PackedCell* corners;
  std::int32_t* path_counts;
};

// Finds the corners that a disc goes round on its shortest way through each channel of a mesh.
struct PullChannels {
  static constexpr StageInfo kInfo{"pull channels", 2};
  MeshView mesh;
  double radius;
  std::int32_t count;
  const ChannelJob* jobs;
  const std::int32_t* edges;
  Bend* bends;
  std::int32_t* bend_counts;  // -1 for a job that needs more room
};

// The one list of stages. Both back ends run any of them by its `run_item`; see README.md.
using Stage = std::variant<SortPeople, Gather, FindDesiredDirection, Steer, Operate, Claim, Move,
                           MarkTileDemand, Splat, BlendDelays, ClearTiles, RelaxTiles, DirectTiles,
                           PackInstances, Behave, SteerOrca, SteerSocialForce, SteerContinuum,
                           SplatVelocities, BlendVelocities, RefineSegments, FinishPaths,
                           PullChannels, FollowPaths, Choose, TakeCensus, WatchRooms, FindClosures,
                           Breathe, Notice, RecallSmoke>;

inline const char* name_of(const Stage& stage) {
  return std::visit([](const auto& it) { return it.kInfo.name; }, stage);
}

// The slots, tiles, paths or workers that a stage runs over.
template <typename AnyStage>
FOOTFALL_INLINE int item_count(const AnyStage& stage) {
  if constexpr (requires { stage.workers; }) {
    return stage.workers;
  } else if constexpr (requires { stage.work; }) {
    return stage.work.count;
  } else if constexpr (requires { stage.around; }) {
    return stage.around.count;
  } else {
    return stage.count;
  }
}

// Nobody moves faster than their free speed or, when pushed, than this (m/s).
inline constexpr float kFastestPush = 2;

}  // namespace footfall::kernels
