#pragma once

#include <limits>
#include <vector>

#include "engine/planners/roadmaps/corner_graph.hpp"

namespace footfall::engine::roadmaps {

using kernels::kNone;

// How far a vertex is from a hub.
struct HubCost {
  std::int32_t hub;
  float cost;
};

// Grows the tree of taut paths from a corner to the vertices to which no hub so far is on the way
// (Akiba, Iwata and Yoshida, 2013).
class HubSearch {
 public:
  struct Twig {
    std::int32_t vertex;
    std::int32_t parent;  // an earlier twig; kNone for the root
    float cost;
  };

  explicit HubSearch(const CornerGraph& graph)
      : labels(graph.vertex_count()),
        graph_(graph),
        records_(graph.vertex_count()),
        root_costs_(graph.vertex_count(), kFar) {}

  // It lasts until the next call.
  const std::vector<Twig>& grow(int root);

  std::vector<std::vector<HubCost>> labels;  // by vertex
  std::int64_t work = 0;  // so far, the same on any machine; a unit takes 2 to 4 ns

 private:
  static constexpr float kFar = std::numeric_limits<float>::infinity();

  struct Record {
    float cost = kFar;
    std::int32_t parent = kNone;
    const CornerGraph::Link* link = nullptr;  // null once it is settled
  };

  void relax(std::span<const CornerGraph::Link> links);
  bool settle(int vertex);

  const CornerGraph& graph_;
  std::vector<Record> records_;
  std::vector<float> root_costs_;  // by hub
  std::vector<std::int32_t> reached_;
  std::vector<std::uint64_t> open_;
  std::vector<Twig> tree_;
};

}  // namespace footfall::engine::roadmaps
