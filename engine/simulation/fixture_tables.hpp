// The tables of waypoints, sources, landings and gates.
#pragma once

#include <vector>

#include "engine/navigation/navigation.hpp"
#include "engine/simulation/closure_tables.hpp"
#include "kernels/buffer.hpp"
#include "kernels/fixtures.hpp"

namespace footfall::engine {

// The read-only arrays behind kernels::Fixtures that routing does not hold.
struct FixtureTables {
  std::vector<kernels::Stay> stays;
  std::vector<kernels::SpotRange> sources;   // by crowd; empty ranges for those that are none
  std::vector<kernels::SpotRange> landings;  // by stop
  std::vector<kernels::Vec2> spots;
  std::vector<kernels::Edge> stay_walls;
  std::vector<kernels::Vec2> turns;
  std::vector<float> detours;
  std::vector<std::int32_t> draws;
  std::vector<kernels::Gate> gates;
  int first_refuge = 0;  // among the waypoints
  ClosureTables closures;
  std::vector<std::uint32_t> can_leave;  // as kernels::Notice takes it
};

FixtureTables make_fixture_tables(const Scene& scene, const Itineraries& itineraries,
                                  const Navigation& navigation);

// With nothing yet of what changes during a run.
kernels::Fixtures share_fixtures(const FixtureTables& tables, const Itineraries& itineraries,
                                 const Navigation& navigation, kernels::Arena& arena);

}  // namespace footfall::engine
