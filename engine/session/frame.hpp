#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/scene/scene.hpp"
#include "kernels/figure.hpp"

namespace footfall::engine {

using kernels::Figure;

// One moment of a run or of its replay. It stays valid, on any thread, whatever the run does next.
struct Frame {
  double time = 0;
  std::int64_t people = 0;  // all so far, with those who have left or are yet to appear
  std::int64_t arrived = 0;
  // By floor, those who have no figure for that reason; empty in a run with no focus.
  std::vector<std::int64_t> out_of_focus;

  // As events have left it. Another pointer means that something in it has changed.
  std::shared_ptr<const Scene> scene;
  std::vector<Point> origins;  // of each floor, in the user's coordinates

  // In no particular order, and with empty entries. Only one of the two holds them.
  std::size_t figure_count = 0;
  std::vector<Figure> figures;
  std::shared_ptr<const Figure> device_figures;  // in CUDA memory, and complete
};

}  // namespace footfall::engine
