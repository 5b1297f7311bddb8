#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/planners/roadmaps/corner_graph.hpp"

namespace footfall::engine::roadmaps {

// How far a vertex is from a hub.
struct HubCost {
  std::int32_t hub;
  float cost;  // m
};

// For each vertex, its costs and ways to a few corners, its hubs. Any two vertices with a bend
// between them share a hub that is on their shortest path.
class HubLabels {
 public:
  // A vertex by which a trip may start or end.
  struct Access {
    std::int32_t vertex;
    float cost;
  };

  // Nothing if that would take too long.
  static std::optional<HubLabels> of(const CornerGraph& graph);

  // The vertices of the best way, from one of the first to one of the second. Returns its cost, or
  // nothing if they share no hub.
  std::optional<double> look_up(std::span<const Access> starts, std::span<const Access> goals,
                                std::vector<std::int32_t>& vertices) const;

  // By the best hub that they share; endless if there is none.
  [[nodiscard]] float cost_between(int first, int second) const;

  // The busiest first.
  [[nodiscard]] std::span<const std::int32_t> hubs() const { return hubs_; }

 private:
  // A vertex that ways to a hub pass.
  struct Stop {
    std::int32_t vertex;
    std::int32_t onward;
  };

  std::vector<std::int32_t> hubs_;
  std::vector<std::uint32_t> firsts_;  // by vertex, into the next two
  std::vector<HubCost> costs_;
  std::vector<std::int32_t> onwards_;  // the first stop; kNone at the hub itself
  std::vector<Stop> stops_;            // hub by hub, so that a way's are near each other
};

}  // namespace footfall::engine::roadmaps
