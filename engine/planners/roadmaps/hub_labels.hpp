// Hub labels, and the graph of corners that they label.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::roadmaps {

using kernels::kNone;

// The lines that graze a corner and lead to a vertex in sight of it. A point's shortest path from
// its first bend on is made of these.
class CornerGraph {
 public:
  struct Link {
    std::int32_t to;
    float length;  // m
    // The links by which a taut path can go on.
    std::int32_t first_onward;
    std::int32_t end_onward;
  };

  // Gives up, and is then not whole, once the corners see more than `most_sightings` vertices.
  CornerGraph(const mesh::Mesh& mesh, std::int64_t most_sightings);

  [[nodiscard]] bool is_whole() const { return !firsts_.empty(); }
  [[nodiscard]] int vertex_count() const { return static_cast<int>(firsts_.size()) - 1; }
  [[nodiscard]] std::span<const Link> from(int vertex) const {
    return {links_.data() + firsts_[vertex], links_.data() + firsts_[vertex + 1]};
  }
  [[nodiscard]] std::span<const Link> after(const Link& link) const {
    return {links_.data() + link.first_onward, links_.data() + link.end_onward};
  }

 private:
  void join_links(const mesh::Mesh& mesh, int corner, std::span<const std::int32_t> middles);

  std::vector<std::int32_t> firsts_;
  std::vector<Link> links_;  // anticlockwise round each corner
};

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
    float cost;  // m
  };

  // Nothing if that would take too long.
  static std::optional<HubLabels> of(const CornerGraph& graph);

  // The vertices of the best way, from one of the first to one of the second. Returns its cost, or
  // nothing if they share no hub.
  std::optional<double> look_up(std::span<const Access> starts, std::span<const Access> goals,
                                std::vector<std::int32_t>& vertices) const;

  // By the best hub that they share; infinite if there is none.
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
