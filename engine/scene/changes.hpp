// What events do to a scene.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

void apply(const Change& change, Scene& scene);

struct NamedOpening {
  Switchable opening;
  std::string_view name;
};

std::vector<NamedOpening> list_openings(const Scene& scene);

template <typename AnyScene>
auto& is_open(AnyScene& scene, const Switchable& opening) {
  if (opening.kind == Switchable::Kind::kExit) return scene.exits[opening.index].is_open;
  if (opening.kind == Switchable::Kind::kDoor) return scene.doors[opening.index].is_open;
  if (opening.kind == Switchable::Kind::kLift) return scene.lifts[opening.index].is_open;
  return scene.floors[opening.index].flight->is_open;
}

template <typename Kind>
bool has_change(const Event& event) {
  return std::ranges::any_of(event.changes,
                             [](const Change& it) { return std::holds_alternative<Kind>(it); });
}

// Adds only the events' exits and crowds, so that the scene has every name of a run.
void add_exits_and_crowds(const Event& event, Scene& scene);

// The scene with all open again that was closed unannounced. It still lists those closures.
Scene as_announced(Scene scene);

// Null unless it has been closed unannounced.
const Closure* closure_of(const Scene& scene, const Switchable& opening);

// The box that a floor's ground never leaves.
Box extent_of(const Floor& floor);

// Turns the shut doors at which people would queue into walls, and returns whether there was any.
bool wall_up_shut_gates(Scene& scene);

}  // namespace footfall::engine
