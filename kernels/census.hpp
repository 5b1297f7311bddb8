// What the report counts as a run goes: people by the square metre, measuring area and room.
#pragma once

#include <cstdint>

#include "kernels/ground.hpp"

namespace footfall::kernels {

// A block is so many square metres along each side, and has two counts to a word.
inline constexpr int kCensusSide = 16;
inline constexpr int kCensusWords = kCensusSide * kCensusSide / 2;

// A hash table of the blocks that hold anyone, so that its size can follow the crowd and not the
// plan. It starts as zeros, and must have an entry to spare. Which one a block gets depends on the
// order of atomics.
struct CensusTable {
  std::uint32_t size;
  Word64* blocks;         // from census_block
  std::uint32_t* counts;  // [entry][word]
};

inline constexpr int kCensusPlaceBits = 20;

FOOTFALL_INLINE Word64 census_block(int surface, int column, int row) {
  return (((static_cast<Word64>(surface) + 1) << kCensusPlaceBits | static_cast<Word64>(row))
          << kCensusPlaceBits) |
         static_cast<Word64>(column);
}

// Over the areas of one surface, so that nobody is tested against all of them.
struct FinderGrid {
  Vec2 low;                 // m, from the surface's origin
  Vec2 scale;               // cells per metre
  std::int32_t side;        // in cells; zero if the surface has no areas
  std::int32_t first_cell;  // into AreaFinder::first_nearby
};

// Either coordinate is `side` for a point outside the grid.
FOOTFALL_INLINE Cell finder_cell(const FinderGrid& grid, Vec2 point) {
  const auto along = [&](float place) {
    return place >= 0 && place < static_cast<float>(grid.side) ? static_cast<int>(place)
                                                               : grid.side;
  };
  return {along((point.x - grid.low.x) * grid.scale.x),
          along((point.y - grid.low.y) * grid.scale.y)};
}

// Says which of some areas hold a point.
struct AreaFinder {
  const FinderGrid* grids;           // by surface
  const std::int32_t* first_nearby;  // by cell and one more, into `nearby`
  const std::int32_t* nearby;        // areas
  const std::int32_t* first_edge;    // by area and one more, into `edges`
  const Edge* edges;
};

// Checkpoints hold the layouts of these two.
struct AreaReading {
  std::int32_t people;
  std::int32_t followed;  // those of them who were anywhere inside at the sample before
  Word64 microns;         // their summed displacements; an integer, so order does not matter
};

struct Sighting {
  Vec2 point;             // from the surface's origin, which joined surfaces share
  std::uint32_t samples;  // how many had been taken, including this one
};

struct MeasuringAreas {
  AreaFinder finder;
  Sighting* sightings;    // by id; null where there are no areas
  AreaReading* readings;  // by area; zero beforehand
};

}  // namespace footfall::kernels
