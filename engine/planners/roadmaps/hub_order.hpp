#pragma once

#include <vector>

#include "engine/planners/roadmaps/hub_search.hpp"

namespace footfall::engine::roadmaps {

// Chooses hubs in rounds. Each samples paths that no hub covers yet, and greedily takes the corners
// that most of them pass (after Delling, Goldberg, Pajor and Werneck, 2014).
class HubOrder {
 public:
  explicit HubOrder(const CornerGraph& graph);

  // Empty once every corner has had its turn.
  std::vector<std::int32_t> next_round(HubSearch& search);

 private:
  std::vector<std::int32_t> waiting_;  // shuffled
  std::int64_t vertex_count_;
  std::size_t next_root_ = 0;
};

}  // namespace footfall::engine::roadmaps
