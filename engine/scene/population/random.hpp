// Random numbers that are the same on every platform and in any order of drawing.
#pragma once

#include <cstdint>

#include "engine/scene/person.hpp"

namespace footfall::engine {

// The numbers for one purpose of one member of a crowd. They depend on nothing else, so people can
// be drawn in any order, and editing one crowd leaves the others as they were.
class Random {
 public:
  Random(std::uint64_t seed, int crowd, std::uint64_t member, Purpose purpose)
      : counter_(mix(mix(mix(seed + kStride) + (static_cast<std::uint64_t>(crowd) << 8U) +
                         static_cast<std::uint64_t>(purpose)) +
                     member * kStride)) {}

  // Strictly between 0 and 1.
  double uniform() {
    counter_ += kStride;
    return (static_cast<double>(mix(counter_) >> 12U) + 0.5) * 0x1p-52;
  }

  Point in_box(const Box& box) {
    return {box.low.x + uniform() * (box.high.x - box.low.x),
            box.low.y + uniform() * (box.high.y - box.low.y)};
  }

  // Within the unit circle, and never its centre.
  Point in_disc() {
    for (;;) {
      const Point point{2 * uniform() - 1, 2 * uniform() - 1};
      if (dot(point, point) < 1) return point;
    }
  }

  Point direction() {
    const Point point = in_disc();
    return point * (1 / length(point));
  }

  double draw(const Distribution& distribution);

 private:
  // SplitMix64's increment and output function.
  static constexpr std::uint64_t kStride = 0x9e3779b97f4a7c15;
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  double normal();
  double standard_normal_within(double low, double high);
  double normal_within(double mean, double deviation, double low, double high);

  std::uint64_t counter_;
};

// The C library's versions differ between platforms in the last bit. These use only operations
// that IEEE 754 defines exactly. `portable_log` takes a positive number.
double portable_log(double value);
double portable_exp(double value);

}  // namespace footfall::engine
