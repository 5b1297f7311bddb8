// The abstract graph of hierarchical path finding, above the tiles or the cells of a map.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace footfall::engine {

struct Traveller {
  float radius = 0;  // m
  int capability = 0;
  int body = 0;
};

struct AbstractEdge {
  float cost;                  // m of walking
  float clearance;             // m: the largest radius that can take it at this cost
  std::uint16_t capabilities;  // a bit for each set of terrains that can
  std::uint16_t to;            // among the cluster's transitions

  [[nodiscard]] bool admits(const Traveller& traveller) const {
    return clearance >= traveller.radius && ((capabilities >> traveller.capability) & 1) != 0;
  }
};

// The edges inside a cluster. Clusters that are alike share one.
struct EdgeTable {
  std::vector<std::uint32_t> first;  // for each transition, and one more
  std::vector<AbstractEdge> edges;

  [[nodiscard]] std::span<const AbstractEdge> from(int rank) const {
    return {edges.data() + first[rank], edges.data() + first[rank + 1]};
  }
};

// A port is a transition with one cluster, the second being kNone, at which Jumps start or end.
struct Transition {
  std::array<std::int32_t, 2> clusters;
  std::array<std::uint16_t, 2> ranks;  // among each cluster's transitions
  std::array<std::uint16_t, 2> nodes;  // the two ends of its link, each within its cluster

  [[nodiscard]] int side_in(int cluster) const { return clusters[0] == cluster ? 0 : 1; }
  [[nodiscard]] int beyond(int cluster) const { return clusters[1 - side_in(cluster)]; }
};

struct Cluster {
  std::vector<std::int32_t> transitions;
  std::int32_t table = 0;
};

// A way from one port to another, through a passage or by lift, for one body class.
struct Jump {
  std::int32_t from;
  int body;
  float cost;  // m of walking
};

// Its nodes are transitions, each on the border of two clusters. Its edges cross one cluster and
// say who fits along them, so one graph serves every body class.
struct AbstractGraph {
  std::vector<Transition> transitions;
  std::vector<Cluster> clusters;
  std::vector<EdgeTable> tables;
  std::int32_t first_port = 0;
  std::vector<std::vector<Jump>> jumps_to;  // by port
};

// A transition from which a goal lies in one of its own clusters.
struct GoalEntry {
  std::int32_t transition;
  std::int32_t cluster;
  float cost;  // m of walking
};

// The next step from a transition towards the goal.
struct Hop {
  float cost;            // m of walking; kernels::kFar where no goal can be reached
  std::int32_t cluster;  // the one to cross; kernels::kNone for a Jump
  std::int32_t next;     // kernels::kNone where the goal is in that cluster
};

}  // namespace footfall::engine
