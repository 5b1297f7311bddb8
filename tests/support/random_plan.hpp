#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::test {

// A building of 4 to 12 rooms, turned by any angle and often moved far from the origin. It has 5 cm
// walls, doors from 0.5 m wide, slits under 0.36 m, pillars, acute wedges, and obstacles that touch
// walls and each other. Bodies of radius 0.2 can reach the exit from all of `crowd_area`.
struct RandomPlan {
  // All are WKT.
  std::string outline;
  std::vector<std::string> obstacles;  // the inner walls among them
  std::string floor;                   // the outline less the obstacles
  std::string exit;
  std::string crowd_area;

  engine::Point far_start;  // in the crowd's area, in the room opposite the exit's

  // A scene whose last table is its one crowd, so that keys such as `count` can be appended.
  [[nodiscard]] std::string scene_text() const;
};

RandomPlan random_plan(std::uint64_t seed);

}  // namespace footfall::test
