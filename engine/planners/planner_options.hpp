#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/planners/grid/grid_planner.hpp"
#include "engine/scene/planner_names.hpp"
#include "footfall/path.hpp"

// The checks of what users ask for. All throw InputError.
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

// Nothing for a planner on cells, which "auto" is too once the options say how to lay them.
std::optional<MeshMethod> mesh_method_of(const PlannerOptions& options, bool is_map);

bool has_grid_of_waypoints(const PlannerOptions& options);

// For a planner on a mesh, those of the quickest on cells.
GridSettings settings_from(const PlannerOptions& options);

void require_valid(const PathAgent& agent);

// Tells the user of options that are given and have no effect on this kind of ground.
void warn_of_idle_options(const PlannerOptions& options, bool is_scene, bool is_map);

}  // namespace footfall::engine::paths
