// The part of the plan in which people are simulated exactly.
#pragma once

#include <span>
#include <vector>

#include "engine/simulation/model.hpp"

namespace footfall::engine::focus {

// Where people are exact: near the areas in focus, and near whatever expected lengths know nothing
// of. It has a bit for each bin of the plan. Points are in the user's coordinates.
class FocusMap {
 public:
  // With no areas, everything is in focus. The navigation must outlive it.
  FocusMap(const Scene& scene, const Model& model, std::span<const Zone> areas);

  [[nodiscard]] bool covers(int floor, Point point) const;
  // It may also say so of a box that only comes near.
  [[nodiscard]] bool meets(int floor, const Box& box) const;

 private:
  void add(int floor, std::vector<Segment> edges, bool is_filled);
  void add_area(int floor, const Area& area);
  void add_line(int floor, const Polyline& line);
  template <typename Visit>
  void for_each_tile(int floor, const Box& box, Visit visit) const;

  const TileGrid* grid_;
  std::vector<std::uint64_t> bins_;  // by tile
};

}  // namespace footfall::engine::focus
