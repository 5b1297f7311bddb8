#pragma once

#include <functional>
#include <string_view>

#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/path.hpp"

namespace footfall::engine::paths {

// Where the options put the nodes of `waypoints`.
class WaypointChoice {
 public:
  // Reads their file, if the planner has a use for it. Throws InputError.
  explicit WaypointChoice(const PlannerOptions& options);

  // Warns of placed nodes that it has to leave out.
  [[nodiscard]] mesh::PlannerPointer make_planner(const mesh::Mesh& mesh, double radius,
                                                  bool is_map) const;

 private:
  bool is_grid_;
  std::optional<double> spacing_;
  GivenPositions placed_;
  std::function<void(std::string_view)> on_warning_;
};

}  // namespace footfall::engine::paths
