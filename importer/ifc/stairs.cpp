// Takes upper sides for treads, chains them by height, and cuts the chains into flights.
// The sizes that a model states for risers and treads are often in the wrong unit, and are not
// read.
#include "importer/ifc/stairs.hpp"

#include <map>
#include <numbers>
#include <utility>

#include "engine/base/disjoint_sets.hpp"
#include "importer/plan.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kLowestRiser = 0.03;     // m
constexpr double kHighestRiser = 0.32;    // m
constexpr double kShallowestTread = 0.1;  // m; stringers and kerbs are narrower
constexpr double kNarrowestTread = 0.45;  // m
constexpr double kTreadGap = 0.06;        // m on the plan between two that follow each other
constexpr double kSmallestLanding = 0.7;  // m across
constexpr double kSteepestStair = 1.5;
constexpr double kSteepestRamp = 0.35;
constexpr double kWidestTurn = 165 * std::numbers::pi / 180;

struct Tread : Face {
  bool is_sloped = false;
  bool is_landing = false;
  std::vector<std::size_t> ups{};
  std::vector<std::size_t> downs{};
};

bool holds_disc(const Area& area, double diameter) { return !grow(area, -diameter / 2).empty(); }

// From the lowest up, each without what the next ones overhang.
std::vector<Tread> treads_of(const std::vector<Face>& level, const std::vector<Face>& sloped) {
  std::vector<Tread> faces;
  faces.reserve(level.size() + sloped.size());
  for (const Face& face : level) faces.push_back({face});
  for (const Face& face : sloped) faces.push_back({face, true});
  std::erase_if(faces, [](const Tread& face) {
    return extent(bounds(face.area)) < kNarrowestTread / 2 ||
           !holds_disc(face.area, face.is_sloped ? kShallowestTread / 2 : kShallowestTread);
  });
  std::ranges::stable_sort(faces, {}, &Face::z);
  std::vector<Tread> treads;
  for (auto face = faces.begin(); face != faces.end(); ++face) {
    Area seen = face->area;
    for (auto over = face + 1; over != faces.end() && over->z < face->z + 2 * kHighestRiser;
         ++over) {
      if (overlap(bounds(seen), bounds(over->area))) seen = subtract(seen, over->area);
    }
    // Shrinking and growing it again sheds the fins that stringers and risers add.
    const double fin = (face->is_sloped ? kShallowestTread / 2 : kShallowestTread) * 0.45;
    for (Polygon& polygon : intersect(seen, offset(offset(seen, -fin), fin))) {
      Area area = simplified(Area{std::move(polygon)}, 0.004);
      if (area.empty() || length(oblong_round(area[0][0]).axis) < kNarrowestTread) continue;
      treads.push_back({{face->z, std::move(area)}, face->is_sloped});
    }
  }
  return treads;
}

// The stretches of one tread's outline that another lies against, with the first to their left.
std::vector<Segment> sides_against(const Area& tread, const Area& other) {
  const Area reach = offset(other, kTreadGap);
  std::vector<Segment> sides;
  for_each_edge(tread, [&](const Segment& edge) {
    for (const Segment& piece : segments_of(pieces_of({edge.a, edge.b}, Side::kInside, reach))) {
      const auto is_beyond = [&](double by) {
        return contains(other, middle_of(piece) - left_of(edge) * by);
      };
      if (!is_beyond(0.02) && !is_beyond(kTreadGap + 0.01)) continue;
      sides.push_back(dot(piece.b - piece.a, edge.b - edge.a) > 0 ? piece : reversed(piece));
    }
  });
  return sides;
}

// One straight edge for several, such as a rounded nosing's.
std::optional<Segment> chord_of(const std::vector<Segment>& sides) {
  Point way;
  for (const Segment& side : sides) way = way + (side.b - side.a) * length(side);
  if (length(way) < 1e-6) return std::nullopt;
  std::vector<Point> ends;
  for (const Segment& side : sides) {
    if (dot(unit_along(side), way) > 0.5 * length(way)) ends.insert(ends.end(), {side.a, side.b});
  }
  if (ends.empty()) return std::nullopt;
  const auto [first, last] =
      std::ranges::minmax(ends, {}, [&](Point point) { return dot(point, way); });
  return Segment{first, last};
}

