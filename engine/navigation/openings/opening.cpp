// The capacities of openings, and the banks that rows of gates form.
#include "engine/navigation/openings/opening.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/edge_index.hpp"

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

constexpr std::size_t kFewestGates = 4;
constexpr double kWidestGate = 1.5;  // m
constexpr double kWidestPier = 1.5;  // m
constexpr double kOutOfLine = 0.4;   // m

bool is_gate_like(const Opening& it) {
  return it.is_there && (it.kind == Opening::Kind::kGap || it.kind == Opening::Kind::kDoor) &&
         it.width <= kWidestGate && length(it.line) > 0;
}

bool are_side_by_side(const Opening& one, const Opening& other) {
  const Point along = unit_along(one.line);
  const Point apart = middle_of(other.line) - middle_of(one.line);
  const double pier = std::abs(dot(apart, along)) - 0.5 * (length(one.line) + length(other.line));
  return one.floor == other.floor && std::abs(dot(along, unit_along(other.line))) > 0.9 &&
         std::abs(cross(apart, along)) < kOutOfLine && pier > -0.01 && pier < kWidestPier;
}

}  // namespace

std::string_view kind_name(Opening::Kind kind) {
  constexpr std::array kNames{"gap", "door", "stair", "ramp", "escalator", "exit"};
  return kNames[static_cast<std::size_t>(kind)];
}

double level_capacity(Profile profile, double width) {
  const Rates rates = rates_of(profile);
  return std::max(rates.effective * (width - kBoundaryLayers), rates.clear * width);
}

double flight_capacity(Profile profile, const Flight& flight, double rise) {
  const double width = shape_of(flight).clear_width();
  if (flight.kind == FlightKind::kRamp) {
    return level_capacity(profile, width) * std::min(flight.speed_factor, 1.0);
  }
  if (flight.kind == FlightKind::kEscalator) {
    return rates_of(profile).escalator * width * flight.belt_speed / kEscalatorStep;
  }
  // The method's flow, k D (1 - 0.266 D), peaks at k / 1.064.
  const double peak = stair_speed_constant(rise / shape_of(flight).run()) / 1.064;
  return level_capacity(Profile::kDesign, width) / rates_of(Profile::kDesign).effective * peak *
         rates_of(profile).stair;
}

int flight_room(double area) { return static_cast<int>(std::clamp(area * kFullFlight, 1.0, 1e9)); }

std::vector<std::vector<int>> find_banks(std::span<const Opening> openings) {
  std::vector<int> gates;
  std::vector<Segment> lines;
  for (int number = 0; number < std::ssize(openings); ++number) {
    if (!is_gate_like(openings[number])) continue;
    gates.push_back(number);
    lines.push_back(openings[number].line);
  }
  const EdgeIndex index(lines);
  DisjointSets rows(gates.size());
  for (int gate = 0; gate < std::ssize(gates); ++gate) {
    const Point middle = middle_of(lines[gate]);
    index.for_each_near(Box{middle, middle}.grown(kWidestGate + kWidestPier),
                        [&](std::size_t other) {
                          if (are_side_by_side(openings[gates[gate]], openings[gates[other]])) {
                            rows.join(gate, static_cast<int>(other));
                          }
                        });
  }
  std::map<int, std::vector<int>> by_row;
  const std::vector<std::int32_t> names = std::move(rows).names();
  for (std::size_t gate = 0; gate < gates.size(); ++gate)
    by_row[names[gate]].push_back(gates[gate]);

  std::vector<std::vector<int>> banks;
  for (auto& [first, row] : by_row) {
    if (row.size() < kFewestGates) continue;
    const Point along = unit_along(lines[first]);
    std::ranges::stable_sort(row, {},
                             [&](int it) { return dot(middle_of(openings[it].line), along); });
    banks.push_back(std::move(row));
  }
  return banks;
}

}  // namespace footfall::engine
