// What a checkpoint holds of the routes to people's own goals, and of planners' planned paths.

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/archive.hpp"
#include "engine/simulation/crowd_state.hpp"
#include "engine/simulation/guidance/guidance.hpp"

namespace footfall::engine {
namespace {

// Whether each item's stretch of a pool lies within it.
template <typename Item>
bool lie_within(const std::vector<Item>& items, std::size_t pool) {
  return std::ranges::all_of(items, [&](const Item& it) {
    return it.count == 0 || (it.count > 0 && std::size_t{it.first} + it.count <= pool);
  });
}

}  // namespace

void Guidance::archive(const Archive& archive, const CrowdState& state) {
  [[maybe_unused]] const auto& [goals, routes, stops, stops_in_use, forecast, forecast_step,
                                has_unplanned, has_fresh_starts, gateways, planned, device_routes,
                                device_stops, traffic, followers, requests, request_count, scratch,
                                due_count] = *this;
  const Navigation& navigation = state.model().navigation;
  archive.list("routes", routes_, state.total);
  if (routes_.empty()) return;
  archive.require("routes", std::ssize(routes_) == state.total);
  archive.array("goals", goals_, state.total);
  archive.list("stops", stops_);
  archive.require("routes", lie_within(routes_, stops_.size()));
  archive.require("stops", std::ranges::all_of(stops_, [&](std::int32_t stop) {
                    return is_index(stop, navigation.wayfinding.gateways.size());
                  }));
  archive.value("stops_in_use", stops_in_use_);
  archive.value("forecast_step", forecast_step_);
  archive.flag("has_unplanned", has_unplanned_);
  archive.flag("has_fresh_starts", has_fresh_starts_);
  if (archive.format() < 2) {
    followers_.assign_zeros(state.total);
  } else {
    archive.buffer("courses", *state.backend, followers_, state.total);
  }
  forecast_.archive(archive.part("forecast"), navigation);
  planned_.archive(archive.part("leads"), state);

  std::vector<kernels::RouteRequest> asked;
  if (!archive.is_loading()) asked = requests_.read(request_count_.read(1)[0]);
  if (archive.format() >= 2) archive.list("requests", asked, state.total);
  if (!archive.is_loading()) return;
  const auto asked_count = static_cast<std::uint32_t>(asked.size());
  requests_.reserve_list(state.total);
  requests_.assign(asked);
  request_count_.assign({&asked_count, 1});
  gateways_ = state.loaded->gateways;
  device_routes_.assign(routes_);
  device_stops_.assign(stops_);
  traffic_.assign(forecast_.traffic(navigation));
}

void RouteForecast::archive(const Archive& archive, const Navigation& navigation) {
  [[maybe_unused]] const auto& [routes_through, queues, total_time, route_count, fields] = *this;
  archive.array("routes_through", routes_through_, navigation.plan.grid.tiles.size());
  queues_.archive(archive, navigation);
  archive.value("total_time", total_time_);
  archive.value("route_count", route_count_);

  std::vector<std::int32_t> searched;
  searched.reserve(fields_.size());
  for (const auto& entry : fields_) searched.push_back(entry.first);
  archive.list("fields", searched, navigation.routes.size());
  for (const std::int32_t field : searched) {
    const Archive part = archive.part(fmt::to_string(field));
    FieldCosts& own = fields_[field];
    [[maybe_unused]] const auto& [slowness, landmarks, expanded] = own;
    part.value("expanded", own.expanded);
    bool has_landmarks = own.landmarks != nullptr;
    part.flag("has_landmarks", has_landmarks);
    if (!has_landmarks) continue;
    // A copy, as snapshots share them.
    auto copy = std::make_shared<Landmarks>(part.is_loading() ? Landmarks() : *own.landmarks);
    copy->archive(part.part("landmarks"), navigation.wayfinding.graph);
    if (part.is_loading()) own.landmarks = std::move(copy);
  }
}

void RouteQueues::archive(const Archive& archive, const Navigation& navigation) {
  [[maybe_unused]] const auto& [work, waits, has_any] = *this;
  if (archive.is_loading()) clear(navigation);
  if (archive.format() >= 2) {
    archive.array("work", work_, work_.size());
    archive.flag("has_queues", has_any_);
  }
}

void Landmarks::archive(const Archive& archive, const AbstractGraph& graph) {
  [[maybe_unused]] const auto& [places, costs, backwards] = *this;
  archive.value("places", places_);
  archive.value("backwards", backwards_);
  archive.list("costs", costs_, graph.transitions.size());
  archive.require("costs", costs_.empty() || costs_.size() == graph.transitions.size());
}

void PlannedPaths::archive(const Archive& archive, const CrowdState& state) {
  [[maybe_unused]] const auto& [planned, attempts, fallbacks, points, points_in_use, holders,
                                device_planned, device_points] = *this;
  archive.list("leads", planned_, state.total);
  archive.array("attempts", attempts_, planned_.size());
  if (archive.format() >= 2) archive.array("fallbacks", fallbacks_, planned_.size());
  archive.list("marks", points_);
  archive.require("leads", (planned_.empty() || std::ssize(planned_) == state.total) &&
                               lie_within(planned_, points_.size()));
  archive.value("marks_in_use", points_in_use_);
  if (!archive.is_loading()) return;
  fallbacks_.resize(planned_.size());
  for (std::uint32_t id = 0; id < planned_.size(); ++id) {
    if (planned_[id].count > 0) holders_.push_back(id);
  }
  device_planned_.assign(planned_);
  device_points_.assign(points_);
}

}  // namespace footfall::engine
