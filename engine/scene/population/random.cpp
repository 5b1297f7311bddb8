// Samples truncated distributions, with a portable logarithm and exponential.
#include "engine/scene/population/random.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace footfall::engine {

double portable_log(double value) {
  if (std::isinf(value)) return value;
  int exponent = 0;
  double mantissa = std::frexp(value, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // The series of 2 atanh(ratio).
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int power = 17; power > 0; power -= 2) sum = sum * (ratio * ratio) + 1.0 / power;
  return 2 * ratio * sum + exponent * std::numbers::ln2;
}

double portable_exp(double value) {
  value = std::clamp(value, -700.0, 700.0);
  const double exponent = std::floor(value * std::numbers::log2e + 0.5);
  const double rest = value - exponent * std::numbers::ln2;
  double sum = 1;
  for (int power = 12; power > 0; --power) sum = 1 + sum * rest * (1.0 / power);
  return std::ldexp(sum, static_cast<int>(exponent));
}

// Marsaglia's polar method, which needs no cosine.
double Random::normal() {
  const Point point = in_disc();
  const double squared = dot(point, point);
  return point.x * std::sqrt(-2 * portable_log(squared) / squared);
}

// Plain redrawing would hardly ever hit a narrow or distant window, so those get proposals of
// their own. The distribution is the same.
double Random::standard_normal_within(double low, double high) {
  const double side = high < 0 ? -1 : 1;
  const double from = high < 0 ? -high : low;
  const double to = high < 0 ? -low : high;
  const double likeliest = std::max(from, 0.0);
  if (!(from < to) || likeliest > 1e6) return side * from;
  const bool narrow = (to - from) * std::max(likeliest, 1.0) < 1;
  for (;;) {
    double value = 0;
    double surprise = 0;
    if (narrow) {
      value = from + uniform() * (to - from);
      surprise = (value - likeliest) * (value + likeliest) / 2;
    } else if (from > 0.5) {
      value = from - portable_log(uniform()) / from;
      surprise = (value - from) * (value - from) / 2;
    } else {
      value = normal();
    }
    if (value < from || value > to) continue;
    if (surprise == 0 || uniform() < portable_exp(-surprise)) return side * value;
  }
}

double Random::normal_within(double mean, double deviation, double low, double high) {
  if (deviation <= 0) return mean;
  return mean +
         deviation * standard_normal_within((low - mean) / deviation, (high - mean) / deviation);
}

double Random::draw(const Distribution& distribution) {
  const auto& [kind, first, second, min, max, offset] = distribution;
  const auto log_of_bound = [](double bound) {
    return bound > 0 ? portable_log(bound) : std::numeric_limits<double>::lowest();
  };
  double value = first;
  switch (kind) {
    case Distribution::Kind::kConstant:
      break;
    case Distribution::Kind::kUniform:
      value = std::max(first, min) + uniform() * (std::min(second, max) - std::max(first, min));
      break;
    case Distribution::Kind::kNormal:
      value = normal_within(first, second, min, max);
      break;
    case Distribution::Kind::kLognormal:
      value = portable_exp(normal_within(first, second, log_of_bound(min), log_of_bound(max)));
      break;
  }
  return std::min(std::max(value, min), max) + offset;
}

}  // namespace footfall::engine
