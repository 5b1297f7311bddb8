#pragma once

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "engine/scene/limits.hpp"
#include "engine/scene/map_file.hpp"
#include "engine/scene/text_file.hpp"

namespace footfall::bench {

// Each prints a table, and throws InputError where the outside data is absent.
void compare_planners();
void repeat_haa_experiment();

inline std::filesystem::path maps_folder() {
  const char* data = std::getenv("FOOTFALL_DATA");
  return std::filesystem::path(data != nullptr ? data : "../shared") / "data/maps";
}

inline std::string read_data(const std::filesystem::path& file) {
  return engine::read_text_file(file, engine::kLargestSceneText);
}

inline engine::MapLetters read_letters(const std::filesystem::path& file) {
  return engine::parse_map_letters(read_data(file), file.string());
}

template <typename Work>
double milliseconds_for(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
      .count();
}

}  // namespace footfall::bench
