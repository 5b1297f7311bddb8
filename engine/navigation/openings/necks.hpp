#pragma once

#include <span>
#include <vector>

#include "engine/navigation/plan/outline.hpp"

namespace footfall::engine {

// A wider way passes what walking allows, which is within a few per cent of its capacity (m).
inline constexpr double kWidestNeck = 20;

// A place where a way is at its narrowest: the line from a corner to the wall that faces it, with
// no wall inside the circle on that line. So no two necks cross.
struct Neck {
  Outline::Place corner;
  Outline::Place across;

  [[nodiscard]] Segment line() const { return {corner.point, across.point}; }
};

// From each corner that juts out, and each end of a flight's edge. One between two corners is
// there twice.
std::vector<Neck> find_necks(const Outline& outline);

// One line for those necks that follow closely on each other, as on the two faces of a doorway. It
// is the narrowest, or the middle of two such. Those that a body cannot pass are left out.
std::vector<Segment> merge_necks(const Outline& outline, std::span<const Neck> necks,
                                 double body_width);

}  // namespace footfall::engine
