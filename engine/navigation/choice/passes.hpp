#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/navigation/plan/plan.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::engine {

// Going through an opening in one direction, or a ride from one landing to another. It takes up
// the time of a server: the opening, a bank of them, or the lifts of that landing.
struct Pass {
  int server = kNone;
  float interval = 0;  // s for each person
  int opening = kNone;
  int stop = kNone;
  int to_stop = kNone;
  float ride = 0;       // in metres of walking
  kernels::Vec2 hub{};  // of that stop
  int flight = kNone;   // the surface that it leads onto, if that is one
  int bank = kNone;     // the pass through the whole bank that this is a gate of
  int gates = 0;        // of a whole bank, whose `opening` is the middle one
};

// The openings, the lifts and then the banks.
inline int server_count(const Plan& plan) {
  return static_cast<int>(plan.openings.size() + plan.cars.size() + plan.banks.size());
}

// Two for each opening and each bank, and then the rides that the body class can take.
std::vector<Pass> list_passes(const Scene& scene, const Plan& plan, const Bodies& bodies, int body);

// A queue that lasts less is no reason to go another way (s).
inline constexpr float kShortestQueue = 8;

// Whether the scene has enough people for that anywhere.
bool may_hold_queue(const Scene& scene, const Plan& plan, const Bodies& bodies);

// From afar, a gate counts as its bank.
inline int whole_of(std::span<const Pass> passes, int pass) {
  return passes[pass].bank != kNone ? passes[pass].bank : pass;
}

// Ended by kNone. Lines fan out from a corner, so one link may cross several.
using PassList = std::array<std::int32_t, 3>;
inline constexpr PassList kNoPasses{kNone, kNone, kNone};

// A link of the lattice, or one through a passage.
struct FootLink {
  int node = 0;
  NodeRef to;
  int direction = kNone;  // on the lattice
  int link = kNone;       // or into Plan::links
  PassList passes = kNoPasses;
};

// All that start in a tile.
void list_foot_links(const Plan& plan, int body, int tile, std::vector<FootLink>& links);

}  // namespace footfall::engine
