// Finds a picture's flights of stairs, and erases their treads.
#include "importer/picture/mask.hpp"

namespace footfall::importer {
namespace {

constexpr double kTreadLine = 2.5;  // cells; the thickest that is erased at a flight's ends

std::vector<Segment> straightened_edges(const Area& drawn, double cell) {
  std::vector<Segment> edges;
  for (const Polygon& polygon : drawn) {
    for (const Ring& ring : polygon)
      append(edges, segments_of({simplified(closed_line(ring), 1.3 * cell)}));
  }
  return edges;
}

// The share of the line that has ink within so many cells of it.
double inked_share(const Segment& line, int reach, const Mask& mask) {
  const int samples = static_cast<int>(length(line) / mask.cell) + 1;
  int inked = 0;
  for (int i = 0; i < samples; ++i) {
    const Point point = (line.a + (line.b - line.a) * ((i + 0.5) / samples)) * (1 / mask.cell);
    bool has_ink = false;
    for (int step = -reach; step <= reach; ++step) {
      has_ink = has_ink || is_set(mask.cells, point + left_of(line) * step);
    }
    inked += has_ink ? 1 : 0;
  }
  return 1.0 * inked / samples;
}

// An arrow on the last treads leaves their outline no straight edge, but their ink is still there.
int step_on(Segment& tread, Point step, const Mask& mask) {
  const auto ahead = [&](double steps) {
    return Segment{tread.a + step * steps, tread.b + step * steps};
  };
  const int reach = std::max(1, static_cast<int>(0.4 * length(step) / mask.cell));
  int steps = 0;
  // A wall has ink beyond it too.
  for (; inked_share(ahead(1), reach, mask) > 0.9 && inked_share(ahead(0.5), 0, mask) < 0.6 &&
         inked_share(ahead(1.5), 0, mask) < 0.6;
       ++steps) {
    tread = ahead(1);
  }
  return steps;
}

void erase_area(const Area& area, Mask& mask) {
  const Box box = bounds(area);
  for (auto y = static_cast<int>(box.low.y / mask.cell); y * mask.cell < box.high.y; ++y) {
    for (auto x = static_cast<int>(box.low.x / mask.cell); x * mask.cell < box.high.x; ++x) {
      if (mask.cells.holds(x, y) && contains(area, Point{x + 0.5, y + 0.5} * mask.cell)) {
        mask.cells.open[mask.cells.index(x, y)] = 0;
      }
    }
  }
}

}  // namespace

std::vector<Treads> erase_treads(const Area& drawn, Mask& mask) {
  std::vector<Treads> flights = find_treads(straightened_edges(drawn, mask.cell), kFewestTreads);
  for (Treads& flight : flights) {
    const Point step = (flight.last.a - flight.first.a) * (1.0 / (flight.count - 1));
    flight.count += step_on(flight.last, step, mask) + step_on(flight.first, step * -1, mask);
  }
  for (const Treads& flight : flights) {
    erase_area(strip(flight.first, -kTreadLine * mask.cell, flight.run() + kTreadLine * mask.cell),
               mask);
  }
  return flights;
}

}  // namespace footfall::importer
