// Doors that hold people back: those with a cap or a service time, and those that people queue at.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"
#include "kernels/stages/deadlock.hpp"

namespace footfall::kernels {

// Someone who shuffles up in a queue is served from this far before the door's line (m).
inline constexpr float kServiceReach = 0.2F;

FOOTFALL_INLINE void operate_gate(const Operate& stage, int index) {
  const Fixtures& fixtures = stage.fixtures;
  const Gate& gate = fixtures.gates[index];
  GateState& state = fixtures.gate_states[index];
  const std::uint32_t passed = state.passing;
  state.passing = 0;
  state.served += passed;
  state.allowed = kAnyNumber;
  if (gate.first_draw != kNone) {
    std::uint32_t claimed = 0;
    for (int word = 0; word < kGateClaims; ++word) {
      claimed += fixtures.claims[gate_claims(index) + word] != 0 ? 1 : 0;
    }
    if (passed > 0) state.credit = 0;
    if (claimed > passed && fixtures.gate_is_shut[index] == 0) state.credit += 1;
    const int steps = fixtures.draws[gate.first_draw + mix(fixtures, state.served, index) % kDraws];
    state.allowed = state.credit >= static_cast<float>(steps) ? 1 : 0;
  } else if (gate.per_step > 0) {
    state.credit = min(state.credit - static_cast<float>(passed) + gate.per_step, gate.most_saved);
    state.allowed = static_cast<int>(clamp(state.credit + 1, 0, kGateClaims));
  }
  if (fixtures.gate_is_shut[index] != 0) state.allowed = 0;
}

// Never zero, and another order of people at each step.
FOOTFALL_INLINE std::uint32_t turn_key(const Fixtures& fixtures, std::uint32_t id, int step) {
  const std::uint32_t key = mix(fixtures, id, step);
  return key != 0 ? key : mix(fixtures, ~0U, step);
}

// Only on their own way: nobody is pushed through, or back.
FOOTFALL_INLINE void claim_gates(const Claim& stage, int slot, const Bin& bin, Vec2 from, Vec2 to) {
  const Intents& intents = stage.intents;
  for (std::uint32_t item = bin.measures; item < bin.end; ++item) {
    const MeasureEdge& line = stage.ground.measure_edges[stage.ground.bin_items[item]];
    if (line.gate == kNone) continue;
    const Vec2 route{intents.route_x[slot], intents.route_y[slot]};
    const bool serves = stage.fixtures.gates[line.gate].first_draw != kNone;
    const Vec2 reached = serves ? to + route * (kServiceReach * (1 - stage.people.pace[slot])) : to;
    if (!passes_line(line.edge, from, to) && !passes_line(line.edge, from, reached)) continue;
    const Vec2 along = line.edge.b - line.edge.a;
    if (cross(along, route) * cross(along, reached - from) <= 0) continue;
    const std::uint32_t key = turn_key(stage.fixtures, stage.people.id[slot], stage.step);
    atomic_max(stage.fixtures.claims[gate_claims(line.gate) + key % kGateClaims], key);
  }
}

FOOTFALL_INLINE bool is_admitted(const Move& stage, int gate, std::uint32_t id) {
  const int allowed = stage.fixtures.gate_states[gate].allowed;
  if (allowed == kAnyNumber) return true;
  const std::uint32_t key = turn_key(stage.fixtures, id, stage.step);
  const std::uint32_t* claims = stage.fixtures.claims + gate_claims(gate);
  int ahead = 0;
  for (int word = 0; word < kGateClaims; ++word) ahead += claims[word] > key ? 1 : 0;
  return claims[key % kGateClaims] == key && ahead < allowed;
}

// People stay this far before a shut gate (m), so that it is never in doubt which side they are on.
inline constexpr float kBeforeShutGate = 0.02F;

FOOTFALL_INLINE bool nears_line(const Edge& edge, Vec2 from, Vec2 to) {
  const Vec2 across = away_from(edge, from) * kBeforeShutGate;
  return dot(to - from, across) < -1e-7F && passes_line(edge, from, to - across);
}

// The edge of a gate that the step would pass without leave, or null.
FOOTFALL_INLINE const Edge* holding_gate(const Move& stage, const Bin& bin, std::uint32_t id,
                                         Vec2 from, Vec2 to) {
  for (std::uint32_t item = bin.measures; item < bin.end; ++item) {
    const MeasureEdge& line = stage.ground.measure_edges[stage.ground.bin_items[item]];
    if (line.gate == kNone) continue;
    if (stage.fixtures.gate_is_shut[line.gate] != 0 && nears_line(line.edge, from, to))
      return &line.edge;
    if (passes_line(line.edge, from, to) && !is_admitted(stage, line.gate, id)) return &line.edge;
  }
  return nullptr;
}

}  // namespace footfall::kernels
