#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace footfall::render {

// The parts of what a planner on a mesh has built and chosen, each of which can be hidden.
enum SketchLayer : std::uint8_t { kFineLines, kBoldLines, kNodes, kDiscs, kChannel, kSketchLayers };

// What the path tool says of a planner.
struct PlannerWords {
  std::string_view name;
  std::string_view meaning;
  std::array<std::string_view, kSketchLayers> layers{};  // empty for those that it lacks
};

// For any of the engine's planner_names().
const PlannerWords& words_for(std::string_view planner);

}  // namespace footfall::render
