// Turns the user's planner options into settings. Bad ones throw InputError.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "engine/planners/grid/grid_planner.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"
#include "engine/scene/planner_names.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/path.hpp"

namespace footfall::engine::paths {

// In the order of Tessellation.
inline constexpr std::array<std::string_view, 3> kTessellationNames{"square", "hex", "triangle"};

enum class MeshMethod : std::uint8_t {
  kNavmesh,
  kTra,
  kHna,
  kRegions,
  kWaypoints,
  kVisibility,
  kCorridor,
  kAuto
};

// Nothing for a planner on cells. "auto" is one if the options give a grid or a cell size.
std::optional<MeshMethod> mesh_method_of(const PlannerOptions& options, bool is_map);

bool has_grid_of_waypoints(const PlannerOptions& options);

// If the options name a planner on a mesh, the method is the quickest one on cells.
GridSettings settings_from(const PlannerOptions& options);

void require_valid(const PathAgent& agent);

// Tells the user of options that are given and have no effect on this kind of ground.
void warn_of_idle_options(const PlannerOptions& options, bool is_scene, bool is_map);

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
