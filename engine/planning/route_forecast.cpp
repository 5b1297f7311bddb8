#include "engine/planning/route_forecast.hpp"

#include <algorithm>

namespace footfall::engine {
namespace {

// The flow that doubles the cost of a tile (people per metre and second).
const double kDoublingFlow = atof(getenv("Q0"));
// The traffic through a tile is taken to last for the mean trip, and at least this long (s).
constexpr double kShortestRush = 30;
// A route gains about this share of a tile's side with each tile that it enters.
constexpr double kWayPerTile = 0.8;
// New landmarks cost as much as about a quarter of these searches, which they then keep short.
constexpr std::size_t kSearchesPerLandmarks = 4000;

double tile_length(const Navigation& navigation) { return navigation.plan.grid.cell * kTileSide; }

}  // namespace

void RouteForecast::clear_traffic(const Navigation& navigation) {
  routes_through_.assign(navigation.plan.grid.tiles.size(), 0);
  total_time_ = 0;
  route_count_ = 0;
}

void RouteForecast::add(const Navigation& navigation, std::span<const std::int32_t> gateways,
                        double wait) {
  for (const std::int32_t gateway : gateways)
    ++routes_through_[navigation.wayfinding.gateways[gateway].far_tile];
  total_time_ += wait + static_cast<double>(gateways.size()) * kWayPerTile *
                            tile_length(navigation) / kernels::kOrdinarySpeed;
  ++route_count_;
}

RouteCosts RouteForecast::costs_for(const Navigation& navigation, const Router& router, int field,
                                    std::size_t searches) {
  FieldCosts& own = fields_[field];
  own.slowness.assign(router.slowness(field).begin(), router.slowness(field).end());
  if (router.heeds_crowding(field) && route_count_ > 0) {
    own.slowness.resize(routes_through_.size(), 1);
    const double rush = std::max(total_time_ / route_count_, kShortestRush);
    const auto per_route = static_cast<float>(1 / (rush * tile_length(navigation) * kDoublingFlow));
    for (std::size_t tile = 0; tile < routes_through_.size(); ++tile) {
      const float load = static_cast<float>(routes_through_[tile]) * per_route;
      own.slowness[tile] += load * load;
    }
  }
  const Landmarks& plain =
      navigation.wayfinding.bodies.at(navigation.bodies.fields[field].body).landmarks;
  if (own.slowness.empty()) return {{}, &plain};
  if (own.searches >= kSearchesPerLandmarks) {
    own.landmarks = std::make_shared<Landmarks>(
        plain.slowed(navigation.graph, navigation.routes[field].traveller, own.slowness));
    own.searches = 0;
  }
  own.searches += searches;
  return {own.slowness, own.landmarks ? own.landmarks.get() : &plain};
}

}  // namespace footfall::engine
