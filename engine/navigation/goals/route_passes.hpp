#pragma once

#include <cstdint>
#include <vector>

#include "engine/navigation/choice/coarse_graph.hpp"

namespace footfall::engine {

// Says which opening or lift a stretch of an abstract route takes, for one body class.
class RoutePasses {
 public:
  RoutePasses(const Scene& scene, const Plan& plan, const Bodies& bodies, int body);

  // Between two nodes of a tile: the tightest pass on the shortest way within it. Between tiles:
  // that of the link or the ride which joins them. Null if there is none.
  [[nodiscard]] const Pass* between(NodeRef from, NodeRef to) const;

  [[nodiscard]] bool has_any_in(int tile) const { return !within_[tile].empty(); }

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

}  // namespace footfall::engine
