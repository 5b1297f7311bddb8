// What is found along the walls: necks, the doors of exits, and bends.
#pragma once

#include <span>
#include <vector>

#include "engine/navigation/plan/build_steps.hpp"

namespace footfall::engine {

// Wider gaps get no limit, as walking keeps their flow within a few per cent of capacity (m).
inline constexpr double kWidestNeck = 20;

// A place where a way is at its narrowest: the line from a corner to the wall that faces it, with
// no wall inside the circle on that line. So no two necks cross.
struct Neck {
  Outline::Place corner;
  Outline::Place across;

  [[nodiscard]] Segment line() const { return {corner.point, across.point}; }
};

// From each corner that juts out, and each end of a flight's edge. A neck between two corners is
// listed twice.
std::vector<Neck> find_necks(const Outline& outline);

// One line for those necks that follow closely on each other, as on the two faces of a doorway. It
// is the narrowest, or the middle of two such. Those that a body cannot pass are left out.
std::vector<Segment> merge_necks(const Outline& outline, std::span<const Neck> necks,
                                 double body_width);

// A stretch of an exit's edge by which people enter it, from wall to wall.
struct ExitDoor {
  Polyline edge;
  std::vector<double> widths;  // m; several where it covers a row of doorways
};

inline Segment ends_of(const Polyline& edge) { return {edge.front(), edge.back()}; }

double width_of(const ExitDoor& door);

// Empty for an exit that touches no wall.
std::vector<ExitDoor> find_exit_doors(const Area& exit, const Outline& outline, double body_width);

// Where a flight meets a floor, in local coordinates.
struct FlightMouth {
  int flight = 0;  // its surface
  Segment edge;    // with the floor on its left
  Segment far_edge;
};

// Adds the corners that a crowd has room to go round in several lanes. The necks are the outline's.
void add_bends(const Domain& domain, const Outline& outline, std::span<const Neck> necks,
               std::span<const FlightMouth> mouths,
               std::vector<OnSurface<kernels::BendCorner>>& bends);

}  // namespace footfall::engine
