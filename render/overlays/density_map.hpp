// The smoothed density that colours people and the floor.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "engine/run/session/frame.hpp"

namespace footfall::render {

// People per square metre of walkable ground on one plan, smoothed over about a metre each way.
// Only tiles that have held people take memory.
class DensityMap {
 public:
  void update(const engine::Frame& frame, const std::vector<int>& surfaces);

  // In the user's coordinates.
  [[nodiscard]] float at(engine::Point place) const;

 private:
  // A tile's nodes are a metre apart. They reach beyond it, so that any smoothing that starts in
  // the tile reads no other.
  static constexpr int kSide = 16;
  static constexpr int kNodes = kSide + 3;
  using Nodes = std::array<float, std::size_t{kNodes} * kNodes>;

  struct Tile {
    Nodes people{};
    Nodes ground{};
  };

  void start_floor(const engine::Area& walkable);
  Tile& tile_at(int column, int row);
  void measure_ground(Tile& tile, engine::Point corner) const;

  std::shared_ptr<const engine::Scene> scene_;
  std::vector<int> surfaces_;
  engine::Area ground_;
  std::optional<engine::EdgeIndex> walls_;
  engine::Point low_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::unique_ptr<Tile>> tiles_;
};

}  // namespace footfall::render
