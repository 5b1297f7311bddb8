#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/choice/passes.hpp"

namespace footfall::engine {

// The ground of one body class in zones: the parts of each square of 8 by 8 nodes that no wall or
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
  struct Part {
    std::int32_t tile;
    std::int32_t surface;
    kernels::Vec2 middle;
    float slowness;
  };

  std::vector<Part> divide(const Plan& plan, int body, int tile, std::span<const FootLink> links);
  [[nodiscard]] Arc arc_along(int from, int to, const FootLink& link) const;

  std::vector<Pass> passes_;
  std::vector<Part> zones_;
  std::vector<std::int32_t> first_zone_;          // by tile, and one more
  std::vector<std::vector<std::int16_t>> ranks_;  // by tile and node, among that tile's zones
  std::vector<Arc> arcs_;                         // by the zone that they lead to
  std::vector<std::int32_t> first_arc_;
};

}  // namespace footfall::engine
