// Which slices of a fire stand for the air over each floor.
#pragma once

#include <string>
#include <vector>

#include "engine/scene/fds/fds_case.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

struct FirePlacing {
  double height = 1.6;  // m above each floor
  Point offset;         // from FDS's coordinates to the scene's
  double rise = 0;      // the same upwards
};

struct FoundLayers {
  std::vector<FireLayer> layers;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

// Also reads the times of the slices that it takes. Throws InputError if there is none, or if a
// file that is missing would leave a hole in the smoke.
FoundLayers find_layers(const Scene& scene, const FirePlacing& placing, FdsCase& output);

}  // namespace footfall::engine
