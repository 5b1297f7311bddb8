// Clusters the upper sides of slabs, the floors of spaces and landings by height, and cuts out
// what stands on them. A model's storeys are only a hint, and are not used.
#include "importer/ifc/levels.hpp"

#include <map>

#include "importer/ifc/stairs.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kLowestObstacle = 0.1;  // m; thresholds and mats are lower
constexpr double kSameHeight = 0.05;     // m
// Spaces and finishes stop at the faces of walls, so gaps up to this are floor (m).
constexpr double kThickestInnerWall = 0.6;
constexpr double kJoint = 0.05;         // m between a landing and what it adjoins
constexpr double kThinnestSlab = 0.08;  // m; a finish is thinner
constexpr double kSteepestFloor = 0.25;
// Keeps two grounds apart where there is a drop between them (m).
constexpr double kKerb = 0.02;

struct Patch : Face {
  enum class Source { kSlab, kFinish, kSpace, kLanding };

  Source source = Source::kSlab;
  double size = 0;  // m2
};

std::vector<Patch> gather_patches(const Model& model, const std::vector<Face>& landings) {
  std::vector<Patch> patches;
  const auto add = [&](const std::vector<Face>& faces, Patch::Source source) {
    for (const Face& face : faces) {
      const double size = square_metres(face.area);
      if (size > 0.01) patches.push_back({face, source, size});
    }
  };
  for (const Element* slab : model.all(Kind::kSlab)) {
    const Mesh& mesh = slab->mesh;
    const auto source =
        mesh.top - mesh.bottom < kThinnestSlab ? Patch::Source::kFinish : Patch::Source::kSlab;
    add(level_faces(mesh), source);
    if (!is_ramp(*slab)) add(terraces(mesh, kSteepestFloor), source);
  }
  for (const Element* space : model.all(Kind::kSpace)) {
    add({{space->mesh.bottom, outline_of_space(*space)}}, Patch::Source::kSpace);
  }
  add(landings, Patch::Source::kLanding);
  std::ranges::stable_sort(patches, {}, &Patch::z);
  return patches;
}

// Patches within a step of one height.
struct Plateau {
  double z = 0;
  std::vector<const Patch*> patches;  // from the lowest up

  [[nodiscard]] std::vector<Area> of(Patch::Source source) const {
    std::vector<Area> areas;
    for (const Patch* patch : patches) {
      if (patch->source == source) areas.push_back(patch->area);
    }
    return areas;
  }
};

// The heights with the most ground take what is within a step of them, and landings come last.
std::vector<Plateau> cluster_by_height(const std::vector<Patch>& patches) {
  struct Height {
    std::vector<const Patch*> patches;
    double floor = 0;  // m2, without landings
  };
  std::map<double, Height> heights;
  for (const Patch& patch : patches) {
    Height& height = heights[std::round(patch.z * 100) / 100 + 0.0];
    height.patches.push_back(&patch);
    if (patch.source != Patch::Source::kLanding) height.floor += patch.size;
  }
  std::multimap<double, double> largest_first;
  for (const auto& [z, height] : heights) largest_first.emplace(-height.floor, z);

  std::vector<Plateau> plateaus;
  for (const auto& [less, z] : largest_first) {
    if (!heights.contains(z)) continue;
    const double reach = less < 0 ? kHighestStep : kSameHeight;
    const auto first = heights.lower_bound(z - reach);
    const auto last = heights.upper_bound(z + reach);
    Plateau& plateau = plateaus.emplace_back(Plateau{z, {}});
    for (auto height = first; height != last; ++height) {
      append(plateau.patches, height->second.patches);
      // People walk on the finish, not on the slab under it.
      if (height->first > z && height->second.floor > -less / 2) plateau.z = height->first;
    }
    heights.erase(first, last);
  }
  std::ranges::sort(plateaus, {}, &Plateau::z);
  return plateaus;
}

// The floors of spaces, where slabs are missing. A space over a hole in a slab is no floor, nor is
// the well of a stair.
Area floor_of_spaces(const Plateau& plateau, const Model& model) {
  const Area slabs = without_holes(unite(plateau.of(Patch::Source::kSlab)));
  std::vector<Area> spaces = plateau.of(Patch::Source::kSpace);
  std::erase_if(spaces, [&](const Area& space) { return share_within(space, slabs) > 0.5; });
  if (spaces.empty()) return {};
  std::vector<Area> wells;
  for (const Element* part : model.all(Kind::kStair)) {
    wells.push_back(silhouette(part->mesh, plateau.z - 2 * kHeadroom, plateau.z - kSameHeight));
  }
  return subtract(bridged(combine(spaces), kThickestInnerWall),
                  bridged(combine(wells), kThickestInnerWall));
}

