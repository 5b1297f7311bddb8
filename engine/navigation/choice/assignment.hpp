#pragma once

#include <span>
#include <vector>

#include "engine/navigation/choice/demand.hpp"

namespace footfall::engine {

// The result of a static traffic assignment, as road planners make one. It only says which of a
// plan's many openings can hold a queue, and so which ways are worth a field.
struct Assignment {
  struct Routes {
    std::vector<float> free_costs;    // by zone, m; kFar beyond those that matter
    std::vector<float> loaded_costs;  // the same with the queues
    std::vector<bool> is_taken;       // by pass, in any iteration
  };

  std::vector<bool> is_in_network;  // by server
  std::vector<float> queues;        // by server: the time that it needs for its people, s
  std::vector<Routes> routes;       // by field

  // In metres of walking.
  [[nodiscard]] float penalty(const CoarseGraph& graph, int pass) const;

  // The tightest of them that is in the network, or kNone.
  [[nodiscard]] int governing(const CoarseGraph& graph, const PassList& passes) const;
};

// Empty where nothing would hold a queue. With `covers_all`, costs are found for every zone.
Assignment assign_traffic(const Plan& plan, std::span<const Demand> demands, bool covers_all);

}  // namespace footfall::engine
