#pragma once

#include <cstdint>
#include <string>

#include "engine/scene/scene.hpp"

namespace footfall::engine {

// A row of `footfall_features`.
struct RecordedFeature {
  std::int64_t frame = 0;
  std::string kind;
  std::string name;
  std::string wkt;
  double value = 0;
};

// Adds it to that floor, or changes what an earlier row added. The scene already names its floors,
// exits and crowds. Throws WktError.
void apply_feature(const RecordedFeature& feature, int floor, Scene& scene);

// Whether the rows of a floor that is a flight gave it two ends, each on a level floor.
bool has_whole_flight(const Scene& scene, int floor);

}  // namespace footfall::engine
