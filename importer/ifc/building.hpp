// The steps by which a model's levels become a plan, in the order in which they are taken.
#pragma once

#include "importer/ifc/levels.hpp"
#include "importer/ifc/stairs.hpp"
#include "importer/plan.hpp"

namespace footfall::importer::ifc {

inline constexpr double kHighestSill = 0.45;   // m, as of a cubicle's door
inline constexpr double kDeepestReveal = 0.9;  // m from a door to the floor on either side

// Outer doors and stairs that end higher than this over the entrance are no way out (m).
inline constexpr double kHighestEntrance = 1.5;

// A door, or an empty opening that people fit through.
struct Doorway {
  const Element* element = nullptr;
  std::size_t level = 0;
  Segment line;  // from jamb to jamb
  bool is_door = true;
};

struct Building {
  std::vector<Level> levels;
  Plan plan;  // until the end it has no storeys, and refers to levels in their place
  std::optional<double> grade;  // m, the height of the ground outside, if any door leads there

  // Ground that the steps have added, and the places that show a piece of ground to be in use.
  std::vector<std::vector<Area>> links;

  void add_ground(std::size_t level, Area area) { links[level].push_back(std::move(area)); }
  void join_links();

  // Whether people who are outdoors at this height are safe.
  [[nodiscard]] bool is_at_grade(double z) const {
    return z <= grade.value_or(INFINITY) + kHighestEntrance;
  }
};

// Finds the doorways and shuts them, which parts the ground into rooms.
std::vector<Doorway> shut_doorways(const Model& model, Building& building, Notes& notes);

// Cuts out the shafts, and drops their doors from `doorways`.
void add_lifts(const Model& model, std::vector<Doorway>& doorways, Building& building,
               Notes& notes);

void find_indoors(const Model& model, Building& building);

// Opens them again, as doors and exits. Returns the rooms that they parted, level by level.
std::vector<Area> open_doorways(const Model& model, const std::vector<Doorway>& doorways,
                                const std::vector<Run>& flights, Building& building, Notes& notes);

void add_flights(const std::vector<Run>& flights, const Model& model, Building& building,
                 Notes& notes);

// The model's spaces, and a room for each enclosed piece of `rooms` that has none.
void add_rooms(const Model& model, const std::vector<Area>& rooms, Building& building,
               Notes& notes);

// What the model calls the storey at a height, or says how far from one it is.
std::string storey_name(const Model& model, double z);

}  // namespace footfall::importer::ifc
