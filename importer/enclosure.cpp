#include "importer/enclosure.hpp"

namespace footfall::importer {
namespace {

constexpr double kUsualDoorway = 3;
constexpr double kWidestDoorway = 6;
constexpr double kNarrowestDoorway = 0.6;
constexpr double kNarrowestRoom = 0.8;
constexpr double kSkin = 0.001;
constexpr double kMostOpenShare = 0.2;  // of the outline of a part that is indoors

Enclosure enclose_across(const Area& walls, const Area& solid, double doorway) {
  Enclosure found;
  const Area swollen = without_holes(offset(solid, doorway / 2));
  found.envelope = without_holes(unite(std::vector{solid, offset(swollen, -doorway / 2)}));
  const Area inner = offset(found.envelope, -kSkin);
  const Area skin = subtract(inner, offset(found.envelope, -2 * kSkin));
  std::vector<Area> doorways;
  for (Polygon& polygon : subtract(inner, walls)) {
    const Area part{std::move(polygon)};
    const Area open = intersect(part, skin);
    // A recess in the facade is bridged just as a doorway is, but lies open along much of its edge.
    if (square_metres(open) / kSkin > kMostOpenShare * perimeter(part)) continue;
    found.ground.push_back(part.front());
    for (const Polygon& gap : open) {
      if (square_metres(Area{gap}) / kSkin < kNarrowestDoorway) continue;
      doorways.push_back(offset(convex_hull({gap}), 0.05));
    }
  }
  found.doorways = unite(doorways);
  return found;
}

}  // namespace

Enclosure enclose(const Area& walls, const Area& beyond, Notes& notes) {
  const Area solid = without_holes(unite(std::vector{walls, beyond}));
  Enclosure found = enclose_across(walls, solid, kUsualDoorway);
  double doorway = kUsualDoorway;
  if (Enclosure wider = enclose_across(walls, solid, kWidestDoorway);
      square_metres(wider.ground) > 1.25 * square_metres(found.ground)) {
    found = std::move(wider);
    doorway = kWidestDoorway;
  }
  if (found.ground.empty()) return {};
  const Area building{*std::ranges::max_element(found.envelope, {}, [](const Polygon& polygon) {
    return square_metres(convex_hull({polygon}));
  })};
  if (square_metres(found.ground) < 0.15 * square_metres(convex_hull(building))) return {};
  notes.tell("The floor is what the walls surround. It ends at outer doorways of up to {} m.",
             doorway);
  return found;
}

Area without_cavities(const Area& ground, Notes& notes) {
  if (ground.size() < 2) return ground;
  Area kept;
  double lost = 0;
  for (const Polygon& polygon : ground) {
    if (grow(Area{polygon}, -kNarrowestRoom / 2).empty()) {
      lost += square_metres(Area{polygon});
    } else {
      kept.push_back(polygon);
    }
  }
  if (lost >= 0.05) {
    notes.tell("Closed spaces under {} m wide, {:.1f} m2 in all, were taken to be solid.",
               kNarrowestRoom, lost);
  }
  return kept;
}

}  // namespace footfall::importer
