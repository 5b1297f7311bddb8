#pragma once

#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/base/text_file.hpp"
#include "engine/planners/query_file.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/map_file.hpp"

namespace footfall::bench {

inline constexpr std::array kLargeMaps{"bg512/AR0011SR", "dao/brc202d", "sc1/Aurora",
                                       "cities/Berlin_0_1024"};
inline constexpr std::size_t kSampledRows = 500;

// Each prints a table, and throws InputError where the outside data is absent.
void compare_planners();
// The words choose planners, maps such as dao/arena, and a radius as in radius=0.4.
void hold_contest(std::span<const std::string_view> words);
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

inline std::vector<PathQuery> sampled_queries(const std::filesystem::path& file) {
  const auto rows = engine::paths::parse_queries(read_data(file), file.string()).rows;
  std::vector<PathQuery> queries;
  queries.reserve(kSampledRows);
  for (std::size_t row = 0; row < kSampledRows; ++row)
    queries.push_back(rows.at(row * rows.size() / kSampledRows).query);
  return queries;
}

// Of the processor, which other programs disturb less than they do the clock.
template <typename Work>
double milliseconds_for(const Work& work) {
  const std::clock_t began = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

}  // namespace footfall::bench
