// Flattens arcs, bulges and splines into polylines.
#include "importer/dxf/curves.hpp"

#include <array>
#include <numbers>

#include "importer/plan.hpp"

namespace footfall::importer {
namespace {

constexpr double kWholeTurn = 2 * std::numbers::pi;
constexpr double kLargestArcStep = kWholeTurn / 120;
constexpr double kSmallestArcStep = kWholeTurn / 10'000;  // enough for the widest scene
constexpr double kFlattestBulge = 1e-8;
constexpr int kHighestDegree = 25;
constexpr int kStepsPerSpan = 8;
constexpr int kMostHalvings = 8;

// De Boor's algorithm, between two knots. The controls are on the plan, with their weights as z.
Point point_on(const Spline& spline, std::size_t span, double t) {
  const auto degree = static_cast<std::size_t>(spline.degree);
  const std::size_t first = span - degree;
  std::array<Vector3, kHighestDegree + 1> points;
  std::copy_n(&spline.controls[first], degree + 1, points.begin());
  for (std::size_t round = 1; round <= degree; ++round) {
    for (std::size_t i = degree; i >= round; --i) {
      const double low = spline.knots[first + i];
      const double share = (t - low) / (spline.knots[span + 1 + i - round] - low);
      points[i] = points[i - 1] * (1 - share) + points[i] * share;
    }
  }
  return Point{points[degree].x, points[degree].y} * (1 / points[degree].z);
}

// Extends the line along the curve `at`, halving the step until it is within the tolerance.
template <typename Curve>
void subdivide(const Curve& at, double from, double to, double tolerance, int halvings,
               Polyline& line) {
  const double half = (from + to) / 2;
  const Point end = at(to);
  if (halvings < kMostHalvings && distance(Segment{line.back(), end}, at(half)) > tolerance) {
    subdivide(at, from, half, tolerance, halvings + 1, line);
    subdivide(at, half, to, tolerance, halvings + 1, line);
  } else {
    line.push_back(end);
  }
}

}  // namespace

bool Spline::is_sound() const {
  return degree >= 1 && degree <= kHighestDegree && std::ssize(controls) > degree &&
         std::ssize(knots) == std::ssize(controls) + degree + 1 && std::ranges::is_sorted(knots) &&
         knots[static_cast<std::size_t>(degree)] < knots[controls.size()] &&
         (weights.empty() || (weights.size() == controls.size() && std::ranges::min(weights) > 0));
}

Spline spline_through(std::vector<Vector3> points, bool is_closed, Vector3 first_tangent,
                      Vector3 last_tangent) {
  if (is_closed && !points.empty()) points.push_back(points.front());
  const auto coincide = [](Vector3 a, Vector3 b) { return length(a - b) < 1e-9; };
  points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
  if (points.size() < 2) return {};
  const std::size_t last = points.size() - 1;
  std::vector<double> chords;
  std::vector<Vector3> headings;
  for (std::size_t i = 0; i < last; ++i) {
    chords.push_back(length(points[i + 1] - points[i]));
    headings.push_back(normalised(points[i + 1] - points[i]));
  }
  // The slopes that keep the curvature continuous. Each iteration at least halves their error.
  std::vector<Vector3> slopes(points.size());
  const auto end_slope = [](Vector3 tangent, Vector3 heading, Vector3 next) {
    return length(tangent) > 0 ? normalised(tangent) : heading * 1.5 + next * -0.5;
  };
  for (int round = 0; round < 40; ++round) {
    for (std::size_t i = is_closed ? 0 : 1; i < last; ++i) {
      const std::size_t before = (i + last - 1) % last;
      const double share = chords[i] / (chords[before] + chords[i]);
      slopes[i] = end_slope({}, headings[before], slopes[before]) * share +
                  end_slope({}, headings[i], slopes[i + 1]) * (1 - share);
    }
    if (!is_closed) slopes[0] = end_slope(first_tangent, headings[0], slopes[1]);
    slopes[last] =
        is_closed ? slopes[0] : end_slope(last_tangent, headings.back(), slopes[last - 1]);
  }
  Spline spline{3, {points[0]}, {0, 0, 0, 0}};
  for (std::size_t i = 0; i < last; ++i) {
    spline.controls.insert(spline.controls.end(),
                           {points[i] + slopes[i] * (chords[i] / 3),
                            points[i + 1] + slopes[i + 1] * (-chords[i] / 3), points[i + 1]});
    spline.knots.resize(spline.knots.size() + (i + 1 == last ? 4 : 3), static_cast<double>(i + 1));
  }
  return spline;
}

Polyline Pen::arc(Vector3 centre, Vector3 major, Vector3 minor, double start, double sweep) const {
  const Point across = place.step(major);
  const Point up = place.step(minor);
  const Point quarter{-up.y, up.x};
  const double radius = (length(across + quarter) + length(across - quarter)) / 2;  // the largest
  const double fine = std::sqrt(8 * tolerance / radius);
  const double step = fine < kLargestArcStep ? std::max(fine, kSmallestArcStep) : kLargestArcStep;
  const double wanted = std::ceil(std::abs(sweep) / step - 1e-6);
  const int steps = wanted > 1 ? static_cast<int>(wanted) : 1;
  Polyline line;
  for (int i = 0; i <= steps; ++i) {
    const double angle = start + sweep * i / steps;
    line.push_back(place.at(centre) + across * std::cos(angle) + up * std::sin(angle));
  }
  if (std::abs(sweep) == kWholeTurn) line.back() = line.front();
  return line;
}

Polyline Pen::bulge(Point from, Point to, double bulge) const {
  if (std::abs(bulge) < kFlattestBulge || from == to) {
    return {place.at_flat(from), place.at_flat(to)};
  }
  const Point chord = to - from;
  const Point spoke = chord * -0.5 - Point{-chord.y, chord.x} * ((1 / bulge - bulge) / 4);
  Polyline line = arc({from.x - spoke.x, from.y - spoke.y, 0}, {spoke.x, spoke.y, 0},
                      {-spoke.y, spoke.x, 0}, 0, 4 * std::atan(bulge));
  line.front() = place.at_flat(from);
  line.back() = place.at_flat(to);
  return line;
}

Polyline Pen::spline(const Spline& spline) const {
  Spline placed = spline;
  for (std::size_t i = 0; i < spline.controls.size(); ++i) {
    const Point point = place.at(spline.controls[i]);
    placed.controls[i] =
        Vector3{point.x, point.y, 1} * (spline.weights.empty() ? 1 : spline.weights[i]);
  }
  Polyline line;
  for (auto span = static_cast<std::size_t>(spline.degree); span < spline.controls.size(); ++span) {
    if (spline.knots[span] == spline.knots[span + 1]) continue;
    const auto at = [&](double t) { return point_on(placed, span, t); };
    const double start = spline.knots[span];
    const int steps = spline.degree == 1 ? 1 : kStepsPerSpan;
    const double step = (spline.knots[span + 1] - start) / steps;
    if (line.empty()) line.push_back(at(start));
    for (int i = 0; i < steps; ++i) {
      subdivide(at, start + i * step, start + (i + 1) * step, tolerance, 0, line);
    }
    require_vertices(static_cast<double>(line.size()));
  }
  return line;
}

double sweep_between(double start, double end) {
  constexpr double kRounding = 1e-5;  // some programs write a whole turn as 6.28319
  const double rest = std::remainder(end - start, kWholeTurn);
  if (!(std::abs(rest) > kRounding)) return std::abs(end - start) > 1 ? kWholeTurn : 0;
  return rest > 0 ? rest : rest + kWholeTurn;
}

void extend(Polyline& line, const Polyline& more) {
  const bool meets = !line.empty() && !more.empty() && length(line.back() - more.front()) < 1e-7;
  line.insert(line.end(), more.begin() + (meets ? 1 : 0), more.end());
  require_vertices(static_cast<double>(line.size()));
}

}  // namespace footfall::importer
