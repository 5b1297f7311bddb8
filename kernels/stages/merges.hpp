// At a full landing, people from the floor and from the flight above take turns. Left to geometry,
// whichever stream came in nearer to the next flight would starve the other.
#pragma once

#include "kernels/stages/openings.hpp"

namespace footfall::kernels {

// The floor's share of the next flight. Drills give 0.5 to 0.6.
inline constexpr float kFloorShare = 0.55F;
// Those whose stream is ahead of its share do as if they had this much less room.
inline constexpr float kCourtesy = 0.5F;
// Each books a little more than their share takes, so that a lead is not forgotten while the flight
// passes less than its capacity.
inline constexpr float kOverbooking = 1.15F;
// A stream has ended if nobody of it has taken the flight for this many ticks.
inline constexpr Word64 kStreamMemory = 30'000'000;
// A stream's lead counts for at most this many people.
inline constexpr Word64 kLongestLead = 8;

// In people: how far a stream is ahead of its share while the other queues.
FOOTFALL_INLINE float lead_of(const FindDesiredDirection& stage, const OpeningEdge& line, int own) {
  const MergeState& state = stage.fixtures.merge_states[line.merge];
  if (state.queued_at[1 - own] + 1 != static_cast<std::uint32_t>(stage.step)) return 0;
  const Word64 now = tick_at(stage.step, stage.dt);
  // Those who queue there may all be going elsewhere.
  if (state.free_at[1 - own] == 0 || state.free_at[1 - own] + kStreamMemory < now) return 0;
  const auto booked = [&](int stream) {
    return state.free_at[stream] > now ? static_cast<float>(state.free_at[stream] - now) : 0;
  };
  return (booked(own) - booked(1 - own)) / (2 * static_cast<float>(line.interval));
}

#include "kernels/stages/openings.inl"

// Before the step is taken.
FOOTFALL_INLINE void join_merges(const Move& stage, int slot, const Bin& bin, Vec2 from,
                                 Place end) {
  const bool queues = stage.intents.speed[slot] > 0 && stage.people.pace[slot] < kQueueingPace;
  const bool changes_surface = end.surface != surface_of(stage.people.tag[slot]);
  for (std::uint32_t item = bin.openings; item < bin.measures && (queues || changes_surface);
       ++item) {
    const OpeningEdge& line = stage.ground.opening_edges[stage.ground.bin_items[item]];
    if (length(offset_from(line.edge, from)) >= line.merge_reach) continue;
    MergeState& state = stage.fixtures.merge_states[line.merge];
    const int own = stream_of(stage, Batch{slot, 1}, line.merge_reach);
    if (queues) atomic_max(state.queued_at[own], stage.step);
    if (end.surface != line.flight || !passes_line(line.edge, from, end.point)) continue;
    const Word64 now = tick_at(stage.step, stage.dt);
    const float share = own == MergeState::kFromFloor ? kFloorShare : 1 - kFloorShare;
    // In any order of threads these three leave the same time.
    atomic_max(state.free_at[own], now);
    atomic_add(state.free_at[own],
               static_cast<Word64>(static_cast<float>(line.interval) * (kOverbooking / share)));
    atomic_min(state.free_at[own], now + 2 * kLongestLead * line.interval);
  }
}

}  // namespace footfall::kernels
