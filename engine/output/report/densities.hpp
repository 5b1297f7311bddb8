// The densities of a finished run, and the worst of them on each surface.

#pragma once

#include <vector>

#include "engine/output/report/observer.hpp"

namespace footfall::report {

inline constexpr double kSignificantShare = 0.1;  // of the run, for IMO congestion

// The highest density and the longest congestion, in one window or among several.
struct Crowding {
  double peak = 0;  // people per m2
  engine::FloorPoint peak_at;
  double congested_time = 0;  // s above kCongestedDensity
  engine::FloorPoint congested_at;
  double jammed_time = 0;  // s above kJammedDensity

  void take_worse_of(const Crowding& other);
};

class Densities {
 public:
  // The observer must have caught up. `duration` is the run's, in s.
  Densities(const Observer& observer, const engine::Scenario& scenario, double duration);

  // Gives the Crowding of each of a surface's windows that anyone entered.
  template <typename Visit>
  void for_each_window(int surface, Visit visit) const {
    for (const std::size_t index : tiles_[surface]) {
      const DensityRecord::Tile& tile = record_.tiles()[index];
      record_.for_each_window(tile, [&](engine::Point middle, const DensityRecord::Window& it) {
        visit(crowding_in(tile, it, middle));
      });
    }
  }

  [[nodiscard]] Crowding worst() const;

 private:
  [[nodiscard]] Crowding crowding_in(const DensityRecord::Tile& tile,
                                     const DensityRecord::Window& window,
                                     engine::Point middle) const;

  DensityRecord record_;
  double interval_;
  double duration_;
  std::vector<std::vector<std::size_t>> tiles_;  // by surface, row by row
};

char fruin_level(double density, const engine::Floor& surface);

}  // namespace footfall::report
