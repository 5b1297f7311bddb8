// The scene that a run keeps with its trajectories, for what those do not show.

#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run/session/air_view.hpp"

namespace footfall::engine {

// Notes the scene's text, and where its file lies as seen from the results' folder `out`, in the
// finished file of the first floor's trajectories. A scene with nothing to add is not noted.
void keep_scene_for_replay(const std::filesystem::path& trajectories,
                           const std::filesystem::path& out, const Scene& scene,
                           std::string_view text);

struct RecordedScene {
  AirView air;
  std::map<double, std::vector<Closure>> closures;  // from each time at which they change
};

struct RunRecords;

// Empty if no scene was noted. Throws InputError if the files that it names cannot be read now.
RecordedScene read_recorded_scene(const RunRecords& records);

}  // namespace footfall::engine
