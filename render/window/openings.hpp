#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/run/session/edit.hpp"
#include "render/drawing/building.hpp"

namespace footfall::render {

// An exit, a door, a flight or a lift on a storey's plan. It points into the scene.
struct ShownOpening {
  engine::Switchable opening;
  std::string_view name;
  bool is_open = false;
  const engine::Area* area = nullptr;  // it has one of these two
  const engine::Polyline* line = nullptr;

  [[nodiscard]] engine::SwitchOpening toggled() const { return {opening, !is_open}; }
};

// By kind: exits, doors, lifts and flights.
std::vector<ShownOpening> openings_on(const engine::Scene& scene, const Storey& storey);

// `reach` is in metres.
std::optional<ShownOpening> opening_near(const engine::Scene& scene, const Storey& storey,
                                         Point place, double reach);

}  // namespace footfall::render
