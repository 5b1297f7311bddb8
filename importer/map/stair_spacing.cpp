// Narrows and moves apart the flights that overlap side by side.
#include "engine/geometry/shapes.hpp"
#include "importer/map/indoor.hpp"

namespace footfall::importer {
namespace {

constexpr double kNarrowestAssumedStair = 1;
constexpr double kNearestNeighbour = 0.3;  // any nearer is the same flight, mapped twice
constexpr double kLargestSkew = 0.2;       // as a sine
constexpr int kMostSpacingRounds = 200;

struct Neighbours {
  Stairway* left;
  Stairway* right;
  Point rightwards;
};

Segment middle_line(const Stairway& stairway) {
  return {stairway.way.front(), stairway.way.back()};
}

bool is_straight_flight(const Stairway& stairway) {
  const Segment line = middle_line(stairway);
  const auto is_in_line = [&](Point point) { return distance(line, point) <= kLargestBend; };
  return stairway.levels.size() > 1 && length(line) > 0 &&
         std::ranges::all_of(stairway.way, is_in_line);
}

double space_between(const Stairway& one, const Stairway& other) {
  const Segment a = middle_line(one);
  const Segment b = middle_line(other);
  return std::min({distance(a, b.a), distance(a, b.b), distance(b, a.a), distance(b, a.b)});
}

std::optional<Neighbours> as_neighbours(Stairway& one, Stairway& other) {
  const Segment a = middle_line(one);
  const Segment b = middle_line(other);
  const Point along = unit_along(a);
  const auto [start, end] = std::minmax({dot(along, b.a - a.a), dot(along, b.b - a.a)});
  const bool shares_a_floor =
      std::ranges::find_first_of(one.levels, other.levels) != one.levels.end();
  const double space = space_between(one, other);
  if (!shares_a_floor || start >= length(a) || end <= 0 || cut_each_other(a, b) ||
      std::abs(cross(along, unit_along(b))) > kLargestSkew || space < kNearestNeighbour ||
      space > one.width + other.width) {
    return std::nullopt;
  }
  const Point rightwards{along.y, -along.x};
  return dot(rightwards, middle_of(b) - a.a) > 0 ? Neighbours{&one, &other, rightwards}
                                                 : Neighbours{&other, &one, rightwards};
}

double overlap_of(const Neighbours& pair) {
  return (pair.left->width + pair.right->width) / 2 + kBetweenFlights -
         space_between(*pair.left, *pair.right);
}

// A stair whose width is only assumed gives way first.
void narrow(const Neighbours& pair, Notes& notes) {
  const auto can_give = [](const Stairway* stairway) {
    return !stairway->is_width_tagged && stairway->width > kNarrowestAssumedStair;
  };
  const double each = overlap_of(pair) * (can_give(pair.left) && can_give(pair.right) ? 1 : 2);
  for (Stairway* stairway : {pair.left, pair.right}) {
    if (each < 0.001 || !can_give(stairway)) continue;
    stairway->width = std::max(stairway->width - each, kNarrowestAssumedStair);
    notes.note("The stair at {} was narrowed to {:.2f} m, to fit beside its neighbour.",
               point_text(stairway->way.front()), stairway->width);
  }
}

}  // namespace

void space_out(std::vector<Stairway>& stairways, Notes& notes) {
  std::vector<Stairway*> straight;
  for (Stairway& stairway : stairways) {
    if (is_straight_flight(stairway)) straight.push_back(&stairway);
  }
  std::vector<Neighbours> pairs;
  for (std::size_t i = 0; i < straight.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (const auto pair = as_neighbours(*straight[j], *straight[i])) pairs.push_back(*pair);
    }
  }
  for (const Neighbours& pair : pairs) narrow(pair, notes);
  for (int round = 0; round < kMostSpacingRounds; ++round) {
    for (const Neighbours& pair : pairs) {
      const double push = overlap_of(pair) / 2;
      if (push < 0.001) continue;
      if (round == 0) {
        notes.note("The flights at {} overlap, and were moved apart.",
                   point_text(pair.left->way.front()));
      }
      for (Point& point : pair.left->way) point = point - pair.rightwards * push;
      for (Point& point : pair.right->way) point = point + pair.rightwards * push;
    }
  }
}

}  // namespace footfall::importer
