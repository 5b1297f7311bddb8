// What `footfall view` and `footfall render` do. Bad input throws InputError.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "footfall/run.hpp"

namespace footfall::render {

struct ViewOptions {
  std::filesystem::path path;  // a scene, a run's folder, or empty for the picker
  SceneOptions scene;
  Backend backend = Backend::kAuto;
  // Told of each file that fails to load, as well as the window.
  std::function<void(const std::string&)> on_error;
};

// Returns when the window is closed: false if files were tried and none would load.
bool view(const ViewOptions& options);

struct RenderOptions {
  std::filesystem::path path;
  SceneOptions scene;
  Backend backend = Backend::kAuto;
  std::filesystem::path out;
  double at = 0;
  std::optional<double> until;  // makes it a numbered sequence
  double fps = 10;
  std::array<int, 2> size = {1600, 1000};
  std::string colouring;  // empty for speed, or for plain over an overlay
  std::vector<std::string> overlays;
  std::string floor;
  bool is_stacked = false;                      // all floors in 3D, in place of one plan
  std::optional<std::array<double, 4>> region;  // two opposite corners
  // Both as in RunOptions.
  std::function<void(const Progress&)> on_progress;
  std::function<bool()> cancelled;
};

// Returns the files written.
std::vector<std::filesystem::path> render_pictures(const RenderOptions& options);

// Each as "a, b or c".
std::string colouring_names();
std::string overlay_names();

}  // namespace footfall::render
