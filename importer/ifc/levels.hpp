// The heights at which people can walk in a model, each with its ground.
#pragma once

#include "engine/geometry/edge_index.hpp"
#include "importer/ifc/model.hpp"

namespace footfall::importer::ifc {

inline constexpr double kHighestStep = 0.25;  // m that people step up with no stair
inline constexpr double kHeadroom = 1.8;      // m

// Becomes a floor of the scene, if anything is left on it.
struct Level {
  double z = 0;        // m, of most of its ground
  double lowest = 0;   // m
  double highest = 0;  // m
  bool is_landing = false;
  Area ground;
  Area landings;   // the part of the ground that belongs to stairs and ramps
  Area walls;      // those that reach above people's heads
  Area railings;   // and lower walls
  Area rises;      // stairs, roofs and higher floors, where they leave no headroom
  Area furniture;  // and all else that is in the way
  Area walled;     // the walls, and what they surround
  Area indoors;    // that, and the spaces and rooms that are open on some side
  Area fenced;     // that, balconies, and wells that a stair climbs out of

  // How far a height lies outside its own.
  [[nodiscard]] double gap_to(double height) const {
    return std::max({lowest - height, height - highest, 0.0});
  }
};

// From the lowest up.
std::vector<Level> find_levels(const Model& model, const std::vector<Face>& landings, Notes& notes);

// The floor of a space.
Area outline_of_space(const Element& space);

// For asking where the levels' ground is, as it was when this was made.
class GroundIndex {
 public:
  explicit GroundIndex(const std::vector<Level>& levels);

  [[nodiscard]] bool covers(std::size_t level, Point point) const {
    return outlines_[level].encloses(point);
  }

  // How far to the left of a line the ground begins, if within `reach`.
  [[nodiscard]] std::optional<double> distance_from(std::size_t level, const Segment& line,
                                                    double reach) const;

 private:
  std::vector<engine::EdgeIndex> outlines_;
};

// The levels within `reach` of a height, the nearest first.
std::vector<std::size_t> levels_near(const std::vector<Level>& levels, double z, double reach);

}  // namespace footfall::importer::ifc
