#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/navigation/graph/abstract_graph.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

// Who of one body class can get where. An island is ground that the lattice joins; passages lead
// from one to another, perhaps one way only.
class Reachability {
 public:
  Reachability(const Plan& plan, const AbstractGraph& graph, int body);

  // A region is among all those of the body class.
  [[nodiscard]] int island_of(int region) const { return islands_[region]; }

  // Ascending, and with the island itself.
  [[nodiscard]] std::vector<std::int32_t> islands_from(int island) const;
  [[nodiscard]] bool leads(int from_region, int to_region) const;

 private:
  std::vector<std::int32_t> islands_;
  std::map<std::int32_t, std::vector<std::int32_t>> reached_;  // for those with passages
};

}  // namespace footfall::engine
