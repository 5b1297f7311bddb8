#include "engine/navigation/openings/banks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/edge_index.hpp"
#include "engine/navigation/plan/outline.hpp"

namespace footfall::engine {
namespace {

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
