// A scene's surfaces, grouped into storeys that each have a plan.
#pragma once

#include <vector>

#include "engine/scene/scene.hpp"
#include "render/drawing/drawing.hpp"

namespace footfall::render {

// A floor that can be chosen, with the flights and landings that its plan shows. A surface is any
// entry of Scene::floors: a floor, a landing or a flight.
struct Storey {
  int floor = 0;
  double elevation = 0;       // m
  std::vector<int> surfaces;  // the floor first
  Box bounds;                 // of all those
  Box floor_bounds;

  [[nodiscard]] bool shows(int surface) const {
    return std::find(surfaces.begin(), surfaces.end(), surface) != surfaces.end();
  }
};

struct Building {
  explicit Building(const engine::Scene& scene);

  [[nodiscard]] const Storey& storey_of(int surface) const {
    return storeys[storey_indices[surface]];
  }

  std::vector<Storey> storeys;      // from the lowest up
  std::vector<int> storey_indices;  // for each surface, the highest storey that shows it
  std::vector<Relief> reliefs;      // for each surface
};

// An angle from which the storeys can be told apart.
Angle stacked_angle(const Building& building);

void fit_stack(Camera& camera, const Building& building, Point margin);

// Where a floor goes on under or over a flight's other end, it has a wall there. On a plan that
// would seem to bar the flight.
enum class FarEnds { kWalled, kOpen };

// The outline of a surface, less the stretches where a flight and a floor meet.
std::vector<engine::Segment> walls_of(const engine::Scene& scene, int surface,
                                      FarEnds far_ends = FarEnds::kWalled);

}  // namespace footfall::render
