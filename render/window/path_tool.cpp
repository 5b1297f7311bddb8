#include "render/window/path_tool.hpp"

#include <fmt/core.h>

#include "render/drawing/text.hpp"

namespace footfall::render {

void PathTool::place(Point point) {
  if (ends[1]) clear();
  ends[ends[0] ? 1 : 0] = point;
}

void PathTool::clear() {
  ends = {};
  held_end.reset();
  request.reset();
}

void PathTool::follow(const Snapshot& now, const Interest& interest) {
  if (!ends[0] || !ends[1]) return;
  const Storey& storey = now.sight.storey();
  const Box floor = storey.floor_bounds.grown(0.5);
  PathView view{floor.low,
                floor.high,
                interest.pixel,
                storey.elevation,
                false,
                ~decltype(hidden_levels)(),
                ~decltype(hidden_layers)()};
  // With a margin, a pan shows no bare strip before the drawing follows.
  const Box seen = common_part(Box{interest.low, interest.high}.grown(100 * interest.pixel), floor);
  if (!now.sight.bodies->is_stacked && !is_empty(seen)) {
    view = {seen.low,       seen.high,     interest.pixel, storey.elevation,
            shows_expanded, hidden_levels, hidden_layers};
  }
  request = {{now.frame().scene, storey.floor, choices, *ends[0], *ends[1]}, view};
}

const PathResult* PathTool::shown() const {
  const bool applies =
      request && result && result->request.question.floor == request->question.floor;
  return applies ? result.get() : nullptr;
}

bool PathTool::is_searching() const {
  return request && (!result || result->request.question != request->question);
}

std::string PathTool::summary() const {
  if (!ends[0]) return "Click the start";
  if (!ends[1]) return "Click the goal";
  if (shown() == nullptr) return "Searching…";
  const Path& path = shown()->answer->path;
  if (!path.found) return "No path";
  return fmt::format("{:.2f} m, {} expanded", path.length, grouped(path.expanded));
}

}  // namespace footfall::render
