// Measures straight and curved flights.
#include "engine/scene/flight_shape.hpp"

#include <optional>

namespace footfall::engine {
namespace {

constexpr double kSideClearance = 0.2;  // m
constexpr double kCurveStep = 0.13;     // radians between the corners of a curved side
// A curve's pitch is taken this far from its inner side, or in the middle if that is nearer (m).
constexpr double kWalkingLine = 0.6;
// Nearer to the pivot the treads are too narrow for a foot, and routes would turn too sharply (m).
constexpr double kTightestCurve = 0.25;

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

// The part of an edge that people walk over.
Segment outside_newel(const Segment& edge, Point pivot) {
  const auto moved_out = [&](Point end, Point other) {
    const double lack = std::min(kTightestCurve - length(end - pivot), length(edge) / 2);
    const bool is_inner = length(end - pivot) < length(other - pivot);
    return is_inner && lack > 0 ? end + unit_along({end, other}) * lack : end;
  };
  return {moved_out(edge.a, edge.b), moved_out(edge.b, edge.a)};
}

FlightShape as_walked(const FlightShape& shape) {
  const std::optional<Point> pivot = pivot_of(shape);
  if (!pivot) return shape;
  return {outside_newel(shape.lower, *pivot), outside_newel(shape.upper, *pivot), true};
}

}  // namespace

Point FlightShape::place(double across, double up) const {
  const auto [from, to, curved] = as_walked(*this);
  const Point foot = from.a + (from.b - from.a) * across;
  const Point head = to.b + (to.a - to.b) * across;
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
  const FlightShape walked = as_walked(*this);
  Ring ring{walked.lower.b, walked.lower.a};
  for (int step = 1; step < steps; ++step) ring.push_back(place(0, 1.0 * step / steps));
  ring.insert(ring.end(), {walked.upper.b, walked.upper.a});
  for (int step = steps - 1; step > 0; --step) ring.push_back(place(1, 1.0 * step / steps));
  return {{ring}};
}

double FlightShape::clear_width() const {
  const FlightShape walked = as_walked(*this);
  if (pivot_of(*this)) return std::min(length(walked.lower), length(walked.upper));
  const Segment one{lower.a, upper.b};
  const Segment other{lower.b, upper.a};
  return std::min({distance(one, other.a), distance(one, other.b), distance(other, one.a),
                   distance(other, one.b)});
}

double FlightShape::run() const {
  const std::optional<Point> pivot = pivot_of(*this);
  if (!pivot) return length((upper.a + upper.b - lower.a - lower.b) * 0.5);
  const FlightShape walked = as_walked(*this);
  const double inner = (distance(walked.lower, *pivot) + distance(walked.upper, *pivot)) / 2;
  return std::abs(turn_of(*this)) * (inner + std::min(kWalkingLine, clear_width() / 2));
}

double FlightShape::depth() const {
  const auto beyond = [](const Segment& edge, const Segment& other) {
    const double a = cross(other.a - edge.a, unit_along(edge));
    const double b = cross(other.b - edge.a, unit_along(edge));
    // No body's centre comes nearer to a side, so the side itself may be shorter.
    const double inset = std::min(kSideClearance / length(other), 0.5);
    return std::min(a, b) > 0.01 ? std::lerp(std::min(a, b), std::max(a, b), inset) : 0;
  };
  const FlightShape walked = as_walked(*this);
  const double least =
      std::min(beyond(walked.lower, walked.upper), beyond(walked.upper, walked.lower));
  return least > 0 && pivot_of(*this) ? run() : least;
}

}  // namespace footfall::engine
