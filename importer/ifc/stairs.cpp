// Takes upper sides for treads, and chains them by height.
// The sizes that a model states for risers and treads are often in the wrong unit, and are not
// read.
#include "importer/ifc/stairs.hpp"

#include <map>

#include "engine/base/disjoint_sets.hpp"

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
