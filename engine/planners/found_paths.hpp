#pragma once

#include <chrono>
#include <span>
#include <vector>

#include "engine/planners/path_finder.hpp"

// From cells to the user's coordinates.
namespace footfall::engine::paths {

template <typename Work>
double micros_for(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began)
      .count();
}

// With no points, it is not found.
inline Path path_along(std::span<const Point> points, const CellPath& found) {
  Path path{!points.empty(), 0, {}, found.expanded, found.micros};
  path.points.reserve(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    path.points.push_back({points[index].x, points[index].y});
    if (index > 0) path.length += length(points[index] - points[index - 1]);
  }
  return path;
}

// `point_of` gives the centre of a cell.
template <typename PointOf>
void explain_search(std::span<const Cell> trace, const Hierarchy* hierarchy, double cell,
                    PointOf point_of, Explanation& explanation) {
  explanation.cell = cell;
  for (const Cell expanded : trace) explanation.expanded.push_back(point_of(expanded));
  if (hierarchy == nullptr) return;
  for (const Level& level : hierarchy->levels()) {
    LevelOutline outline{point_of({0, 0}) - Point{cell, cell} * 0.5,
                         level.side * cell,
                         level.across,
                         level.down,
                         {}};
    for (const auto& [near, far] : level.cells) {
      outline.transitions.push_back((point_of(near) + point_of(far)) * 0.5);
    }
    explanation.levels.push_back(std::move(outline));
  }
}

}  // namespace footfall::engine::paths
