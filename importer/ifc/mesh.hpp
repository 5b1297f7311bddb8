// The triangle mesh of a solid, and what it comes to on a plan.
#pragma once

#include <array>
#include <cstdint>

#include "importer/geometry.hpp"

namespace footfall::importer::ifc {

struct Vertex {
  Point at;      // m
  double z = 0;  // m
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;  // anticlockwise from outside
  Box box;
  double bottom = 0;  // m
  double top = 0;     // m
};

// Sets its bounds, and turns it right side out if it is mirrored.
void finish_mesh(Mesh& mesh);

// The ground over which it lies at some height between the two. A sheet counts as 2 cm thick.
Area silhouette(const Mesh& mesh, double low, double high);

// A connected piece of an upper side.
struct Face {
  double z = 0;  // m
  Area area;
};

std::vector<Face> level_faces(const Mesh& mesh);

// The upper sides that slope by up to `steepest`, as rise over run, cut into terraces.
std::vector<Face> terraces(const Mesh& mesh, double steepest);

// A rectangle at any angle.
struct Oblong {
  Segment axis;      // between the middles of two opposite sides
  double width = 0;  // m

  [[nodiscard]] Point centre() const { return middle_of(axis); }
  [[nodiscard]] Area area() const { return strip(axis, -width / 2, width / 2); }
  // The same rectangle, by its other axis.
  [[nodiscard]] Oblong turned() const {
    return {centred(centre(), left_of(axis), width), length(axis)};
  }
};

// The narrowest round the points, along its longer axis. Neither side is under a millimetre.
Oblong oblong_round(std::span<const Point> points);
Oblong oblong_round(const Mesh& mesh);

}  // namespace footfall::importer::ifc
