// The exact arithmetic for the cases that floating point cannot decide.
#include "engine/planners/mesh/exact.hpp"

#include <array>
#include <vector>

namespace footfall::engine::mesh {
namespace {

int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Whole numbers as small as these, which maps give, have exact products of four.
bool is_small_and_whole(Point point, Point origin) {
  const auto is_whole = [](double value) { return value == std::floor(value); };
  return std::abs(point.x - origin.x) < 4096 && std::abs(point.y - origin.y) < 4096 &&
         is_whole(2 * point.x) && is_whole(2 * point.y);
}

// A sum of doubles that loses nothing: its parts ascend, and share no bits (Shewchuk, 1997).
class ExactSum {
 public:
  ExactSum() = default;
  ExactSum(double plus, double minus) {
    add(plus);
    add(-minus);
  }

  void add_product(const ExactSum& a, const ExactSum& b, double sign = 1) {
    for (const double first : a.parts_) {
      for (const double second : b.parts_) {
        const double product = first * second;
        add(sign * std::fma(first, second, -product));
        add(sign * product);
      }
    }
  }

  [[nodiscard]] int sign() const { return parts_.empty() ? 0 : sign_of(parts_.back()); }

 private:
  void add(double value) {
    std::size_t kept = 0;
    for (const double part : parts_) {
      const double sum = value + part;
      const double taken = sum - value;
      const double lost = (value - (sum - taken)) + (part - taken);
      if (lost != 0) parts_[kept++] = lost;
      value = sum;
    }
    parts_.resize(kept);
    if (value != 0) parts_.push_back(value);
  }

  std::vector<double> parts_;
};

struct ExactOffset {
  ExactOffset(Point point, Point origin) : x(point.x, origin.x), y(point.y, origin.y) {}

  ExactSum x;
  ExactSum y;
};

ExactSum exact_cross(const ExactOffset& a, const ExactOffset& b) {
  ExactSum sum;
  sum.add_product(a.x, b.y);
  sum.add_product(a.y, b.x, -1);
  return sum;
}

}  // namespace

int exact_side(Point from, Point to, Point point) {
  if (point == to) return 0;
  if (is_small_and_whole(from, from) && is_small_and_whole(to, from) &&
      is_small_and_whole(point, from)) {
    return sign_of(cross(to - from, point - from));
  }
  return exact_cross({to, from}, {point, from}).sign();
}

int side_of_circle(Point a, Point b, Point c, Point point) {
  const std::array offsets{a - point, b - point, c - point};
  double sum = 0;
  double size = 0;
  for (int i = 0; i < 3; ++i) {
    const Point u = offsets[(i + 1) % 3];
    const Point v = offsets[(i + 2) % 3];
    sum += dot(offsets[i], offsets[i]) * cross(u, v);
    size += dot(offsets[i], offsets[i]) * (std::abs(u.x * v.y) + std::abs(u.y * v.x));
  }
  if (std::abs(sum) > 2e-15 * size) return sign_of(sum);
  if (size < 1e14 && is_small_and_whole(point, point) && is_small_and_whole(a, point) &&
      is_small_and_whole(b, point) && is_small_and_whole(c, point)) {
    return sign_of(sum);
  }
  // Plans are full of rectangles, whose corners lie on a circle.
  const auto are_corners = [&](Point opposite, Point one, Point other) {
    const Point first{point.x, opposite.y};
    const Point second{opposite.x, point.y};
    return (one == first && other == second) || (one == second && other == first);
  };
  if (are_corners(a, b, c) || are_corners(b, c, a) || are_corners(c, a, b)) return 0;
  const std::array<ExactOffset, 3> exact{{{a, point}, {b, point}, {c, point}}};
  ExactSum total;
  for (int i = 0; i < 3; ++i) {
    ExactSum squared;
    squared.add_product(exact[i].x, exact[i].x);
    squared.add_product(exact[i].y, exact[i].y);
    total.add_product(squared, exact_cross(exact[(i + 1) % 3], exact[(i + 2) % 3]));
  }
  return total.sign();
}

}  // namespace footfall::engine::mesh
