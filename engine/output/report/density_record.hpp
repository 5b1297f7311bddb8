// The report's density measure: peak density and time in congestion, all over each floor.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/geometry/shapes.hpp"
#include "engine/output/report/census.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::report {

// How much of each square metre of a lattice an area covers. It is run-length coded by row.
class Coverage {
 public:
  // Cell (0, 0) has its lower left corner at `corner`.
  Coverage(const engine::Area& area, engine::Point corner);

  // Of the cells of a row, from `column` on.
  void read(int row, int column, std::span<float> shares) const;

 private:
  struct Stretch {
    std::int32_t row;
    std::int32_t column;  // it lasts until the next one starts
    float share;
  };

  std::vector<Stretch> stretches_;
};

inline constexpr double kCongestedDensity = 4;  // people per m2; IMO MSC.1/Circ.1533
inline constexpr double kJammedDensity = 5;     // people per m2, above which a crowd cannot move
inline constexpr int kSamplesPerPeriod = 5;
// In m2. A sliver of ground holds the centres of people whose bodies are mostly outside it, so its
// true area would overstate the density.
inline constexpr float kLeastWindowArea = 2;

// The density in a window of 2 m by 2 m round each point of a lattice of 1 m, as a mean over each
// period. Only tiles that someone has entered exist.
class DensityRecord {
 public:
  static constexpr int kSide = 16;

  struct Window {
    std::uint16_t count;      // people, summed over the samples of the open period
    std::uint16_t peak;       // in thousandths of a person per square metre
    std::uint32_t congested;  // samples
  };

  struct Tile {
    std::int32_t surface;
    std::int32_t column;
    std::int32_t row;
    std::int32_t is_counting;
    std::array<Window, std::size_t{kSide} * kSide> windows;
  };

  explicit DensityRecord(const engine::Scene& scene);

  // Takes the scene as events have left it. A change in the walkable area ends the period.
  void follow(const std::shared_ptr<const engine::Scene>& scene);
  // The squares are counted from the corners. Their samples must not go past the period's end.
  void add(const SquareCounts& squares);
  // Counts what an unfinished period holds.
  void end_period();

  [[nodiscard]] std::span<const engine::Point> corners() const { return corners_; }
  [[nodiscard]] int samples_in_period() const { return samples_; }
  // In no particular order.
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }

  // Gives the middle of each of a tile's windows that anyone entered, and the window.
  template <typename Visit>
  void for_each_window(const Tile& tile, Visit visit) const {
    for (int i = 0; i < kSide * kSide; ++i) {
      if (tile.windows[i].peak == 0) continue;
      const int row = tile.row * kSide + i / kSide;
      visit(
          corners_[tile.surface] + engine::Point{1.0 * tile.column * kSide + i % kSide, 1.0 * row},
          tile.windows[i]);
    }
  }

  // The samples above kJammedDensity, for one of this record's tiles and one of its windows.
  [[nodiscard]] std::uint64_t jammed(const Tile& tile, const Window& window) const;

  void archive(const engine::Archive& archive);

 private:
  [[nodiscard]] bool is_sound() const;
  Tile& tile_at(int surface, int column, int row);
  void end_period(Tile& tile);
  [[nodiscard]] static std::uint64_t key_of(const Tile& tile, const Window& window);

  std::vector<Tile> tiles_;
  std::map<std::uint64_t, std::uint64_t> jammed_;  // samples; few windows have any
  std::int32_t samples_ = 0;                       // in the open period

  // A resumed run builds these again.
  std::shared_ptr<const engine::Scene> scene_;
  std::vector<engine::Point> corners_;
  std::vector<std::optional<Coverage>> coverages_;
  std::unordered_map<std::uint64_t, std::size_t> tile_of_key_;
};

}  // namespace footfall::report
