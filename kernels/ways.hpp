// Route choice. A way leads to one opening that may hold a queue, or to a destination, by a flow
// field that passes no other such opening. Each person chooses one, and another beyond it.
#pragma once

#include <cstdint>

#include "kernels/fields.hpp"

namespace footfall::kernels {

struct Way {
  std::int32_t owner;    // the field whose people may choose it
  std::int32_t field;    // into Ways::fields
  std::int32_t stream;   // as Field::goal is; the same for all the gates of a bank
  std::int32_t queue;    // equal for ways to the same queue; the last number is for those to none
  std::int32_t opening;  // that it leads through; kNone for a lift or a destination
  std::int32_t stop;     // of the lift that it leads to, or kNone
  std::int32_t beyond;   // the surface that it comes out on; kNone for a destination
  float rest;            // from its end to the goal with nobody about, m
  float least_walk;      // people weigh it only from between these distances, m
  float most_walk;
  std::int32_t end_tile;  // with the next, a node in the middle of its end
  std::int32_t end_node;
  std::int32_t destination;  // that it ends at, or kNone
};

// A row of gates is one way from beyond the first distance, and each gate is one within the second.
inline constexpr float kBankRange = 8;
inline constexpr float kGateRange = 16;

FOOTFALL_INLINE bool is_in_range(const Way& way, float walk) {
  return walk > way.least_walk && walk < way.most_walk;
}

// Forecasts are for times from now on, in spans that start at half a second and double in length
// after every four.
inline constexpr int kSpans = 48;
inline constexpr int kSpanShift = 21;

FOOTFALL_INLINE float span_start(int span) {
  return 2 * float_from_bits(bits_of(1.0F) + (static_cast<std::uint32_t>(span) << kSpanShift)) - 2;
}

struct Moment {
  int span;
  float part;
};

FOOTFALL_INLINE Moment moment_of(float seconds) {
  const float within = clamp(seconds, 0, span_start(kSpans) - 1);
  const std::uint32_t place = bits_of(1 + 0.5F * within) - bits_of(1.0F);
  return {static_cast<int>(place >> kSpanShift),
          static_cast<float>(place & ((1U << kSpanShift) - 1)) * (1.0F / (1 << kSpanShift))};
}

// `values` has one for the start of each span, and one for the end of the last.
FOOTFALL_INLINE float value_at(const float* values, Moment moment) {
  return values[moment.span] + moment.part * (values[moment.span + 1] - values[moment.span]);
}

// What awaits someone by the time at which they get to the end of a way. All in seconds.
struct WayForecast {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
  float wait[kSpans + 1];    // for those who are there first
  float delay[kSpans + 1];   // what queues, and the detours round them, add from there to the goal
  float behind[kSpans + 1];  // how many will get there later; not in seconds
  // NOLINTEND(modernize-avoid-c-arrays)
  float own_interval;  // what each person adds to the wait, as weighed
  float interval;      // the same, at the tightest place from there on
  float appeal;        // what it is worth to go where those others go
  float own_appeal;    // the part of that which each of them adds
};

// What Ways::chosen holds where it is not one more than the number of a way.
inline constexpr std::int32_t kNoWay = 0;       // they follow the field to their goal
inline constexpr std::int32_t kInOpening = -1;  // with no node in sight, they keep their heading
// Set beside that number while another way would be shorter.
inline constexpr std::int32_t kIsDetour = 1 << 30;
// Two bits below it count the changes of mind since the last opening.
inline constexpr std::int32_t kOneChange = 1 << 28;
inline constexpr std::int32_t kAllChanges = 3 * kOneChange;

FOOTFALL_INLINE bool is_detour(std::int32_t chosen) { return chosen >= kIsDetour; }

// kNone if there is none.
FOOTFALL_INLINE int way_number(std::int32_t chosen) {
  return chosen > 0 ? chosen % kOneChange - 1 : kNone;
}

struct Ways {
  Fields fields;
  const Way* ways;
  const std::int32_t* first_option;  // [owner][tile] and one more, into `options`
  const std::int32_t* options;       // the ways whose fields cover that tile
  const WayForecast* forecasts;      // by way
  std::int32_t* chosen;              // by id; null in a run with nothing to choose
  std::int32_t* group_streams;       // that of the way which each group's leader takes, or zero
};

// Null if they have none.
FOOTFALL_INLINE const Way* way_of(const Ways& ways, std::uint32_t id, int field) {
  const int number = ways.chosen != nullptr ? way_number(ways.chosen[id]) : kNone;
  return number != kNone && ways.ways[number].owner == field ? ways.ways + number : nullptr;
}

// A way that ends this near to the goal may lead through the exit itself (m).
inline constexpr float kAtGoal = 2;

// Whether they have chosen to walk past an exit, which is then plain ground to them.
FOOTFALL_INLINE bool passes_by(const Ways& ways, std::uint32_t id, int field, int exit) {
  const Way* way = way_of(ways, id, field);
  return way != nullptr && is_detour(ways.chosen[id]) && way->destination != exit &&
         (way->destination != kNone || way->rest > kAtGoal);
}

FOOTFALL_INLINE bool is_in_opening(const Ways& ways, std::uint32_t id) {
  return ways.chosen != nullptr && ways.chosen[id] == kInOpening;
}

// A flow field as someone follows it.
struct Guide {
  const Fields* fields;
  int field;
  int body;
  int stream;
  float rest;   // from its end to the goal, m
  bool is_way;  // so the openings of the network end it
};

FOOTFALL_INLINE Guide guide_by_field(const Fields& fields, int field) {
  return {&fields, field, fields.fields[field].body, fields.fields[field].goal, 0, false};
}

FOOTFALL_INLINE Guide guide_by_way(const Ways& ways, const Way& way) {
  return {&ways.fields, way.field, ways.fields.fields[way.field].body, way.stream, way.rest, true};
}

FOOTFALL_INLINE Guide guide_of(const Fields& fields, const Ways& ways, std::uint32_t id,
                               int field) {
  const Way* way = way_of(ways, id, field);
  return way != nullptr ? guide_by_way(ways, *way) : guide_by_field(fields, field);
}

}  // namespace footfall::kernels