void find_obstacles(Level& level, const Box& box, const Model& model, Notes& notes) {
  constexpr double kLargestFurniture = 40;  // m2
  const double low = level.z + kLowestObstacle;
  const double high = level.z + kHeadroom;
  // On a split level, a wall may end under the floor that is half a storey up.
  std::vector<const Mesh*> slabs;
  for (const Element* slab : model.all(Kind::kSlab)) {
    if (slab->mesh.bottom > low && slab->mesh.bottom < high) slabs.push_back(&slab->mesh);
  }
  const auto is_overhead = [&](const Mesh& wall) {
    return wall.top >= high || std::ranges::any_of(slabs, [&](const Mesh* slab) {
             return wall.top > slab->bottom - kSameHeight && overlap(wall.box, slab->box);
           });
  };
  std::vector<Area> walls;
  std::vector<Area> railings;
  std::vector<Area> furniture;
  std::vector<Area> rises;
  for (const Element& element : model.elements) {
    const Mesh& mesh = element.mesh;
    if (mesh.top < low || mesh.bottom > high || !overlap(mesh.box, box)) continue;
    switch (element.kind) {
      case Kind::kWall:
        (is_overhead(mesh) ? walls : railings).push_back(silhouette(mesh, low, high));
        break;
      case Kind::kRailing:
        railings.push_back(silhouette(mesh, low, high));
        break;
      case Kind::kFurniture:
      case Kind::kTransport:
        if (level.is_landing) break;
        furniture.push_back(silhouette(mesh, low, high));
        if (const double size = square_metres(furniture.back()); size > kLargestFurniture) {
          notes.warn("Took {} for an obstacle, though it covers {:.0f} m2.", element.title(), size);
        }
        break;
      case Kind::kSlab:
        rises.push_back(offset(silhouette(mesh, level.highest + kHighestStep + 0.01, high), kKerb));
        break;
      case Kind::kStair:
      case Kind::kRamp:
      case Kind::kEscalator:
      case Kind::kRoof:
        if (!level.is_landing) rises.push_back(silhouette(mesh, low, high));
        break;
      default:
        break;
    }
  }
  level.walls = combine(walls);
  level.railings = combine(railings);
  level.furniture = combine(furniture);
  level.rises = combine(rises);
}

Level level_of(const Plateau& plateau, const Model& model, Notes& notes) {
  Level level;
  level.z = plateau.z;
  level.lowest = plateau.patches.front()->z;
  level.highest = plateau.patches.back()->z;
  level.is_landing = plateau.of(Patch::Source::kLanding).size() == plateau.patches.size();
  std::vector<Area> floors = plateau.of(Patch::Source::kSlab);
  append(floors, plateau.of(Patch::Source::kFinish));
  floors.push_back(floor_of_spaces(plateau, model));
  const Area floor = bridged(unite(floors), kThickestInnerWall);
  level.landings = bridged(unite(plateau.of(Patch::Source::kLanding)), kJoint);

  // A floor needs all of its walls, to tell indoors from outdoors.
  const Box box =
      level.is_landing ? bounds(level.landings).grown(1) : Box{{0, 0}, {0, 0}}.grown(INFINITY);
  find_obstacles(level, box, model, notes);
  const Area open = subtract(floor, unite(std::vector{level.rises, level.furniture}));
  const Area joints = intersect(offset(level.landings, kJoint),
                                offset(clip(open, bounds(level.landings).grown(1)), kJoint));
  level.ground = subtract(unite(std::vector{open, level.landings, joints}),
                          unite(std::vector{level.walls, level.railings}));
  return level;
}

// Ground that climbs by single steps or a gentle slope is one floor, while it cannot overlap
// itself.
bool steps_onto(const Level& lower, const Level& upper) {
  return upper.lowest - lower.highest <= kHighestStep && upper.highest - lower.lowest < kHeadroom &&
         square_metres(intersect(offset(lower.ground, kKerb / 2), upper.ground)) > 0.2 * kKerb;
}

void absorb(Level& level, const Level& upper) {
  if (square_metres(upper.ground) > square_metres(level.ground)) level.z = upper.z;
  level.highest = upper.highest;
  level.is_landing = level.is_landing && upper.is_landing;
  for (Area Level::*area : {&Level::walls, &Level::railings, &Level::furniture, &Level::rises}) {
    // What is at head height up there, such as a lintel, is not in the way down here.
    level.*area = unite(std::vector{level.*area, subtract(upper.*area, level.ground)});
  }
  level.ground = unite(std::vector{level.ground, upper.ground});
  level.landings = unite(std::vector{level.landings, upper.landings});
  level.ground = bridged(level.ground, kKerb / 2);
}

}  // namespace

Area outline_of_space(const Element& space) {
  return silhouette(space.mesh, space.mesh.bottom, space.mesh.bottom + kHeadroom);
}

std::vector<Level> find_levels(const Model& model, const std::vector<Face>& landings,
                               Notes& notes) {
  const std::vector<Patch> patches = gather_patches(model, landings);
  std::vector<Level> levels;
  for (const Plateau& plateau : cluster_by_height(patches)) {
    Level level = level_of(plateau, model, notes);
    if (level.ground.empty()) continue;
    const auto below = std::find_if(levels.rbegin(), levels.rend(),
                                    [&](const Level& lower) { return steps_onto(lower, level); });
    if (below == levels.rend()) {
      levels.push_back(std::move(level));
    } else {
      absorb(*below, level);
    }
  }
  std::ranges::stable_sort(levels, {}, &Level::z);
  return levels;
}

GroundIndex::GroundIndex(const std::vector<Level>& levels) {
  for (const Level& level : levels) outlines_.emplace_back(level.ground);
}

std::optional<double> GroundIndex::distance_from(std::size_t level, const Segment& line,
                                                 double reach) const {
  constexpr double kStride = 0.02;
  // Beyond the first ground there must be some more, or it is only a sliver.
  const auto is_floor = [&](double share, double distance) {
    const Point start = line.a + (line.b - line.a) * share;
    return covers(level, start + left_of(line) * distance) &&
           covers(level, start + left_of(line) * (distance + 2 * kStride));
  };
  for (int stride = 0; stride * kStride < reach; ++stride) {
    const double distance = (stride + 0.5) * kStride;
    if (is_floor(0.5, distance) || is_floor(0.25, distance) || is_floor(0.75, distance)) {
      return distance;
    }
  }
  return std::nullopt;
}

std::vector<std::size_t> levels_near(const std::vector<Level>& levels, double z, double reach) {
  std::vector<std::size_t> near;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (levels[level].gap_to(z) <= reach) near.push_back(level);
  }
  std::ranges::stable_sort(near, {}, [&](std::size_t level) { return levels[level].gap_to(z); });
  return near;
}

}  // namespace footfall::importer::ifc
