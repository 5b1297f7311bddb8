// Small algorithms that several planners share.
#pragma once

#include <algorithm>
#include <chrono>
#include <span>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "footfall/path.hpp"

namespace footfall::engine::paths {

template <typename Work>
double micros_for(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began)
      .count();
}

// Fills a blank path with the points, less `shift` on each axis. With none, it is not found.
inline void write_line(std::span<const Point> line, double shift, Path& path) {
  path.found = !line.empty();
  path.points.resize(line.size());
  for (std::size_t index = 0; index < line.size(); ++index) {
    path.points[index] = {line[index].x - shift, line[index].y - shift};
    if (index > 0) path.length += length(line[index] - line[index - 1]);
  }
}

template <typename T>
void sort_unique(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// Drops each point of a path whose neighbours see each other. The path must not be empty.
template <typename T, typename IsClear>
void drop_needless_turns(std::vector<T>& points, IsClear is_clear) {
  // A point that the first pass needed may be spare once its neighbours have gone.
  for (int pass = 0; pass < 2; ++pass) {
    std::size_t kept = 1;
    for (std::size_t next = 1; next < points.size(); ++next) {
      if (next + 1 == points.size() || !is_clear(points[kept - 1], points[next + 1])) {
        points[kept++] = points[next];
      }
    }
    points.resize(kept);
    std::reverse(points.begin(), points.end());
  }
}

}  // namespace footfall::engine::paths
