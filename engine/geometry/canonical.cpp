// Brings areas into canonical form, so that equal ground has equal points.
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/geometry/shapes.hpp"

namespace footfall::engine {
namespace {

bool ring_precedes(const Ring& a, const Ring& b) {
  return std::ranges::lexicographical_compare(a, b, precedes);
}

void start_at_lowest(Ring& ring) {
  std::rotate(ring.begin(), std::ranges::min_element(ring, precedes), ring.end());
}

// Tells which points add nothing to an outline.
class StraightnessTest {
 public:
  explicit StraightnessTest(const Area& area) : area_(area) {}

  bool is_redundant(Point before, Point point, Point after) {
    if (point == before || point == after) return true;
    if (before.x == point.x && point.x == after.x) return true;
    if (before.y == point.y && point.y == after.y) return true;
    const double rounding = 1e-11 + 1e-15 * std::max(std::abs(point.x), std::abs(point.y));
    const Point chord = after - before;
    if (std::abs(cross(chord, point - before)) > rounding * length(chord)) return false;
    // Straightening an edge where another ring touches it could make the two cross.
    return !is_shared(point);
  }

 private:
  bool is_shared(Point point) {
    if (sorted_.empty()) {
      for_each_edge(area_, [&](const Segment& edge) {
        if (edge.a != edge.b) sorted_.push_back(edge.a);
      });
      std::ranges::sort(sorted_, precedes);
    }
    const auto [first, last] = std::equal_range(sorted_.begin(), sorted_.end(), point, precedes);
    return last - first > 1;
  }

  const Area& area_;
  std::vector<Point> sorted_;  // filled on first use, which most areas never reach
};

// Empty where nothing of the ring is left.
Ring canonical_ring(Ring ring, bool is_outline, StraightnessTest& straightness) {
  if (ring.size() < 3) return {};
  if ((signed_area(ring) > 0) != is_outline) std::ranges::reverse(ring);
  start_at_lowest(ring);
  ring.push_back(ring.front());

  Ring kept;
  for (const Point point : ring) {
    if (!kept.empty() && kept.back() == point) continue;
    while (kept.size() >= 2 && straightness.is_redundant(kept.end()[-2], kept.back(), point)) {
      kept.pop_back();
    }
    kept.push_back(point + Point{0, 0});  // turns -0 into 0
  }
  kept.pop_back();
  if (kept.size() >= 3 && straightness.is_redundant(kept.back(), kept[0], kept[1])) {
    kept.erase(kept.begin());
    start_at_lowest(kept);
  }
  if (kept.size() < 3) kept.clear();
  return kept;
}

}  // namespace

double signed_area(const Ring& ring) {
  // Measured from the first point, as products of survey coordinates would lose the millimetres.
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return twice / 2;
}

Area canonical(const Area& area) {
  StraightnessTest straightness(area);
  Area result;
  for (const Polygon& polygon : area) {
    Polygon rings;
    for (const Ring& ring : polygon) {
      Ring kept = canonical_ring(ring, rings.empty(), straightness);
      if (!kept.empty()) rings.push_back(std::move(kept));
      if (rings.empty()) break;
    }
    if (rings.empty()) continue;
    std::sort(rings.begin() + 1, rings.end(), ring_precedes);
    result.push_back(std::move(rings));
  }
  std::ranges::sort(result,
                    [](const Polygon& a, const Polygon& b) { return ring_precedes(a[0], b[0]); });
  return result;
}

}  // namespace footfall::engine
