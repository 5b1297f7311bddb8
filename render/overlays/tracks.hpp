// Where everyone was, twice a second, over the last few seconds.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "engine/run/session/frame.hpp"

namespace footfall::render {

class Tracks {
 public:
  static constexpr double kSeconds = 10;

  [[nodiscard]] bool is_due(double time) const {
    return moments_.empty() || time - moments_.front().time >= kInterval;
  }

  void record(const engine::Frame& frame) {
    while (!moments_.empty() && frame.time - moments_.back().time > kSeconds) moments_.pop_back();
    moments_.push_front({frame.time, std::vector<Position>(frame.people)});
    std::vector<Position>& positions = moments_.front().positions;
    for (const engine::Instance& instance : frame.instances) {
      if (instance.radius > 0 && instance.person < positions.size()) {
        positions[instance.person] = {instance.x, instance.y, instance.floor};
      }
    }
  }

  void clear() { moments_.clear(); }

  // Calls `visit(surface, offset from its origin, time)`, latest first, until that returns false.
  template <typename Visit>
  void trace_back(std::uint32_t person, Visit visit) const {
    for (const Moment& moment : moments_) {
      if (person >= moment.positions.size()) return;
      const Position& position = moment.positions[person];
      if (position.floor < 0 ||
          !visit(position.floor, engine::Point{position.x, position.y}, moment.time))
        return;
    }
  }

 private:
  // In seconds. A little under a half, which a sum of steps may just miss.
  static constexpr double kInterval = 0.499;

  struct Position {
    float x = 0;
    float y = 0;
    int floor = -1;
  };
  struct Moment {
    double time = 0;
    std::vector<Position> positions;  // by person
  };

  std::deque<Moment> moments_;  // latest first
};

}  // namespace footfall::render
