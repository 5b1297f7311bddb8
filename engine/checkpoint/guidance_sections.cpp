// What a checkpoint holds of the routes to people's own goals, and of planners' leads.

#include <fmt/format.h>

#include <algorithm>

#include "engine/checkpoint/archive.hpp"
#include "engine/simulation/state.hpp"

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

void Guidance::archive(const Archive& archive, const State& state) {
  [[maybe_unused]] const auto& [goals, routes, stops, stops_in_use, forecast, forecast_step,
                                has_unplanned, has_fresh_starts, gateways, leads, device_routes,
                                device_stops, traffic, courses, requests, request_count, scratch] =
      *this;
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
    courses_.assign_zeros(state.total);
  } else {
    archive.buffer("courses", *state.backend, courses_, state.total);
  }
  forecast_.archive(archive.part("forecast"), navigation);
  leads_.archive(archive.part("leads"), state);

  std::vector<kernels::RouteRequest> asked;
  if (!archive.is_loading()) asked = requests_.read(request_count_.read(1)[0]);
  archive.list("requests", asked, state.total);
  if (!archive.is_loading()) return;
  const auto asked_count = static_cast<std::uint32_t>(asked.size());
  requests_.reserve(state.total);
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

void Leads::archive(const Archive& archive, const State& state) {
  [[maybe_unused]] const auto& [leads, attempts, fallbacks, marks, marks_in_use, device_leads,
                                device_marks] = *this;
  archive.list("leads", leads_, state.total);
  archive.array("attempts", attempts_, leads_.size());
  if (archive.format() >= 2) archive.array("fallbacks", fallbacks_, leads_.size());
  archive.list("marks", marks_);
  archive.require("leads", (leads_.empty() || std::ssize(leads_) == state.total) &&
                               lie_within(leads_, marks_.size()));
  archive.value("marks_in_use", marks_in_use_);
  if (!archive.is_loading()) return;
  fallbacks_.resize(leads_.size());
  device_leads_.assign(leads_);
  device_marks_.assign(marks_);
}

}  // namespace footfall::engine
