#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/navigation/plan/barriers.hpp"
#include "engine/navigation/plan/raster.hpp"
#include "engine/navigation/plan/tile_grid.hpp"

namespace footfall::engine {

// Works out one tile's nodes for one body class. It looks one node beyond the tile, and decides
// each link from geometry alone, so both tiles at a border agree on it.
class TileLinker {
 public:
  TileLinker(const TileGrid& grid, int tile, const Raster& inside, double radius);

  void add(const Obstruction& obstruction);

  // Returns the number of regions.
  int write(std::span<kernels::Node, kTileNodes> nodes) const;

 private:
  static constexpr int kSide = kTileSide + 2;

  struct Site {
    float clearance;    // at most the radius
    std::uint8_t cuts;  // a bit per Direction
    bool walkable;
  };

  [[nodiscard]] static int index(int x, int y) { return (y + 1) * kSide + x + 1; }
  void cut_links(const Segment& barrier, int x, int y);
  [[nodiscard]] bool is_open(int x, int y, int direction) const;
  [[nodiscard]] kernels::Node node_at(int x, int y) const;

  const TileGrid& grid_;
  int tile_;
  double radius_;
  std::array<Site, std::size_t{kSide} * kSide> sites_{};
};

}  // namespace footfall::engine
