#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "engine/run/session/frame.hpp"

namespace footfall::render {

// Where everyone was, twice a second, over the last few.
class Tracks {
 public:
  static constexpr double kSeconds = 10;

  [[nodiscard]] bool is_due(double time) const;
  void record(const engine::Frame& frame);
  void clear() { moments_.clear(); }

  // Calls `visit(surface, offset from its origin, time)`, latest first, until that returns false.
  template <typename Visit>
  void trace_back(std::uint32_t person, Visit visit) const {
    for (const Moment& moment : moments_) {
      if (person >= moment.spots.size()) return;
      const Spot& spot = moment.spots[person];
      if (spot.floor < 0 || !visit(spot.floor, engine::Point{spot.x, spot.y}, moment.time)) return;
    }
  }

 private:
  struct Spot {
    float x = 0;
    float y = 0;
    int floor = -1;
  };
  struct Moment {
    double time = 0;
    std::vector<Spot> spots;  // by person
  };

  std::deque<Moment> moments_;  // latest first
};

}  // namespace footfall::render
