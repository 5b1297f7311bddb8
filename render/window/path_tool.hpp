// What the user has asked of the path tool, and what has come back.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "render/playback/path_worker.hpp"
#include "render/window/view_state.hpp"

namespace footfall::render {

struct PathTool {
  // The start, then the goal, then the start of another path.
  void place(const ViewState& view, Point pixel);
  // Also moves the ends away from walls that they would then overlap.
  void set_radius(const Snapshot& now, double radius);
  // Returns whether an end has the mouse.
  bool drag_end(const ViewState& view, Point pixel, bool is_hovered);
  void draw_ends(const ViewState& view) const;
  void clear();
  // Brings the request up to date with the scene and the view.
  void follow(const Snapshot& now, const ViewSettings& settings);

  // Null unless it is for the floor shown. It may be out of date while a search goes on.
  [[nodiscard]] const PathResult* shown() const;
  [[nodiscard]] bool is_searching() const;
  // The next step to take, or the outcome in a few words.
  [[nodiscard]] std::string summary() const;

  std::array<std::optional<Point>, 2> ends;
  std::optional<std::size_t> held_end;
  engine::PathChoices choices;
  bool shows_expanded = true;
  std::bitset<engine::paths::kMostLevels> hidden_levels;
  std::bitset<kSketchLayers> hidden_layers;

  std::optional<PathRequest> request;
  std::shared_ptr<const PathResult> result;
};

}  // namespace footfall::render