// The edge between two treads, with the lower to its left. The smaller tread gives its length.
std::optional<Segment> riser_between(const Tread& lower, const Tread& upper) {
  const bool by_lower = square_metres(lower.area) <= square_metres(upper.area);
  const auto edge = chord_of(by_lower ? sides_against(lower.area, upper.area)
                                      : sides_against(upper.area, lower.area));
  if (!edge || length(*edge) < kNarrowestTread) return std::nullopt;
  return by_lower ? *edge : reversed(*edge);
}

// The side across the tread from `edge`. The tread lies to the left of `edge`, and right of that.
Segment side_opposite(const Tread& tread, const Segment& edge) {
  std::vector<Segment> sides;
  for_each_edge(tread.area, [&](const Segment& side) {
    if (dot(unit_along(side), unit_along(edge)) < -0.5) sides.push_back(reversed(side));
  });
  const Point across = left_of(edge) * (square_metres(tread.area) / length(edge));
  return chord_of(sides).value_or(Segment{edge.a + across, edge.b + across});
}

void link_treads(std::vector<Tread>& treads) {
  for (std::size_t lower = 0; lower < treads.size(); ++lower) {
    const Box box = bounds(treads[lower].area).grown(kTreadGap);
    // Once one is found, a tread twice as high is only beside this one, as in a dog-leg.
    double highest = kHighestRiser;
    for (std::size_t upper = lower + 1; upper < treads.size(); ++upper) {
      const double rise = treads[upper].z - treads[lower].z;
      if (rise > highest) break;
      if (!overlap(box, bounds(treads[upper].area)) ||
          !riser_between(treads[lower], treads[upper])) {
        continue;
      }
      if (rise > kLowestRiser && !treads[upper].is_sloped) highest = std::min(highest, 1.5 * rise);
      treads[lower].ups.push_back(upper);
      treads[upper].downs.push_back(lower);
    }
  }
  for (Tread& tread : treads) {
    tread.is_landing = tread.ups.size() > 1 || tread.downs.size() > 1 ||
                       (tread.ups.empty() && tread.downs.empty()) ||
                       (!tread.is_sloped && holds_disc(tread.area, kSmallestLanding));
  }
}

// The treads from `first` up to the next landing.
Run chain_from(std::size_t first, const std::vector<Tread>& treads) {
  Run run;
  const Tread* tread = &treads[first];
  const Tread* below = tread->downs.empty() ? nullptr : &treads[tread->downs[0]];
  if (below != nullptr) run.edges.push_back(*riser_between(*below, *tread));
  for (;; tread = &treads[tread->ups[0]]) {
    run.treads.push_back(*tread);
    if (tread->ups.empty()) {
      // The last tread is level with the floor, or a riser under it.
      run.head = tread->z + kHighestRiser / 4;
      run.edges.push_back(reversed(side_opposite(*tread, reversed(run.edges.back()))));
      break;
    }
    run.edges.push_back(*riser_between(*tread, treads[tread->ups[0]]));
    run.head = treads[tread->ups[0]].z;
    if (treads[tread->ups[0]].is_landing) break;
  }
  if (below == nullptr)
    run.edges.insert(run.edges.begin(), side_opposite(treads[first], run.edges[0]));
  const double second = tread == &treads[first] ? run.treads[0].z + 0.17 : run.treads[1].z;
  run.foot = below != nullptr ? below->z : 2 * run.treads[0].z - second;
  return run;
}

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
        offer(by_flight[first],
              {kMisfitWeight * misfit * misfit + by_landing[last].cost, last, is_curved});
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

void cut_into_flights(const Run& chain, Stairs& stairs) {
  const std::vector<Face>& treads = chain.treads;
  // Treads at either end of the chain keep the height from which the floor is one step.
  const auto add_landing = [&](std::size_t first, std::size_t end) {
    const std::size_t by = first == 0 ? 0 : end == treads.size() ? end - 1 : (first + end) / 2;
    Area all;
    for (std::size_t tread = first; tread < end; ++tread) append(all, treads[tread].area);
    // The hull has no notches between the treads' thin ends.
    const bool is_convex =
        turn_between(chain.edges[first], chain.edges[end]) < 1.8 && end - first < 8;
    stairs.landings.push_back(
        {treads[by].z, is_convex ? convex_hull(all) : engine::unite({&all, 1})});
    return treads[by].z;
  };
  const auto flights = choose_flights(chain.edges);
  double foot = chain.foot;
  if (flights.empty() || flights[0].first > 0) {
    foot = add_landing(0, flights.empty() ? treads.size() : flights[0].first);
  }
  for (std::size_t number = 0; number < flights.size(); ++number) {
    const auto [first, last, is_curved] = flights[number];
    const std::size_t next =
        number + 1 < flights.size() ? flights[number + 1].first : treads.size();
    const double head = next > last ? add_landing(last, next) : chain.head;
    stairs.flights.push_back({chain.element,
                              chain.is_ramp,
                              {&treads[first], treads.data() + last},
                              {&chain.edges[first], chain.edges.data() + last + 1},
                              std::exchange(foot, head),
                              head,
                              is_curved});
  }
}

