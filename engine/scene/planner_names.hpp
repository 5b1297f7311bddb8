// The planners' names. They are in this layer since a scene may name them too.
#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace footfall::engine::paths {

// In the order of Method, and of MeshMethod.
inline constexpr std::array<std::string_view, 7> kMethodNames{"bfs", "dijkstra", "greedy", "astar",
                                                              "jps", "hpa",      "haa"};
inline constexpr std::array<std::string_view, 8> kMeshMethodNames{
    "navmesh", "tra", "hna", "regions", "waypoints", "visibility", "corridor", "auto"};

// Both lists, joined.
inline std::vector<std::string_view> planner_names() {
  std::vector<std::string_view> names(kMethodNames.begin(), kMethodNames.end());
  names.insert(names.end(), kMeshMethodNames.begin(), kMeshMethodNames.end());
  return names;
}

}  // namespace footfall::engine::paths
