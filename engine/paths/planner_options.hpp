#pragma once

#include <array>
#include <string_view>

#include "engine/paths/grid_planner.hpp"
#include "footfall/path.hpp"

// The checks of what users ask for. All throw InputError.
namespace footfall::engine::paths {

// In the order of Method, and of Tessellation.
inline constexpr std::array<std::string_view, 7> kMethodNames{"bfs", "dijkstra", "greedy", "astar",
                                                              "jps", "hpa",      "haa"};
inline constexpr std::array<std::string_view, 3> kTessellationNames{"square", "hex", "triangle"};

GridSettings settings_from(const PlannerOptions& options);

void require_valid(const PathAgent& agent);

// Tells the user of options that are given and have no effect on this kind of ground.
void warn_of_idle_options(const PlannerOptions& options, bool is_scene, bool lays_cells);

}  // namespace footfall::engine::paths
