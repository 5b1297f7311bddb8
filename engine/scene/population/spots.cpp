#include <algorithm>
#include <numbers>

#include "engine/scene/population/party.hpp"

namespace footfall::engine {
namespace {

constexpr int kSpotsCompared = 8;
constexpr int kTriesInAPlot = 64;
constexpr int kPlotsTried = 256;

const Plot& plot_along(const Party& party, double along) {
  const auto found = std::ranges::lower_bound(party.running_share, std::min(along, 1.0));
  return party.ground.plots()[found - party.running_share.begin()];
}

}  // namespace

std::optional<Spot> find_spot(const Party& party, const PlacedBodies& bodies, float radius,
                              double along, Random& random) {
  std::optional<Spot> best;
  for (int plots = 0; plots < kPlotsTried && !best; ++plots) {
    const Plot& plot = plot_along(party, plots == 0 ? along : random.uniform());
    for (int tries = 0, compared = 0; tries < kTriesInAPlot && compared < kSpotsCompared; ++tries) {
      const Point point = random.in_box(plot.box);
      if (!party.ground.admits(plot, point, radius)) continue;
      ++compared;
      const Spot spot{point, bodies.crush(point, radius)};
      if (spot.crush == 0) return spot;
      if (!best || spot.crush < best->crush) best = spot;
    }
  }
  return best;
}

std::vector<Point> free_sites(const Party& party, const PlacedBodies& bodies, const Rows& rows) {
  const CrowdGround& ground = party.ground;
  const Point along = (rows.edge.b - rows.edge.a) * (1 / length(rows.edge.b - rows.edge.a));
  const Point across{-along.y, along.x};
  const Point origin = rows.edge.a + (along + across) * (rows.spacing / 2);
  const double row_gap = rows.spacing * std::numbers::sqrt3 / 2;
  const double jitter = std::max(0.0, rows.spacing / 2 - rows.radius - 2 * kHairline);
  // Mixed sizes overlap on any rows, and are pushed apart afterwards.
  const double elbow_room = ground.build().mixed() ? 0 : rows.radius;

  std::vector<Point> sites;
  for (const Plot& plot : ground.plots()) {
    const Box box = plot.box.grown(jitter);
    Box indices;
    for (const Point corner :
         {box.low, box.high, Point{box.low.x, box.high.y}, Point{box.high.x, box.low.y}}) {
      indices.add(
          {dot(corner - origin, along) / rows.spacing, dot(corner - origin, across) / row_gap});
    }
    for (int row = static_cast<int>(std::ceil(indices.low.y)); row <= indices.high.y; ++row) {
      const double shift = row % 2 == 0 ? 0 : 0.5;
      for (int column = static_cast<int>(std::ceil(indices.low.x - shift));
           column + shift <= indices.high.x; ++column) {
        // By site, not by crowd, so that crowds which share rows agree on where the sites are.
        Random random(party.seed, 0, Squares::key(column, row), Purpose::kProbe);
        const Point site = origin + along * ((column + shift) * rows.spacing) +
                           across * (row * row_gap) + random.in_disc() * jitter;
        if (ground.squares().key_at(site) == plot.key &&
            ground.admits(plot, site, ground.build().typical) &&
            bodies.crush(site, elbow_room) == 0) {
          sites.push_back(site);
        }
      }
    }
  }
  return sites;
}

}  // namespace footfall::engine
