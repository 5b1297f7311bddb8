#pragma once

#include <array>
#include <bitset>

#include "engine/run/session/path_study.hpp"
#include "render/drawing/drawing.hpp"
#include "render/playback/planner_words.hpp"

namespace footfall::render {

inline constexpr Colour kPathColour = rgb(0xfff36b);
inline constexpr std::array<Colour, engine::paths::kMostLevels> kLevelColours = {
    rgb(0x4f86d9), rgb(0x4fe0c8), rgb(0xff9d45), rgb(0xffffff)};

// What to draw of an answer.
struct PathView {
  Point low;
  Point high;
  double pixel = 1;  // in metres
  double elevation = 0;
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

}  // namespace footfall::render
