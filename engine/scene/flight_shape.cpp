// Measures straight and curved flights.
#include "engine/scene/flight_shape.hpp"

#include <optional>

namespace footfall::engine {
namespace {

constexpr double kCurveStep = 0.13;  // radians between the corners of a curved side
// On a curve people keep this far from the inner side, where building codes measure the going (m).
constexpr double kWalkingLine = 0.4;

std::optional<Point> pivot_of(const FlightShape& shape) {
  const Point lower = unit_along(shape.lower);
  const Point upper = unit_along(shape.upper);
  const double sine = cross(lower, upper);
  if (!shape.is_curved || std::abs(sine) < 1e-3) return std::nullopt;
  return shape.lower.a + lower * (cross(shape.upper.a - shape.lower.a, upper) / sine);
}

// In radians, anticlockwise on the way up.
double turn_of(const FlightShape& shape) {
  const Point lower = unit_along(shape.lower);
  const Point upper = unit_along(shape.upper) * -1;
  return std::atan2(cross(lower, upper), dot(lower, upper));
}

}  // namespace

Point FlightShape::place(double across, double up) const {
  const Point foot = lower.a + (lower.b - lower.a) * across;
  const Point head = upper.b + (upper.a - upper.b) * across;
  const std::optional<Point> pivot = pivot_of(*this);
  if (!pivot) return foot + (head - foot) * up;
  const double angle = turn_of(*this) * up;
  const Point spoke =
      (foot - *pivot) * std::lerp(1, length(head - *pivot) / length(foot - *pivot), up);
  return *pivot + spoke * std::cos(angle) + Point{-spoke.y, spoke.x} * std::sin(angle);
}

Area FlightShape::footprint() const {
  const int steps =
      pivot_of(*this) ? static_cast<int>(std::abs(turn_of(*this)) / kCurveStep) + 1 : 1;
  Ring ring{lower.b, lower.a};
  for (int step = 1; step < steps; ++step) ring.push_back(place(0, 1.0 * step / steps));
  ring.insert(ring.end(), {upper.b, upper.a});
  for (int step = steps - 1; step > 0; --step) ring.push_back(place(1, 1.0 * step / steps));
  return {{ring}};
}

double FlightShape::clear_width() const {
  if (pivot_of(*this)) return std::min(length(lower), length(upper));
  const Segment one{lower.a, upper.b};
  const Segment other{lower.b, upper.a};
  return std::min({distance(one, other.a), distance(one, other.b), distance(other, one.a),
                   distance(other, one.b)});
}

double FlightShape::run() const {
  const std::optional<Point> pivot = pivot_of(*this);
  if (!pivot) return length((upper.a + upper.b - lower.a - lower.b) * 0.5);
  const double inner = (distance(lower, *pivot) + distance(upper, *pivot)) / 2;
  return std::abs(turn_of(*this)) * (inner + std::min(kWalkingLine, clear_width() / 2));
}

double FlightShape::depth() const {
  const auto beyond = [](const Segment& edge, const Segment& other) {
    const double a = cross(other.a - edge.a, unit_along(edge));
    const double b = cross(other.b - edge.a, unit_along(edge));
    return std::min(a, b) > 0.01 ? (a + b) / 2 : 0;
  };
  const double least = std::min(beyond(lower, upper), beyond(upper, lower));
  return least > 0 && pivot_of(*this) ? run() : least;
}

}  // namespace footfall::engine
