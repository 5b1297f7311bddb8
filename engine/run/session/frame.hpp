// What the viewer draws of one moment.

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/run/session/air_view.hpp"
#include "engine/scene/scene.hpp"
#include "kernels/instance.hpp"

namespace footfall::engine {

using kernels::Instance;

// One moment of a run or of its replay. It stays valid, on any thread, whatever the run does next.
struct Frame {
  double time = 0;          // s
  std::int64_t people = 0;  // all so far, with those who have left or are yet to appear
  std::int64_t arrived = 0;
  // By floor, those who are out of focus and so have no instance; empty in a run with no focus.
  std::vector<std::int64_t> out_of_focus;

  // As events have left it. Another pointer means that something in it has changed.
  std::shared_ptr<const Scene> scene;
  std::vector<Point> origins;  // of each floor, in the user's coordinates
  AirView air;

  // In no particular order, and with empty entries. Only one of the two holds them.
  std::size_t instance_count = 0;
  std::vector<Instance> instances;
  std::shared_ptr<const Instance> device_instances;  // in CUDA memory, and complete
};

// Whether anyone can take a dose, find shelter or wait for help.
inline bool has_fates(const Frame& frame) {
  return frame.air.exists() || std::ranges::any_of(frame.scene->crowds, &Crowd::is_team) ||
         first_refuge(*frame.scene) < std::ssize(frame.scene->waypoints);
}

}  // namespace footfall::engine
