#pragma once

#include <map>
#include <vector>

#include "engine/navigation/choice/coarse_graph.hpp"

namespace footfall::engine {

struct Navigation;

// One door of an exit, or a destination that has none.
struct Ending {
  int destination = 0;
  int pass = kNone;                        // through the door
  std::vector<std::pair<int, int>> seeds;  // a tile, and an index into Navigation::seeds
  std::map<int, float> zones;              // with the cost from each
};

// The trips on one field that a scene's crowds will make, whatever the seed.
struct Demand {
  const CoarseGraph* graph = nullptr;
  bool heeds_crowding = false;
  std::map<int, float> origins;  // people, by zone
  std::vector<Ending> endings;
};

// By field. `graphs` is by body class.
std::vector<Demand> list_demands(const Scene& scene, const Navigation& navigation,
                                 const std::vector<CoarseGraph>& graphs);

}  // namespace footfall::engine
