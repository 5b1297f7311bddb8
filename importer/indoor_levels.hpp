#pragma once

#include <set>

#include "engine/geometry/edge_index.hpp"
#include "importer/drawing.hpp"
#include "importer/notes.hpp"

// Levels for the features of an indoor map that have none, from those that they touch.
namespace footfall::importer {

inline constexpr double kDoorReach = 0.35;  // through a wall whose two faces are mapped

// The nodes and the outlines of the features that have a level, save for steps.
class LevelFinder {
 public:
  explicit LevelFinder(const Drawing& drawing);

  // `kinds` are parted by spaces; without any, all count.
  [[nodiscard]] std::set<double> near(Point point, double reach, std::string_view kinds = {}) const;

 private:
  struct Feature {
    std::string kind;
    std::vector<double> levels;
  };

  std::vector<Segment> gather(const Drawing& drawing);

  std::vector<Feature> features_;
  std::vector<std::size_t> feature_of_edge_;
  engine::EdgeIndex index_;
};

// Those of its tags, or else those that its place shows. Empty if nothing does.
std::vector<double> find_levels(const Shape& shape, const LevelFinder& finder, Notes& notes);

}  // namespace footfall::importer
