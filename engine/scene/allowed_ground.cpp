// Cuts forbidden terrain and shut doors out of a floor.
#include "engine/scene/allowed_ground.hpp"

#include <vector>

#include "engine/geometry/area.hpp"

namespace footfall::engine {

Area allowed_ground(const Scene& scene, int floor, std::uint64_t forbidden_kinds,
                    const Area& area) {
  std::vector<Area> forbidden;
  for (const Terrain& terrain : scene.terrains) {
    if (terrain.floor == floor && ((forbidden_kinds >> terrain.kind) & 1) != 0) {
      forbidden.push_back(terrain.area);
    }
  }
  return forbidden.empty() ? area : subtract(area, unite(forbidden));
}

Area leaf_of(const Door& door) {
  std::vector<Area> strips;
  for (std::size_t end = 1; end < door.line.size(); ++end) {
    strips.push_back(strip({door.line[end - 1], door.line[end]}, -kDoorLeaf / 2, kDoorLeaf / 2));
  }
  return strips.size() == 1 ? strips.front() : unite(strips);
}

Area less_shut_doors(const Scene& scene, int floor) {
  std::vector<Area> leaves;
  for (const Door& door : scene.doors) {
    if (door.floor == floor && is_walled_up(door)) leaves.push_back(leaf_of(door));
  }
  const Area& walkable = scene.floors[floor].walkable;
  return leaves.empty() ? walkable : subtract(walkable, unite(leaves));
}

}  // namespace footfall::engine
