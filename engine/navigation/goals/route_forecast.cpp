// Turns the forecast traffic into costs for route searches.
#include "engine/navigation/goals/route_forecast.hpp"

#include <algorithm>
#include <cmath>

namespace footfall::engine {
namespace {

// The flow that doubles the cost of a tile (people per metre and second).
constexpr float kDoublingFlow = 0.4F;
// People keep no extra wall clearance below the first flow, and all of it from the second on.
constexpr float kThinFlow = 0.04F;
constexpr float kThickFlow = 0.16F;
// The traffic through a tile is taken to last for the mean trip, and at least this long (s).
constexpr double kShortestPeak = 30;
// A tile that is mostly wall takes less, but a sliver of one may lie beside open ground.
constexpr float kLeastOpenShare = 0.25F;
// A route gains about this share of a tile's side with each tile that it enters.
constexpr double kWayPerTile = 0.8;
// Weighted A*: with many routes, a few per cent of extra length saves most of the search.
constexpr float kLeastHeuristicWeight = 1.01F;
constexpr float kMostHeuristicWeight = 1.3F;
constexpr float kManyRoutes = 50'000;

double tile_length(const Navigation& navigation) { return navigation.plan.grid.cell * kTileSide; }

}  // namespace

void RouteForecast::clear_traffic(const Navigation& navigation) {
  routes_through_.assign(navigation.plan.grid.tiles.size(), 0);
  queues_.clear(navigation);
  total_time_ = 0;
  route_count_ = 0;
}

void RouteForecast::add(const Navigation& navigation, const Journey& journey, int people) {
  for (const std::int32_t gateway : journey.gateways) {
    routes_through_[navigation.wayfinding.gateways[gateway].far_tile] += people;
  }
  queues_.add(navigation, journey, static_cast<float>(people));
  total_time_ +=
      people * (journey.idle + static_cast<double>(journey.gateways.size()) * kWayPerTile *
                                   tile_length(navigation) / kernels::kOrdinarySpeed);
  route_count_ += people;
}

float RouteForecast::flow_per_route(const Navigation& navigation) const {
  const double peak = std::max(total_time_ / std::max(route_count_, 1.0), kShortestPeak);
  return static_cast<float>(1 / (peak * tile_length(navigation)));
}

std::vector<float> RouteForecast::traffic(const Navigation& navigation) const {
  const float per_route = flow_per_route(navigation);
  std::vector<float> shares;
  shares.reserve(routes_through_.size());
  for (const std::int32_t routes : routes_through_) {
    shares.push_back(
        std::clamp((static_cast<float>(routes) * per_route - kThinFlow) / (kThickFlow - kThinFlow),
                   0.0F, 1.0F));
  }
  return shares;
}

RouteCosts RouteForecast::costs_for(const Navigation& navigation, const Router& router, int field,
                                    std::size_t routes) {
  FieldCosts& own = fields_[field];
  const Wayfinding::ForBody& body =
      navigation.wayfinding.bodies.at(navigation.bodies.fields[field].body);
  own.slowness = router.slowness(field);
  if (router.heeds_crowding(field) && route_count_ > 0) {
    own.slowness.resize(routes_through_.size(), 1);
    const float per_route = flow_per_route(navigation) / kDoublingFlow;
    for (std::size_t tile = 0; tile < routes_through_.size(); ++tile) {
      const float load = static_cast<float>(routes_through_[tile]) * per_route /
                         std::max(body.open_shares[tile], kLeastOpenShare);
      own.slowness[tile] += load * load;
    }
  }
  // Landmarks for older costs guide less well. New ones are made once the searches since have cost
  // as much as that will.
  const AbstractGraph& graph = navigation.wayfinding.graph;
  if (!own.slowness.empty() && own.expanded > Landmarks::kCount * std::ssize(graph.transitions)) {
    own.landmarks = std::make_shared<Landmarks>(
        body.landmarks.slowed(graph, navigation.routes[field].traveller, own.slowness));
    own.expanded = 0;
  }
  return {own.slowness, own.landmarks ? own.landmarks.get() : &body.landmarks,
          std::lerp(kLeastHeuristicWeight, kMostHeuristicWeight,
                    std::min(static_cast<float>(routes) / kManyRoutes, 1.0F)),
          router.heeds_crowding(field) && queues_.has_any() ? &queues_ : nullptr,
          router.queue_weight()};
}

}  // namespace footfall::engine
