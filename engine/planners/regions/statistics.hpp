#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace footfall::engine::regions {

inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

// Of a length that depends on where some gateways are passed.
struct Statistics {
  float mean = 0;
  float variance = 0;
  float least = 0;
  float most = 0;

  static Statistics exactly(double length) {
    const auto value = static_cast<float>(length);
    return {value, 0, value, value};
  }
  [[nodiscard]] double deviation() const { return std::sqrt(variance); }

  // One after the other, each by its own chance.
  friend Statistics operator+(const Statistics& a, const Statistics& b) {
    return {a.mean + b.mean, a.variance + b.variance, a.least + b.least, a.most + b.most};
  }
};

// Gathers samples, or the statistics of several sets of them.
class Tally {
 public:
  void add(double length) { add(Statistics::exactly(length), 1); }
  // A case so rare that it counts only for the extremes.
  void add_extreme(double length) { add(Statistics::exactly(length), 0); }

  void add(const Statistics& part, double weight) {
    weight_ += weight;
    sum_ += weight * part.mean;
    squares_ += weight * (double{part.mean} * part.mean + part.variance);
    least_ = std::min(least_, part.least);
    most_ = std::max(most_, part.most);
  }

  [[nodiscard]] Statistics result() const {
    const double mean = sum_ / weight_;
    return {static_cast<float>(mean),
            static_cast<float>(std::max(squares_ / weight_ - mean * mean, 0.0)), least_, most_};
  }

 private:
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  float least_ = kNoWay;
  float most_ = 0;
};

}  // namespace footfall::engine::regions
