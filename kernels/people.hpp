// People as kernels see them: one array per quantity, indexed by slot. Slots are re-sorted by
// position at the start of every step.
#pragma once

#include <cstdint>

#include "kernels/ground.hpp"

namespace footfall::kernels {

// How someone gets out of a deadlock; see stages/deadlock.hpp.
enum Remedy : std::uint32_t { kNoRemedy, kSqueezing, kSteppingAside };

// What a person keeps from step to step, each in four bytes. Sorting, checkpoints, the comparison
// of back ends and the level of detail all follow from this list. A new column starts as zero.
// clang-format off
#define FOOTFALL_PERSON_COLUMNS(COLUMN) \
  COLUMN(float, x)                 /* m, from the surface's origin */ \
  COLUMN(float, y) \
  COLUMN(float, heading_x)         /* at most a unit vector */ \
  COLUMN(float, heading_y) \
  COLUMN(float, radius)            /* m */ \
  COLUMN(float, free_speed)        /* m/s */ \
  COLUMN(float, distance)          /* walked so far, m */ \
  COLUMN(float, pace)              /* recent speed along the route, over the free speed */ \
  COLUMN(std::uint32_t, remedy)    /* a Remedy */ \
  COLUMN(float, stall_time)        /* s: left of the remedy or, with none, spent blocked */ \
  COLUMN(std::uint32_t, id) \
  COLUMN(std::uint32_t, tag)       /* surface and field; see make_tag */ \
  COLUMN(std::int32_t, start_step) /* at which they set off, or leave a waypoint */ \
  COLUMN(float, waited)            /* in the present queue, s */

// What one stage of a step hands to the next.
#define FOOTFALL_INTENT_COLUMNS(COLUMN) \
  COLUMN(float, route_x)           /* the desired direction; zero for someone who stands */ \
  COLUMN(float, route_y) \
  COLUMN(float, cost_to_go)        /* m */ \
  COLUMN(float, goal)              /* kStanding, or the goal times kGoalStride plus the body */ \
  COLUMN(float, speed)             /* the desired speed, m/s; zero for someone who stands */ \
  COLUMN(float, agility)           /* below 1, the share of their room that they count on; */ \
                                   /* above, a factor on the speed that it allows */ \
  COLUMN(std::uint32_t, enclosure) /* see pack_enclosure */ \
  COLUMN(float, slip)              /* m by which the body gives way, while squeezing */ \
  COLUMN(float, wall_x)            /* the nearest wall's normal */ \
  COLUMN(float, wall_y) \
  COLUMN(float, wall_gap)          /* from the body, m; kNoWall if no barrier is in reach */ \
  COLUMN(std::int32_t, bin)        /* into Ground::bins */ \
  COLUMN(float, speed_limit)       /* m/s, from a busy opening or a full flight; else kFar */ \
  COLUMN(float, velocity_x)        /* m/s */ \
  COLUMN(float, velocity_y)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): they declare members
#define FOOTFALL_VALUE(Type, name) Type name;
#define FOOTFALL_ARRAY(Type, name) Type* name;
#define FOOTFALL_VISIT(Type, name) visit(#name, name);
#define FOOTFALL_LOAD(Type, name) name[slot],
#define FOOTFALL_STORE(Type, name) name[slot] = row.name;
#define FOOTFALL_COUNT(Type, name) +1
// NOLINTEND(bugprone-macro-parentheses)

// One person's values.
struct PersonRow {
  FOOTFALL_PERSON_COLUMNS(FOOTFALL_VALUE)
};

struct People {
  static constexpr int kColumns = 0 FOOTFALL_PERSON_COLUMNS(FOOTFALL_COUNT);
  FOOTFALL_PERSON_COLUMNS(FOOTFALL_ARRAY)

  [[nodiscard]] FOOTFALL_INLINE PersonRow row(std::uint32_t slot) const {
    return {FOOTFALL_PERSON_COLUMNS(FOOTFALL_LOAD)};
  }
  FOOTFALL_INLINE void set_row(std::uint32_t slot, const PersonRow& row) const {
    FOOTFALL_PERSON_COLUMNS(FOOTFALL_STORE)
  }
  // Calls visit(name, pointer), which may change the pointer.
  void for_each_column(const auto& visit) { FOOTFALL_PERSON_COLUMNS(FOOTFALL_VISIT) }
};

struct Intents {
  static constexpr int kColumns = 0 FOOTFALL_INTENT_COLUMNS(FOOTFALL_COUNT);
  FOOTFALL_INTENT_COLUMNS(FOOTFALL_ARRAY)

  void for_each_column(const auto& visit) { FOOTFALL_INTENT_COLUMNS(FOOTFALL_VISIT) }
};

