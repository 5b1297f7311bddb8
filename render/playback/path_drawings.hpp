// What the path tool draws and says of a planner's answer.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "engine/run/session/path_study.hpp"
#include "render/drawing/drawing.hpp"

namespace footfall::render {

// The parts of what a planner on a mesh has built and chosen, each of which can be hidden.
enum SketchLayer : std::uint8_t { kFineLines, kBoldLines, kNodes, kDiscs, kChannel, kSketchLayers };

// What the path tool says of a planner.
struct PlannerLabels {
  std::string_view name;
  std::string_view meaning;
  std::array<std::string_view, kSketchLayers> layers{};  // empty for those that it lacks
};

// For any of the engine's planner_names().
const PlannerLabels& labels_for(std::string_view planner);

inline constexpr Colour kPathColour = rgb(0xfff36b);
inline constexpr std::array<Colour, engine::paths::kMostLevels> kLevelColours = {
    rgb(0x4f86d9), rgb(0x4fe0c8), rgb(0xff9d45), rgb(0xffffff)};

// What to draw of an answer.
struct PathView {
  Point low;  // m; the corners of the view
  Point high;
  double pixel = 1;      // in metres
  double elevation = 0;  // m
  bool shows_expanded = true;
  std::bitset<engine::paths::kMostLevels> hidden_levels;
  std::bitset<kSketchLayers> hidden_layers;

  friend bool operator==(const PathView&, const PathView&) = default;
};

// Both leave out what is too fine to see, so their size goes by the view and not by the search.
struct PathDrawings {
  Drawing under_people;
  Drawing over_people;
};

PathDrawings draw_path(const engine::PathAnswer& answer, const engine::PathChoices& choices,
                       const PathView& view);

// Whether an answer has anything on that layer.
bool has_layer(const engine::PathAnswer& answer, const PlannerLabels& labels, SketchLayer layer);

// What a planner on a mesh has built, and the channel or the corridor that it chose.
void draw_sketch(PathDrawings& drawings, const engine::PathAnswer& answer,
                 const PlannerLabels& labels, const PathView& view);

}  // namespace footfall::render
