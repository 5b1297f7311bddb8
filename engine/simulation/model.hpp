// The model: all that follows from a scene whatever the seed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/navigation/navigation.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/fixture_tables.hpp"
#include "kernels/people.hpp"

namespace footfall::engine {

struct AirModel;
class CrowdPlanners;

// What a run needs to know of a crowd.
struct CrowdOutline {
  int floor = 0;
  int laps = 1;
  bool is_source = false;
  // Whether each speed on stairs is measured on the plan, and not along the slope.
  bool is_down_level = false;
  bool is_up_level = false;
  std::optional<Behaviours> behaviours;
  std::optional<int> goal_floor;
  bool has_planner = false;
  std::optional<Assistance> assistance;
};

struct Model {
  explicit Model(std::shared_ptr<const Navigation> shared)
      : shared_navigation(std::move(shared)), navigation(*shared_navigation) {}

  // A model that only adds a few people to another has the same.
  std::shared_ptr<const Navigation> shared_navigation;
  const Navigation& navigation;
  std::int64_t navigated_people = 0;  // whom it was made for
  Itineraries itineraries;
  Settings settings;
  kernels::SortingGrid sorting{};
  float sight = 0;             // m, between reference bodies
  float sight_of_largest = 0;  // m
  float barrier_reach = 0;     // m; no step brings a body into touch with anything further off
  double step_reach = 0;       // m; no step is longer
  std::int32_t last_step = 0;
  std::int32_t steps_per_readback = 0;  // how often the host looks at the crowd
  FixtureTables fixtures;
  bool has_trips = false;               // whether anyone needs a kernels::Trip
  bool has_situations = false;          // and a kernels::Situation
  std::shared_ptr<const AirModel> air;  // null with no fire and no hazard
  bool has_behaviours = false;
  std::vector<CrowdOutline> crowds;
  std::shared_ptr<const CrowdPlanners> planners;  // null unless a crowd names one
  std::vector<int> exit_floors;
  std::vector<double> elevations;  // by surface, m
  std::vector<int> refuge_capacities;
  std::int32_t measures = 0;
  std::int32_t doors = 0;
  std::vector<std::string> warnings;

  // Whether someone on these legs can get from a place to their first goal, or else to a refuge,
  // with all that is closed.
  [[nodiscard]] bool can_set_off(const Itinerary& itinerary, int floor, Point point) const;
  [[nodiscard]] int floor_of(const kernels::Arrival& arrival) const {
    return arrival.exit >= 0 ? exit_floors[arrival.exit]
                             : kernels::surface_of_own_goal(arrival.exit);
  }
};

// A spot of a source, in the scene's coordinates.
inline Point spot_point(const Model& model, int crowd, int spot) {
  const kernels::Vec2 local = model.fixtures.spots[spot];
  return model.navigation.plan.grid.origins[model.crowds[crowd].floor] + Point{local.x, local.y};
}

}  // namespace footfall::engine