FOOTFALL_INLINE std::uint32_t make_tag(int surface, int field) {
  return (static_cast<std::uint32_t>(surface) << 16) | static_cast<std::uint32_t>(field);
}
FOOTFALL_INLINE int surface_of(std::uint32_t tag) { return static_cast<int>(tag >> 16); }
FOOTFALL_INLINE int field_of(std::uint32_t tag) { return static_cast<int>(tag & 0xFFFF); }
inline constexpr int kMostFields = 0xFFFF;

inline constexpr int kGoalStride = 256;
// Goals of people's own take this many numbers, from this one on. A float holds no more.
inline constexpr int kOwnGoals = 1 << 15;
inline constexpr float kStanding = -kGoalStride;
inline constexpr float kSettling = -2 * kGoalStride;  // on the way to a place to wait
inline constexpr float kNoWall = 100;

// The step that someone last took, by id. Scenes that use only `headway` hold none.
struct Motion {
  Vec2 position;  // m
  Vec2 velocity;  // m/s
  std::int32_t surface;
  std::int32_t step;  // the number done by then; an older record is of someone who is not there
};

FOOTFALL_INLINE std::uint32_t absent_key(const SortingGrid& grid) {
  return grid.absent_row << grid.column_bits;
}
FOOTFALL_INLINE std::uint32_t gone_key(const SortingGrid& grid) {
  return (grid.absent_row + 1) << grid.column_bits;
}

FOOTFALL_INLINE std::uint32_t sort_key(const SortingGrid& grid, const Surface& surface, Vec2 at) {
  return static_cast<std::uint32_t>(key_bits(grid, surface, at));
}

// The first slot in [first, end) whose key is at least `key`, or `end`.
FOOTFALL_INLINE int first_slot_from(const std::uint32_t* keys, int first, int end,
                                    std::uint32_t key) {
  while (first < end) {
    const int middle = first + (end - first) / 2;
    if (keys[middle] < key) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

struct SlotRange {
  int first;
  int end;
};

// In the row whose first slot is at `row_start`; both keys count.
FOOTFALL_INLINE SlotRange slots_between(const std::uint32_t* sorted_keys,
                                        const std::int32_t* row_start, std::uint32_t lowest,
                                        std::uint32_t highest) {
  const int first = first_slot_from(sorted_keys, row_start[0], row_start[1], lowest);
  return {first, first_slot_from(sorted_keys, first, row_start[1], highest + 1)};
}

// For a point that may lie on another surface, within sight of this one.
FOOTFALL_INLINE std::uint32_t key_near(const SortingGrid& grid, const Surface& surface, Vec2 at) {
  return sort_key(grid, surface, {max(at.x, surface.low.x), max(at.y, surface.low.y)});
}

// The slots within sight of such a point, in the row `rise` above its own.
FOOTFALL_INLINE SlotRange slots_near(const SortingGrid& grid, const std::uint32_t* sorted_keys,
                                     const std::int32_t* row_start, const Surface& surface, Vec2 at,
                                     int rise) {
  const std::uint32_t middle = key_near(grid, surface, at) + rise * (1U << grid.column_bits);
  return slots_between(sorted_keys, row_start + (middle >> grid.column_bits),
                       middle - grid.column_reach, middle + grid.column_reach);
}

// A person's end, indexed by id.
struct Arrival {
  std::int32_t exit;
  std::int32_t step;  // the number of steps done by then; zero while they are inside
  float distance;     // m
  Vec2 position;
};

struct LineCrossing {
  std::int32_t measure;
  std::uint32_t id;
  std::int32_t step;
  float part;  // of the step
  std::int32_t direction;
};

// What a person remembers and few steps need, by id. It starts as zeros.
struct Recall {
  std::int32_t last_opening;  // the last one passed, and from which side: see passage_through
  std::int32_t stands_until;  // ~start_step of the wait for which `stands_at` holds
  Vec2 stands_at;             // where they stood before anyone pushed them, m
  std::uint16_t squeezed_at;  // the low half of the step
  std::uint16_t last_flight;  // into Ground::flights
  float left_flight_at;       // the distance that they had walked by then, or zero
};

inline constexpr int kWordsOfRecall = sizeof(Recall) / sizeof(std::int32_t);

// Where bodies passed through each other. Each word holds one place, or zero: see pack_place.
inline constexpr int kSqueezePlaces = 8;
struct Squeezes {
  Word64 count;
  Word64 places[kSqueezePlaces];  // NOLINT(modernize-avoid-c-arrays): std::array is host-only
};

struct Counters {
  std::uint32_t arrived;
  std::uint32_t crossings;  // may pass the log's capacity, which the host reports
};

}  // namespace footfall::kernels