void add_stair(const Model::Parts& parts, Stairs& stairs, Notes& notes) {
  const Mesh mesh = joined_mesh(parts);
  const bool is_stepped = parts[0]->kind == Kind::kStair;
  const std::vector<Face> level = level_faces(mesh);
  std::vector<Tread> treads;
  if (is_stepped) treads = treads_of(level, {});
  link_treads(treads);
  // A stair may be drawn as a smooth slope.
  if (std::ranges::all_of(treads, [](const Tread& tread) { return tread.ups.empty(); })) {
    treads = treads_of(level, terraces(mesh, is_stepped ? kSteepestStair : kSteepestRamp));
    link_treads(treads);
  }
  if (std::ranges::all_of(treads, [](const Tread& tread) { return tread.ups.empty(); }) &&
      mesh.top - mesh.bottom > 2 * kHighestRiser) {
    notes.warn("Found no treads or slope to walk on in {}, so nobody can use it.",
               parts[0]->title());
    return;
  }
  for (std::size_t number = 0; number < treads.size(); ++number) {
    const Tread& tread = treads[number];
    if (tread.is_landing) {
      stairs.landings.push_back(tread);
    } else if (tread.downs.empty() || treads[tread.downs[0]].is_landing) {
      Run chain = chain_from(number, treads);
      chain.element = parts[0];
      chain.is_ramp = !is_stepped;
      cut_into_flights(chain, stairs);
    }
  }
}

// Some models have each tread as a stair of its own.
std::vector<Model::Parts> with_loose_treads_joined(const std::vector<Model::Parts>& wholes) {
  std::vector<Model::Parts> stairs;
  Model::Parts loose;
  for (const Model::Parts& parts : wholes) {
    if (parts.size() == 1 && level_faces(parts[0]->mesh).size() == 1 &&
        terraces(parts[0]->mesh, kSteepestStair).empty()) {
      loose.push_back(parts[0]);
    } else {
      stairs.push_back(parts);
    }
  }
  std::ranges::stable_sort(loose, {}, [](const Element* tread) { return tread->mesh.top; });
  engine::DisjointSets sets(loose.size());
  for (int lower = 0; lower < std::ssize(loose); ++lower) {
    const Mesh& mesh = loose[lower]->mesh;
    for (int upper = lower + 1;
         upper < std::ssize(loose) && loose[upper]->mesh.top < mesh.top + kHighestRiser; ++upper) {
      if (overlap(mesh.box.grown(kTreadGap), loose[upper]->mesh.box)) sets.join(lower, upper);
    }
  }
  std::map<std::int32_t, Model::Parts> joined;
  const std::vector<std::int32_t> names = std::move(sets).names();
  for (std::size_t tread = 0; tread < loose.size(); ++tread) {
    joined[names[tread]].push_back(loose[tread]);
  }
  for (auto& [name, parts] : joined) stairs.push_back(std::move(parts));
  return stairs;
}

}  // namespace

bool is_ramp(const Element& slab) {
  constexpr double kHighestRake = 1.5;  // m
  if (slab.mesh.top - slab.mesh.bottom < kHighestRake) return false;
  const std::vector<Face> slope = terraces(slab.mesh, kSteepestRamp);
  return !slope.empty() && slope.back().z - slope.front().z > kHighestRake;
}

Stairs find_stairs(const Model& model, Notes& notes) {
  Stairs stairs;
  for (const Model::Parts& parts : with_loose_treads_joined(model.wholes(Kind::kStair))) {
    add_stair(parts, stairs, notes);
  }
  for (const Model::Parts& parts : model.wholes(Kind::kRamp)) add_stair(parts, stairs, notes);
  for (const Element* slab : model.all(Kind::kSlab)) {
    if (is_ramp(*slab)) add_stair({slab}, stairs, notes);
  }
  return stairs;
}

}  // namespace footfall::importer::ifc
