// Finds the floor within walls by buffering them out and back in, which closes doorways.
#include "importer/assembly.hpp"
#include "importer/large_overlays.hpp"
#include "importer/spatial_index.hpp"

namespace footfall::importer {
namespace {

constexpr double kUsualDoorway = 3;
constexpr double kWidestDoorway = 6;
constexpr double kWiderGain = 0.25;  // of floor, for which the widest doorways are believed
constexpr double kNarrowestDoorway = 0.6;
constexpr double kNarrowestRoom = 0.8;
constexpr double kSkin = 0.001;
constexpr double kMostOpenShare = 0.2;  // of the outline of a part that is indoors

bool has_room(const Polygon& polygon, double smallest) {
  const Area whole{polygon};
  if (square_metres(whole) < smallest) return false;
  if (square_metres(whole) > perimeter(whole) * kNarrowestRoom) return true;  // saves a slow test
  return std::ranges::any_of(swell(whole, -kNarrowestRoom / 2), [&](const Polygon& core) {
    const Area middle{core};
    return square_metres(middle) >= smallest ||
           square_metres(offset(middle, kNarrowestRoom / 2)) >= smallest;
  });
}

Segment longest_chord(const Ring& ring) {
  Segment longest{ring[0], ring[0]};
  for (const Point a : ring) {
    for (const Point b : ring) {
      if (length(b - a) > length(longest.b - longest.a)) longest = {a, b};
    }
  }
  return longest;
}

Area envelope_across(const Area& solid, double doorway) {
  const Area swollen = without_holes(offset(solid, doorway / 2));
  const Area shrunk = offset(swollen, -doorway / 2);
  // Sharp corners are blunted on the way, so what sticks out is put back.
  return without_holes(combine(std::vector{shrunk, subtract(solid, offset(shrunk, -0.01))}));
}

Enclosure ground_within(const Area& envelope, const Area& walls) {
  Enclosure found;
  const Area inner = offset(envelope, -kSkin);
  const TiledArea skin(subtract(subtract(inner, offset(envelope, -2 * kSkin)), walls));
  for (Polygon& polygon : cut_out(inner, walls)) {
    const Area part{std::move(polygon)};
    const Area open = skin.within(part);
    // A recess in the facade is bridged just as a doorway is, but lies open along much of its edge.
    if (square_metres(open) / kSkin > kMostOpenShare * perimeter(part)) continue;
    found.ground.push_back(part.front());
    for (const Polygon& gap : open) {
      if (square_metres(Area{gap}) / kSkin < kNarrowestDoorway) continue;
      found.doorways.push_back(longest_chord(convex_hull({gap}).front().front()));
    }
  }
  return found;
}

}  // namespace

Enclosure enclose(const Area& walls, const Area& beyond, Notes& notes) {
  const Area solid = without_holes(combine(std::vector{walls, beyond}));
  const Area tight = envelope_across(solid, kUsualDoorway);
  Enclosure found = ground_within(tight, walls);
  double doorway = kUsualDoorway;
  const Area loose = envelope_across(tight, kWidestDoorway);
  const double worthwhile = kWiderGain * square_metres(found.ground);
  if (square_metres(loose) - square_metres(tight) > worthwhile) {
    if (Enclosure wider = ground_within(loose, walls);
        square_metres(wider.ground) - square_metres(found.ground) > worthwhile) {
      found = std::move(wider);
      doorway = kWidestDoorway;
    }
  }
  const TiledArea floor(without_holes(found.ground));
  // The floor is grown into its walls, lest rounding leave a crack between them.
  found.envelope = filled_union(solid, offset(floor.whole(), kSkin / 2));
  // Pieces with no ground are a title, a north arrow and the like.
  std::erase_if(found.envelope, [&](const Polygon& piece) {
    return square_metres(Area{piece}) < 1 || square_metres(floor.within({piece})) < 1;
  });
  double largest = 0;
  for (const Polygon& piece : solid)
    largest = std::max(largest, square_metres(convex_hull({piece})));
  const bool is_one_yard_of_many = square_metres(found.envelope) < 0.25 * square_metres(solid);
  if (square_metres(found.ground) <= 0.1 * largest || is_one_yard_of_many) return {};
  notes.note("The floor is what the walls surround. It ends at outer doorways of up to {} m.",
             doorway);
  return found;
}

Area without_cavities(const Area& ground, double smallest, Notes& notes) {
  if (ground.size() < 2) return ground;
  Area kept;
  double lost = 0;
  for (const Polygon& polygon : ground) {
    if (has_room(polygon, smallest)) {
      kept.push_back(polygon);
    } else {
      const Area cavity{polygon};
      lost += square_metres(cavity);
      if (square_metres(cavity) > 1 && square_metres(cavity) > perimeter(cavity) * kBodyRadius) {
        notes.record("The closed space of {:.1f} m2 at {} was taken to be solid.",
                     square_metres(cavity), point_text(interior_point(cavity)));
      }
    }
  }
  if (kept.empty()) return ground;
  if (lost >= 0.05) {
    notes.note("Small or narrow closed spaces, {:.1f} m2 in all, were taken to be solid.", lost);
  }
  return kept;
}

}  // namespace footfall::importer
