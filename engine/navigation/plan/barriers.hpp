#pragma once

#include <cstdint>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "kernels/ground.hpp"

namespace footfall::engine {

// A gap as wide as the body, give or take rounding, is shut.
inline constexpr double kWidthRounding = 1e-6;

// The narrowest place of each gap in the area that is at most `width` wide.
//
// A body can pass between two places exactly when a point can without crossing a wall or a line
// across a gap narrower than the body. So sealing those gaps turns a body's route into a point's.
std::vector<Segment> find_narrow_gaps(const Area& area, double width);

// The same between the outline and a post, which faces every way.
std::vector<Segment> find_gaps_round_post(const Area& area, Point post, double width);

// kernels::Barrier at full precision.
struct Obstruction {
  Segment segment;
  int surface = 0;
  std::uint64_t bodies = 0;
  bool is_wall = false;
  bool hides = false;  // people cannot see each other through it, as they can over a flower bed
  bool is_passage = false;
  int leads_to = kernels::kNone;

  // A passage that stops nobody is there to be seen through.
  [[nodiscard]] bool shows() const { return is_passage && bodies == 0; }
};

}  // namespace footfall::engine
