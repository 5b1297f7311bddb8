// The traffic that people's own routes will bring to each tile.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "engine/navigation/fields/router.hpp"

namespace footfall::engine {

// Shortest routes all graze the same
// corners, and a jam of two opposed streams does not clear by the time it shows. So those whose
// routing heeds crowds pay for the traffic to come, which spreads them out beforehand.
class RouteForecast {
 public:
  void clear_traffic(const Navigation& navigation);

  // With -1 people, it takes back what it has added.
  void add(const Navigation& navigation, const Journey& journey, int people);

  // Call after adding, and before asking for the costs or the queues.
  void settle() { queues_.settle(); }
  [[nodiscard]] const RouteQueues& queues() const { return queues_; }

  // For a run with so many routes. Valid until the next call for that field.
  RouteCosts costs_for(const Navigation& navigation, const Router& router, int field,
                       std::size_t routes);

  // Counts the work of the searches that used those costs.
  void note_expanded(int field, std::int64_t transitions) {
    fields_[field].expanded += transitions;
  }

  // By tile, from 0 to 1, for kernels::PathFollowers.
  [[nodiscard]] std::vector<float> traffic(const Navigation& navigation) const;

  void archive(const Archive& archive, const Navigation& navigation);

 private:
  // In people per metre and second.
  [[nodiscard]] float flow_per_route(const Navigation& navigation) const;

  struct FieldCosts {
    std::vector<float> slowness;
    std::shared_ptr<const Landmarks> landmarks;  // null while the navigation's own serve
    std::int64_t expanded = 0;                   // since those were made
  };

  std::vector<std::int32_t> routes_through_;  // by tile
  RouteQueues queues_;
  double total_time_ = 0;
  double route_count_ = 0;
  std::map<int, FieldCosts> fields_;
};

}  // namespace footfall::engine
