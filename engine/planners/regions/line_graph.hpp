#pragma once

#include <optional>
#include <vector>

#include "engine/planners/regions/crossings.hpp"

namespace footfall::engine::regions {

// One region on a route. The route's first has no gateway to come from, and its last none to go to.
struct Leg {
  std::int32_t region;
  std::int32_t from;
  std::int32_t to;
};

struct Route {
  Statistics length;
  std::vector<Leg> legs;
};

// Gateways are its nodes, and to cross a region is an edge. A larger region's edges are the best
// chains of those within it, so a search takes the largest regions that hold neither of its ends.
// Many threads may ask it at once.
class LineGraph {
 public:
  explicit LineGraph(Division division);

  [[nodiscard]] const Division& division() const { return division_; }
  // Empty for a region with too many gateways, which searches go into.
  [[nodiscard]] const Crossings& crossings(int region) const { return crossings_[region]; }
  [[nodiscard]] const Statistics& crossing(const Leg& leg) const;

  // The route of least expected length. It adds the gateways that it expands to `expanded`.
  std::optional<Route> route(Place start, Place goal, std::vector<std::int32_t>& expanded) const;
  // The same legs, leaf by leaf.
  [[nodiscard]] std::vector<Leg> through_leaves(std::span<const Leg> legs) const;

 private:
  class Search;

  void chain_crossings(int region);

  Division division_;
  std::vector<Crossings> crossings_;  // by region
};

// The shortest way through a drawn area, from any point of one border to any of another or the
// same. A border is named by the smallest drawn area beyond it, which is kNone if there is none.
struct BorderCrossing {
  int area = kNone;
  int from = kNone;
  int to = kNone;
  Statistics length;
};

// Each pair of borders that a way within the area joins, once, in the order of the areas.
std::vector<BorderCrossing> cross_borders(const LineGraph& graph);

}  // namespace footfall::engine::regions
