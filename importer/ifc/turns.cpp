// Cuts a chain of treads into the straight and curved flights that a scene can hold.
#include <numbers>
#include <utility>

#include "importer/ifc/stairs.hpp"
#include "importer/plan.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kWidestTurn = 165 * std::numbers::pi / 180;

double turn_between(const Segment& one, const Segment& other) {
  return std::acos(std::clamp(dot(unit_along(one), unit_along(other)), -1.0, 1.0));
}

engine::FlightShape shape_between(std::span<const Segment> edges, bool is_curved) {
  return {edges.front(), reversed(edges.back()), is_curved};
}

bool are_parallel(std::span<const Segment> edges) {
  return std::ranges::all_of(
      edges, [&](const Segment& edge) { return turn_between(edges.front(), edge) < 0.02; });
}

// By what share of its width a flight between two of a chain's edges would stray from the treads.
double misfit_of(std::span<const Segment> edges, bool is_curved) {
  // Treads that only widen or narrow are still a straight flight.
  if (are_parallel(edges)) return 0;
  const engine::FlightShape shape = shape_between(edges, is_curved);
  const int pieces = is_curved ? 12 : 1;
  const auto from_side = [&](double side, Point point) {
    double least = INFINITY;
    for (int piece = 0; piece < pieces; ++piece) {
      const Segment stretch{shape.place(side, 1.0 * piece / pieces),
                            shape.place(side, (piece + 1.0) / pieces)};
      least = std::min(least, distance(stretch, point));
    }
    return least;
  };
  double most = 0;
  const std::size_t stride = edges.size() / 8 + 1;
  for (std::size_t edge = 1; edge + 1 < edges.size(); edge += stride) {
    most = std::max(most, from_side(0, edges[edge].a) + from_side(1, edges[edge].b));
  }
  // Edges that are askew to the sides make it narrower than they are long.
  const double width = std::min(length(shape.lower), length(shape.upper));
  return std::max(most, width - shape.clear_width() - 0.15 * width) / width;
}

// Whether the ground between two edges is deep enough for routes, whose nodes are 0.25 m apart,
// wherever a body can be. In a turn it is thinnest by the inner side.
bool has_room_between(const Segment& one, const Segment& other) {
  constexpr double kThinnest = 0.37;  // m
  const Point first = unit_along(one) * kBodyRadius;
  const Point second = unit_along(other) * kBodyRadius;
  return std::min(length(one.a + first - other.a - second),
                  length(one.b - first - other.b + second)) >= kThinnest;
}

struct Piece {
  std::size_t first = 0;  // edges of the chain
  std::size_t last = 0;
  bool is_curved = false;
};

// A scene's flight is straight or an arc, and meets only floors. So where a chain is neither, or
// turns too far, some treads are taken for landings. This weighs those treads against the flights'
// misfit.
std::vector<Piece> choose_flights(const std::vector<Segment>& edges) {
  constexpr double kMisfitWeight = 100;  // a tenth of the width is worth a tread
  constexpr double kShortnessWeight = 5;
  const std::size_t count = edges.size() - 1;
  if (are_parallel(edges)) return {{0, count}};
  // The cheapest way on from each edge, if a flight starts there and if a landing does.
  struct Way {
    double cost = 0;  // in treads
    std::size_t end = 0;
    bool is_curved = false;
  };
  const auto offer = [](Way& best, Way way) { best = way.cost < best.cost ? way : best; };
  std::vector<Way> by_flight(count + 1);
  std::vector<Way> by_landing(count + 1);
  for (std::size_t first = count; first-- > 0;) {
    by_flight[first].cost = by_landing[first].cost = INFINITY;
    double turn = 0;
    for (std::size_t last = first + 1; last <= count; ++last) {
      turn += turn_between(edges[last - 1], edges[last]);
      if (turn > kWidestTurn && std::isfinite(by_landing[first].cost)) break;
      const bool has_room = has_room_between(edges[first], edges[last]);
      // At either end of the chain, a landing is part of the floor there.
      if (has_room || first == 0 || last == count) {
        offer(by_landing[first], {static_cast<double>(last - first) + by_flight[last].cost, last});
      }
      const std::span treads(&edges[first], last - first + 1);
      for (const bool is_curved : {false, true}) {
        if (!has_room || shape_between(treads, is_curved).depth() < kShortestRun) continue;
        const double misfit = misfit_of(treads, is_curved);
        // A short flight would be steep with the rise of the landings beside it.
        const double shortness = kShortnessWeight / static_cast<double>(last - first);
        offer(
            by_flight[first],
            {kMisfitWeight * misfit * misfit + shortness + by_landing[last].cost, last, is_curved});
      }
    }
  }
  std::vector<Piece> flights;
  std::size_t first = by_flight[0].cost <= by_landing[0].cost ? 0 : by_landing[0].end;
  while (first < count) {
    const Way& flight = by_flight[first];
    flights.push_back({first, flight.end, flight.is_curved});
    first = flight.end < count ? by_landing[flight.end].end : count;
  }
  return flights;
}

}  // namespace

void cut_into_flights(const Run& chain, Stairs& stairs) {
  const std::vector<Face>& treads = chain.treads;
  // `share` is how much of those treads' rise the flight below takes over.
  const auto add_landing = [&](std::size_t first, std::size_t end, double share) {
    const double z = std::lerp(treads[first].z, treads[end - 1].z, share);
    Area all;
    for (std::size_t tread = first; tread < end; ++tread) append(all, treads[tread].area);
    // The hull has no notches between the treads' thin ends.
    const bool is_convex =
        turn_between(chain.edges[first], chain.edges[end]) < 1.8 && end - first < 8;
    stairs.landings.push_back({z, is_convex ? convex_hull(all) : engine::unite({&all, 1})});
    return z;
  };
  const auto flights = choose_flights(chain.edges);
  double foot = chain.foot;
  // Treads at either end of the chain keep the height from which the floor is one step.
  if (flights.empty() || flights[0].first > 0) {
    foot = add_landing(0, flights.empty() ? treads.size() : flights[0].first, 0);
  }
  for (std::size_t number = 0; number < flights.size(); ++number) {
    const auto [first, last, is_curved] = flights[number];
    const Piece next =
        number + 1 < flights.size() ? flights[number + 1] : Piece{treads.size(), treads.size()};
    const auto own = static_cast<double>(last - first);
    const double share = own / (own + static_cast<double>(next.last - next.first));
    const double head = next.first > last ? add_landing(last, next.first, share) : chain.head;
    stairs.flights.push_back({chain.element,
                              chain.is_ramp,
                              {&treads[first], treads.data() + last},
                              {&chain.edges[first], chain.edges.data() + last + 1},
                              std::exchange(foot, head),
                              head,
                              is_curved});
  }
}

}  // namespace footfall::importer::ifc
