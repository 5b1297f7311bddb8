// Builds a plan's floors and crowds from the shapes of a drawing, by their layers' roles.
#pragma once

#include <array>

#include "importer/layers.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {

// The plan that a drawing in metres shows. Shapes with a `level` or `floor` tag make storeys.
Plan assemble(const Drawing& drawing, const Roles& roles, Notes& notes, Symbols symbols = {});

// The shapes of one storey.
struct ShapesByRole {
  std::array<std::vector<const Shape*>, static_cast<std::size_t>(Role::kIgnore) + 1> lists;

  void add(Role role, const Shape& shape) { lists[static_cast<int>(role)].push_back(&shape); }
  [[nodiscard]] const auto& of(Role role) const { return lists[static_cast<int>(role)]; }
};

inline constexpr double kLineReach = 0.002;  // half the thickness of a wall drawn as a line

// The shapes of one role, as solid areas and the lines that bound none.
struct RoleGeometry {
  struct Solid {
    Area area;
    const Shape* shape = nullptr;  // none for one that loose lines surround
    bool is_outline = false;       // drawn as a line, so that it may stand for a hole
  };
  std::vector<Solid> solids;
  std::vector<Polyline> loose;
};

RoleGeometry gather_geometry(const ShapesByRole& shapes, Role role, Notes& notes);

// Gives the storey its ground, walls and doorways. Returns nothing unless `needs_fabric`.
Fabric build_floor(const ShapesByRole& shapes, const Area& exits, bool needs_fabric, Storey& storey,
                   Notes& notes);

// Gives a crowd its size and bodies, from its shape's attributes, if it has a shape, and from texts
// such as "number=20" within it.
void describe_crowd(Zone& crowd, const Shape* shape, const ShapesByRole& shapes, Notes& notes);

// Sends the last storey's crowds along the lines that lead from them, by waypoints, to exits.
void follow_journeys(const ShapesByRole& shapes, Plan& plan, Notes& notes);

struct Enclosure {
  Area envelope;  // the building as a whole; empty if the walls surround little or nothing
  Area ground;
  std::vector<Segment> doorways;
};

// Tells indoors from outdoors where only walls are drawn, though the outer ones have doorways.
// `beyond` counts as a part of the building, so that an exit drawn before a door can be reached.
Enclosure enclose(const Area& walls, const Area& beyond, Notes& notes);

// In a drawing, a closed space of fewer m2 is furniture, a shaft or the swing of a door.
inline constexpr double kSmallestDrawnRoom = 4;

// Without the closed spaces that are narrow, as the hollows of walls are, or under `smallest` m2.
Area without_cavities(const Area& ground, double smallest, Notes& notes);

}  // namespace footfall::importer
