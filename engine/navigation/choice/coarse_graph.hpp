// A graph of small zones that knows which openings and lifts each arc passes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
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
  kernels::Vec2 hub{};  // m: where people wait at `stop`
  int flight = kNone;   // the surface that it leads onto, if that is one
  int bank = kNone;     // the pass through the whole bank that this is a gate of
  int gates = 0;        // of a whole bank, whose `opening` is the middle one
};

// Servers are numbered in this order: openings, lifts, banks.
inline int server_count(const Plan& plan) {
  return static_cast<int>(plan.openings.size() + plan.cars.size() + plan.banks.size());
}

// Two for each opening and each bank, and then the rides that the body class can take.
std::vector<Pass> list_passes(const Scene& scene, const Plan& plan, const Bodies& bodies, int body);

// For a pass that a FootLink lists; kNone for none.
inline int opening_of(int pass) { return pass == kNone ? kNone : pass / 2; }

// A queue that lasts less is no reason to go another way (s).
inline constexpr float kShortestQueue = 8;

// Whether the scene has enough people for such a queue anywhere.
bool may_hold_queue(const Scene& scene, const Plan& plan, const Bodies& bodies);

// From a distance, a gate counts as its whole bank.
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

// Lists the links that start in a tile.
void list_foot_links(const Plan& plan, int body, int tile, std::vector<FootLink>& links);

// The ground of one body class in zones: the zones of each square of 8 by 8 nodes that no wall or
// opening divides. Unlike the abstract graph, it knows which openings a route passes.
class CoarseGraph {
 public:
  struct Arc {
    std::int32_t from;
    std::int32_t to;
    float cost;  // m
    PassList passes;
    // The link that stands for it: a node of each zone, and whether it is through a passage.
    std::int16_t from_node = 0;
    std::int16_t to_node = 0;
    bool takes_passage = false;
  };

  CoarseGraph(const Scene& scene, const Plan& plan, const Bodies& bodies, int body);

  [[nodiscard]] int size() const { return static_cast<int>(zones_.size()); }
  // kNone where the node is solid.
  [[nodiscard]] int zone_at(NodeRef at) const;
  [[nodiscard]] IndexRange zones_in(int tile) const {
    return {first_zone_[tile], first_zone_[tile + 1]};
  }
  [[nodiscard]] int tile_of(int zone) const { return zones_[zone].tile; }
  [[nodiscard]] int surface_of(int zone) const { return zones_[zone].surface; }
  [[nodiscard]] kernels::Vec2 middle_of(int zone) const { return zones_[zone].middle; }

  [[nodiscard]] std::span<const Arc> arcs() const { return arcs_; }
  [[nodiscard]] std::span<const Arc> arcs_to(int zone) const {
    return arcs().subspan(first_arc_[zone], first_arc_[zone + 1] - first_arc_[zone]);
  }
  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }

 private:
  struct Zone {
    std::int32_t tile;
    std::int32_t surface;
    kernels::Vec2 middle;
    float slowness;
  };

  std::vector<Zone> split_into_zones(const Plan& plan, int body, int tile,
                                     std::span<const FootLink> links);
  [[nodiscard]] Arc arc_along(int from, int to, const FootLink& link) const;

  std::vector<Pass> passes_;
  std::vector<Zone> zones_;
  std::vector<std::int32_t> first_zone_;          // by tile, and one more
  std::vector<std::vector<std::int16_t>> ranks_;  // by tile and node, among that tile's zones
  std::vector<Arc> arcs_;                         // by the zone that they lead to
  std::vector<std::int32_t> first_arc_;
};

}  // namespace footfall::engine
