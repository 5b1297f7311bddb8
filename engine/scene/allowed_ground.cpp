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

}  // namespace footfall::engine
