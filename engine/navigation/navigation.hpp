#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/navigation/bodies.hpp"
#include "engine/navigation/choice/network.hpp"
#include "engine/navigation/fields/hazard_map.hpp"
#include "engine/navigation/goals/wayfinding.hpp"
#include "engine/navigation/graph/abstract_graph.hpp"
#include "engine/navigation/plan/plan.hpp"
#include "kernels/fields.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::engine {

// What is known of one flow field before anyone walks.
struct FieldRoutes {
  Traveller traveller;
  std::unordered_map<std::int32_t, IndexRange> seeds;  // by tile, into Navigation::seeds
  std::vector<GoalEntry> goals;
  std::vector<Hop> shortest;
  std::vector<bool> can_leave;  // by region
};

// Everything read-only that routing needs.
struct Navigation {
  Bodies bodies;
  Plan plan;
  AbstractGraph graph;
  std::vector<kernels::Seed> seeds;
  std::vector<std::int32_t> seed_exits;
  std::vector<FieldRoutes> routes;      // by field
  std::vector<std::uint8_t> uses_exit;  // [goal][destination]
  std::uint32_t demand_bits = 0;
  std::vector<std::uint32_t>
      standing_demand;                       // for the field that follows each waypoint, from there
  std::shared_ptr<const HazardMap> hazards;  // as the plan was at the start
  Wayfinding wayfinding;
  Network network;

  // `point` is in the user's coordinates.
  [[nodiscard]] kernels::Footing footing_of(int body, int surface, Point point) const;
  // The same for a goal, which has no tile unless a body can also get near enough to it.
  [[nodiscard]] kernels::Footing footing_of_goal(int body, int surface, Point point) const;
  [[nodiscard]] bool can_leave(int field, int surface, Point point) const;

  // Whether a field leads anywhere from the goal of another, which is for the same body class.
  [[nodiscard]] bool leads_on(int field, int from_field) const;

  // In the user's coordinates.
  [[nodiscard]] Point point_of(NodeRef at) const;
  [[nodiscard]] Point point_of_transition(int index) const;

  [[nodiscard]] IndexRange seeds_in(int field, int tile) const;
};

// Throws InputError. An `earlier` one of the same run lends the numbers of its openings and, if it
// is for the same body classes, the tiles that have not changed.
Navigation make_navigation(const Scene& scene, Bodies bodies, const Reach& reach,
                           const Navigation* earlier, std::vector<std::string>& warnings);

}  // namespace footfall::engine
