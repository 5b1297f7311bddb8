#pragma once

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
    float length;
    // The links by which a taut path can go on.
    std::int32_t first_onward;
    std::int32_t end_onward;
  };

  // It stays empty, and not whole, if it would take looking at more vertices than that.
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

}  // namespace footfall::engine::roadmaps
