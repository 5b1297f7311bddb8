// The openings and lifts on people's own routes, and the queues expected there.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/choice/coarse_graph.hpp"

namespace footfall::engine {

class Archive;
struct Navigation;

// Says which opening or lift a stretch of an abstract route takes, for one body class.
class RoutePasses {
 public:
  RoutePasses(const Scene& scene, const Plan& plan, const Bodies& bodies, int body);

  // Between two nodes of a tile: the tightest pass on the shortest way within it. Between tiles:
  // that of the link or the ride which joins them. Null if there is none.
  [[nodiscard]] const Pass* between(NodeRef from, NodeRef to) const;

  [[nodiscard]] const CoarseGraph& graph() const { return graph_; }
  // The tightest, or null.
  [[nodiscard]] const Pass* on(const CoarseGraph::Arc& arc) const {
    const int pass = tightest_of(arc.passes);
    return pass != kNone ? &graph_.passes()[pass] : nullptr;
  }

 private:
  [[nodiscard]] float interval_of(int pass) const;
  [[nodiscard]] int tightest_of(const PassList& passes) const;
  void fill_tile(int tile);

  CoarseGraph graph_;
  std::vector<std::vector<std::int32_t>> within_;  // by tile, [from][to] among its zones
};

// Someone with a goal of their own, on the rest of their route.
struct Journey {
  int body = 0;
  NodeRef start;
  NodeRef goal;
  std::span<const std::int32_t> gateways;
  float idle = 0;  // until they set off, s
};

// The queues that people's own routes will bring to the openings and lifts. The order in a queue
// follows the straight distances to it.
class RouteQueues {
 public:
  void clear(const Navigation& navigation);

  // With -1 people, it takes back what it has added.
  void add(const Navigation& navigation, const Journey& journey, float people);

  // Works out the waits from what has been added.
  void settle();

  [[nodiscard]] bool has_any() const { return has_any_; }

  // The wait (s) at the pass, for someone who sets off from `start` after `idle` seconds.
  [[nodiscard]] float wait_at(const Navigation& navigation, const Pass& pass, kernels::Vec2 start,
                              float idle) const;

  // The passes of the journey at which they will wait.
  [[nodiscard]] std::vector<const Pass*> queues_on(const Navigation& navigation,
                                                   const Journey& journey) const;

  void archive(const Archive& archive, const Navigation& navigation);

 private:
  std::vector<float> work_;   // [server][span], s
  std::vector<float> waits_;  // [server][span and one more]
  bool has_any_ = false;
};

}  // namespace footfall::engine
