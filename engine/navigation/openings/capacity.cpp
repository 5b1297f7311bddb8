#include "engine/navigation/openings/capacity.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace footfall::engine {
namespace {

// What people leave unused at the two sides together (m).
constexpr double kBoundaryLayers = 0.3;
// The depth of an escalator's step (m).
constexpr double kEscalatorStep = 0.4;

// One person to every second step, in lanes as wide as a body sways (1/m2).
constexpr double kFullFlight = 3.3;

struct Rates {
  double effective;  // people per second and metre, less the boundary layers
  double clear;      // the least, per metre of clear width
  double stair;      // times the SFPE method's
  double escalator;  // people on a step, per metre of its width
};

Rates rates_of(Profile profile) {
  return profile == Profile::kDesign ? Rates{1.3, 0.8, 1, 0.85} : Rates{2.65, 2.1, 1.3, 1.1};
}

// The SFPE method's k in m/s, by riser over tread.
double stair_speed_constant(double pitch) {
  constexpr std::array<Point, 4> kTable{
      {{165.0 / 330, 1.23}, {165.0 / 305, 1.16}, {178.0 / 279, 1.08}, {190.0 / 254, 1.00}}};
  // The table follows the root of the pitch to 2 %, which carries it on to steeper stairs.
  if (pitch >= kTable.back().x) return kTable.back().y * std::sqrt(kTable.back().x / pitch);
  if (pitch <= kTable.front().x) return kTable.front().y;
  const auto* high = std::ranges::upper_bound(kTable, pitch, {}, &Point::x);
  const Point low = high[-1];
  return low.y + (high->y - low.y) * (pitch - low.x) / (high->x - low.x);
}

}  // namespace

double level_capacity(Profile profile, double width) {
  const Rates rates = rates_of(profile);
  return std::max(rates.effective * (width - kBoundaryLayers), rates.clear * width);
}

double flight_capacity(Profile profile, const Flight& flight, double rise) {
  const double width = clear_width(flight);
  if (flight.kind == FlightKind::kRamp) {
    return level_capacity(profile, width) * std::min(flight.speed_factor, 1.0);
  }
  if (flight.kind == FlightKind::kEscalator) {
    return rates_of(profile).escalator * width * flight.belt_speed / kEscalatorStep;
  }
  // The method's flow, k D (1 - 0.266 D), peaks at k / 1.064.
  const double peak = stair_speed_constant(rise / length(run_of(flight))) / 1.064;
  return level_capacity(Profile::kDesign, width) / rates_of(Profile::kDesign).effective * peak *
         rates_of(profile).stair;
}

int flight_room(double area) { return static_cast<int>(std::clamp(area * kFullFlight, 1.0, 1e9)); }

}  // namespace footfall::engine
