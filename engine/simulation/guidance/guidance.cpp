// Finds the routes that people with goals of their own ask for, and runs the path followers.
#include "engine/simulation/guidance/guidance.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "engine/simulation/crowd_state.hpp"
#include "kernels/paths/follow_paths.hpp"

namespace footfall::engine {
namespace {

using kernels::OwnRoute;

// How often someone looks ahead, and how often someone who is held up asks for another route (s).
constexpr double kLookTime = 1;
constexpr int kLooksPerRethink = 20;

constexpr int kMostDeviceWorkers = 1 << 14;
constexpr int kPeoplePerHostWorker = 512;
constexpr int kHostWorkersPerThread = 8;
// Routes are found in at least so many batches, each of which goes by the traffic of those before.
constexpr std::size_t kFewestBatches = 24;
constexpr std::size_t kSmallestRouteBatch = 16;
constexpr std::size_t kLargestRouteBatch = 1 << 13;
constexpr int kPlanningPasses = 4;
// So many people in a row are in one batch, which keeps most groups on one route.
constexpr std::uint32_t kPlannedTogether = 16;
// What has been walked is taken out of the forecast this often (s).
constexpr double kForecastTime = 10;

// A goal that a new wall has covered moves at most this far (m).
constexpr double kFurthestGoalMove = 50;

// The goal itself, or about the nearest place to it that a body can get to. It has no tile if there
// is none.
std::pair<Point, kernels::Footing> on_open_ground(const Navigation& navigation, int body, int floor,
                                                  Point goal) {
  kernels::Footing footing = navigation.footing_of_goal(body, floor, goal);
  const double pitch = navigation.plan.grid.cell;
  for (int ring = 1; footing.tile == kNone && ring * pitch < kFurthestGoalMove;
       ring += 1 + ring / 8) {
    // From the middle of each side of a square to its corners.
    for (int place = 0; place < 8 * (ring + 1); ++place) {
      const int aside = place / 8 * (place % 2 == 0 ? 1 : -1);
      const int out = (place & 2) == 0 ? ring : -ring;
      const Point point = goal + ((place & 4) == 0 ? Point{1.0 * aside, 1.0 * out}
                                                   : Point{1.0 * out, 1.0 * aside}) *
                                     pitch;
      footing = navigation.footing_of_goal(body, floor, point);
      if (footing.tile != kNone) return {point, footing};
    }
  }
  return {goal, footing};
}

}  // namespace

struct Guidance::RouteFinders : tbb::enumerable_thread_specific<RouteFinder> {};

Guidance::Guidance(kernels::Backend& backend)
    : planned_(backend),
      device_routes_(backend),
      device_stops_(backend),
      traffic_(backend),
      followers_(backend),
      requests_(backend),
      request_count_(backend),
      scratch_(backend),
      due_count_(backend) {}

kernels::PathFollowers Guidance::followers() const {
  return {gateways_,         device_stops_.data(), device_routes_.data(), traffic_.data(),
          followers_.data(), requests_.data(),     request_count_.data(), planned_.planned(),
          planned_.points()};
}

void Guidance::set_goal(const Navigation& navigation, std::uint32_t id, int body,
                        const FloorPoint& place) {
  const auto [goal, footing] = on_open_ground(navigation, body, place.floor, place.point);
  if (footing.tile == kNone) return;
  OwnRoute& route = routes_[id];
  route.goal = to_vec2(goal - navigation.plan.grid.origins[place.floor]);
  route.goal_tile = footing.tile;
  route.goal_node = index_in_tile(footing.cell);
  route.kind = OwnRoute::kUnplanned;
}

void Guidance::locate_goal(const CrowdState& state, std::uint32_t id, float radius) {
  const Model& model = state.model();
  routes_[id] = {{0, 0}, kNone, 0, 0, 0, 0, OwnRoute::kImpossible, routes_[id].serial + 1};
  const std::optional<int> floor = model.crowds[state.records.crowds[id]].goal_floor;
  if (!floor || radius == 0) return;
  set_goal(model.navigation, id, state.itinerary_of(id, radius, model).body, {*floor, goals_[id]});
}

void Guidance::send_to(const CrowdState& state, std::uint32_t id, int body,
                       const FloorPoint& goal) {
  call_off(id);
  set_goal(state.model().navigation, id, body, goal);
}

void Guidance::call_off(std::uint32_t id) {
  routes_[id].kind = OwnRoute::kImpossible;
  ++routes_[id].serial;
  has_fresh_starts_ = true;
}

void Guidance::add_people(const CrowdState& state, std::span<const Person> newcomers) {
  if (state.model().navigation.wayfinding.bodies.empty() && !state.model().planners) return;
  planned_.add_people(state);
  const std::size_t known = routes_.size();
  const std::size_t total = state.total;
  goals_.resize(total);
  routes_.resize(total);
  tbb::parallel_for(std::size_t{0}, newcomers.size(), [&](std::size_t index) {
    const auto id = static_cast<std::uint32_t>(total - newcomers.size() + index);
    goals_[id] = newcomers[index].goal;
    locate_goal(state, id, newcomers[index].radius);
  });
  device_routes_.assign(routes_);
  followers_.assign_zeros(total - known, known);
  requests_.reserve_list(total);
  if (known == 0) request_count_.assign_zeros(1);
  gateways_ = state.loaded->gateways;
  has_unplanned_ = true;
}

void Guidance::forget_routes(const CrowdState& state, std::span<const float> radii) {
  if (routes_.empty()) return;
  tbb::parallel_for(std::size_t{0}, routes_.size(), [&](std::size_t id) {
    locate_goal(state, static_cast<std::uint32_t>(id), radii[id]);
  });
  device_routes_.assign(routes_);
  request_count_.assign_zeros(1);
  planned_.forget();
  forecast_ = {};
  stops_.clear();
  stops_in_use_ = 0;
  gateways_ = state.loaded->gateways;
  has_unplanned_ = true;
}

void Guidance::start_afresh(std::span<const std::uint32_t> ids) {
  for (const std::uint32_t id : ids) {
    if (id >= routes_.size() || routes_[id].kind == OwnRoute::kImpossible) continue;
    routes_[id].kind = OwnRoute::kUnplanned;
    ++routes_[id].serial;
    has_fresh_starts_ = true;
  }
}

std::optional<Point> Guidance::goal_on(const CrowdState& state, int floor, std::uint32_t id) const {
  const OwnRoute& route = routes_[id];
  const Model& model = state.model();
  if (route.kind == OwnRoute::kImpossible ||
      model.crowds[state.records.crowds[id]].goal_floor != floor) {
    return {};
  }
  return model.navigation.plan.grid.origins[floor] + Point{route.goal.x, route.goal.y};
}

void Guidance::run(const CrowdState& state, const Router& router, bool is_for_all,
                   std::int32_t first_slot) {
  if (routes_.empty()) return;
  const Model& model = state.model();
  const std::int32_t count = state.slots.count - first_slot;
  kernels::People people = state.slots.people();
  people.for_each_column([&](const char* /*name*/, auto*& column) { column += first_slot; });
  const int workers =
      state.backend->reads_host_memory()
          ? std::min(1 + count / kPeoplePerHostWorker,
                     kHostWorkersPerThread * tbb::this_task_arena::max_concurrency())
          : std::min(count, kMostDeviceWorkers);
  scratch_.reserve(static_cast<std::size_t>(workers) * kernels::kTileWalkScratch);
  due_count_.assign_zeros(1);
  // The sort comes next, so its output serves for the list.
  kernels::FollowPaths stage{
      kernels::FollowPaths::kListDue,
      state.loaded->navigation.ground,
      state.loaded->navigation.fields,
      model.sorting,
      state.step,
      static_cast<std::uint32_t>(std::max(step_at(kLookTime, model.settings.dt), 1)),
      kLooksPerRethink,
      is_for_all,
      router.does_scene_heed(),
      state.backend->reads_host_memory() ? workers : count,
      scratch_.data(),
      state.slots.order(),
      due_count_.data(),
      count,
      state.slots.keys() + first_slot,
      people,
      state.slots.intents().wall_gap + first_slot,
      followers()};
  state.backend->run(stage);
  stage.phase = kernels::FollowPaths::kLookAhead;
  stage.workers = workers;
  state.backend->run(stage);
}

std::optional<Guidance::Survey> Guidance::survey(const CrowdState& state, const Router& router,
                                                 std::int32_t admitted) {
  if (routes_.empty()) return {};
  if (has_fresh_starts_) device_routes_.assign(routes_);
  const bool is_for_all = std::exchange(has_fresh_starts_, false) || has_unplanned_;
  if (is_for_all || admitted > 0) {
    run(state, router, true, is_for_all ? 0 : state.slots.count - admitted);
  }
  // Those who are held up ask in turn, and a few others have strayed.
  const int likely = admitted + 64 + 2 * state.slots.count / kLooksPerRethink;
  return Survey(*state.backend, requests_, request_count_.data(),
                is_for_all ? state.slots.count : likely);
}

void Guidance::plan(const CrowdState& state, const Router& router, const Survey& asked) {
  plan_routes(state, router, asked);
  planned_.renew(state, router, {routes_, stops_, followers_, forecast_.queues().has_any()});
}

void Guidance::plan_routes(const CrowdState& state, const Router& router, const Survey& asked) {
  const bool has_unplanned = std::exchange(has_unplanned_, false);
  std::vector<kernels::RouteRequest> requests = asked.get();
  // A helper may have been called off since they asked.
  const std::size_t all = requests.size();
  std::erase_if(requests, [&](const kernels::RouteRequest& it) { return has_no_route(it.id); });
  const bool is_forecast_due =
      has_unplanned || (state.step - forecast_step_) * state.model().settings.dt >= kForecastTime;
  if (all == 0 && !is_forecast_due) return;
  request_count_.assign_zeros(1);
  // Each batch is then a fair sample.
  std::ranges::sort(requests, {}, [](const kernels::RouteRequest& it) {
    return std::pair(kernels::mix_bits(it.id / kPlannedTogether, 0), it.id);
  });
  if (is_forecast_due) renew_forecast(state, requests);

  std::vector<std::uint32_t> served(requests.size());
  std::ranges::transform(requests, served.begin(), &kernels::RouteRequest::id);
  std::size_t kept = stops_.size();
  const std::size_t batch =
      std::clamp(std::max(requests.size(), routes_.size() / 4) / kFewestBatches,
                 kSmallestRouteBatch, kLargestRouteBatch);
  RouteFinders finders;
  const Navigation& navigation = state.model().navigation;
  for (int pass = 0; pass < (has_unplanned ? kPlanningPasses : 1); ++pass) {
    // Those who were served first knew nothing of the queues that the others would make.
    if (pass > 0) {
      forecast_.settle();
      std::erase_if(requests, [&](const kernels::RouteRequest& it) {
        return forecast_.queues().queues_on(navigation, journey_of(state, it)).empty();
      });
    }
    for (std::size_t first = 0; first < requests.size(); first += batch) {
      serve(state, router,
            std::span(requests).subspan(first, std::min(batch, requests.size() - first)), pass > 0,
            finders);
    }
  }
  if (stops_.size() > 2 * stops_in_use_ + routes_.size()) {
    drop_old_stops();
    kept = 0;
    device_routes_.assign(routes_);
  } else {
    upload_changes(*state.backend, routes_, served, device_routes_);
  }
  device_stops_.assign(std::span(stops_).subspan(kept), kept);
  traffic_.assign(forecast_.traffic(state.model().navigation));
}

void Guidance::serve(const CrowdState& state, const Router& router,
                     std::span<kernels::RouteRequest> requests, bool is_in_forecast,
                     RouteFinders& finders) {
  const Navigation& navigation = state.model().navigation;
  const auto add_to_forecast = [&](const kernels::RouteRequest& request, int people) {
    if (routes_[request.id].kind != OwnRoute::kPlanned) return;
    forecast_.add(navigation, journey_of(state, request), people);
  };
  for (std::size_t index = 0; is_in_forecast && index < requests.size(); ++index) {
    add_to_forecast(requests[index], -1);
  }
  forecast_.settle();
  std::map<int, RouteCosts> costs;
  for (const kernels::RouteRequest& request : requests) {
    if (costs.contains(request.field)) continue;
    costs[request.field] = forecast_.costs_for(navigation, router, request.field, routes_.size());
  }
  std::vector<std::int64_t> expanded(requests.size());
  std::vector<std::vector<std::int32_t>> found(requests.size());
  tbb::parallel_for(std::size_t{0}, requests.size(), [&](std::size_t index) {
    const int field = requests[index].field;
    OwnRoute& route = routes_[requests[index].id];
    auto gateways = finders.local().find(navigation, field, journey_of(state, requests[index]),
                                         costs.at(field));
    expanded[index] = finders.local().last_expanded();
    route.kind = gateways ? OwnRoute::kPlanned : OwnRoute::kImpossible;
    route.length = 0;
    ++route.serial;
    if (!gateways) return;
    found[index] = std::move(*gateways);
    kernels::Vec2 next = route.goal;
    for (auto stop = found[index].rbegin(); stop != found[index].rend(); ++stop) {
      const kernels::Gateway& gateway = navigation.wayfinding.gateways[*stop];
      const kernels::Vec2 point = navigation.plan.point_of({gateway.far_tile, gateway.far_node});
      route.length += kernels::length(std::exchange(next, point) - point);
    }
  });
  for (std::size_t index = 0; index < requests.size(); ++index) {
    OwnRoute& route = routes_[requests[index].id];
    if (stops_.size() + found[index].size() > UINT32_MAX) {
      throw std::runtime_error(
          "the routes to people's own goals are too many to hold. Use fewer people.");
    }
    stops_in_use_ += found[index].size() - route.count;
    route.first = static_cast<std::uint32_t>(stops_.size());
    route.count = static_cast<std::int32_t>(found[index].size());
    stops_.insert(stops_.end(), found[index].begin(), found[index].end());
    requests[index].stop = 0;
    add_to_forecast(requests[index], 1);
    forecast_.note_expanded(requests[index].field, expanded[index]);
  }
}

// With the stops of their route that are still ahead of them.
Journey Guidance::journey_of(const CrowdState& state, const kernels::RouteRequest& from) const {
  const Navigation& navigation = state.model().navigation;
  const OwnRoute& route = routes_[from.id];
  std::span<const std::int32_t> stops;
  if (route.kind == OwnRoute::kPlanned) stops = std::span(stops_).subspan(route.first, route.count);
  const kernels::Vec2 point = navigation.plan.point_of({from.tile, from.node});
  const int surface = navigation.plan.grid.tiles[from.tile].surface;
  const auto distance = [&](int tile, int node) {
    if (tile == from.tile) return 0.0F;
    if (navigation.plan.grid.tiles[tile].surface != surface) return kernels::kFar;
    return kernels::length(navigation.plan.point_of({tile, node}) - point);
  };
  auto next = std::ranges::min_element(stops, {}, [&](std::int32_t stop) {
    const kernels::Gateway& gateway = navigation.wayfinding.gateways[stop];
    return distance(gateway.near_tile, gateway.near_node);
  });
  if (navigation.wayfinding.names_openings(stops)) {
    next = stops.begin() + std::clamp<std::ptrdiff_t>(from.stop, 0, std::ssize(stops));
  } else if (next != stops.end() && navigation.wayfinding.gateways[*next].near_tile != from.tile) {
    // A queue spills off the route, and the nearest stop may then lie beyond its door.
    next = from.tile == route.goal_tile ? stops.end() : next - (next != stops.begin() ? 1 : 0);
  }
  return {navigation.bodies.fields[from.field].body,
          {from.tile, from.node},
          {route.goal_tile, route.goal_node},
          {next, stops.end()},
          static_cast<float>(std::max(state.records.start_steps[from.id] - state.step, 0) *
                             state.model().settings.dt)};
}

// With everyone who is under way, but for those who are about to get another route.
void Guidance::renew_forecast(const CrowdState& state,
                              std::span<const kernels::RouteRequest> requests) {
  const Navigation& navigation = state.model().navigation;
  forecast_step_ = state.step;
  forecast_.clear_traffic(navigation);
  std::vector<bool> has_asked(routes_.size());
  for (const kernels::RouteRequest& request : requests) has_asked[request.id] = true;
  const kernels::Ground ground = navigation.plan.host_ground();
  const kernels::People people = state.slots.people();
  const auto keys = state.slots.view(state.slots.keys());
  const auto ids = state.slots.view(people.id);
  const auto tags = state.slots.view(people.tag);
  const auto xs = state.slots.view(people.x);
  const auto ys = state.slots.view(people.y);
  const kernels::HostView<kernels::PathFollower> followers(*state.backend, followers_.data(),
                                                           routes_.size());
  for (int slot = 0; slot < state.slots.count; ++slot) {
    const std::uint32_t id = ids[slot];
    if (keys[slot] == gone_key(state.model().sorting) || has_asked[id] ||
        routes_[id].kind != OwnRoute::kPlanned) {
      continue;
    }
    const int field = kernels::field_of(tags[slot]);
    const kernels::Footing footing =
        footing_near(ground, ground.surfaces[kernels::surface_of(tags[slot])],
                     navigation.bodies.fields[field].body, {xs[slot], ys[slot]});
    if (footing.tile == kNone) continue;
    const int stop = followers[id].serial == routes_[id].serial ? followers[id].stop : 0;
    forecast_.add(navigation,
                  journey_of(state, {id, field, footing.tile, index_in_tile(footing.cell), stop}),
                  1);
  }
}

void Guidance::drop_old_stops() {
  std::vector<std::int32_t> kept;
  kept.reserve(stops_in_use_);
  for (OwnRoute& route : routes_) {
    const auto first =
        stops_.begin() + std::exchange(route.first, static_cast<std::uint32_t>(kept.size()));
    kept.insert(kept.end(), first, first + route.count);
  }
  stops_ = std::move(kept);
}

std::vector<Guidance::Stop> Guidance::stops_ahead(const CrowdState& state, std::uint32_t id) const {
  if (id >= routes_.size() || routes_[id].kind != OwnRoute::kPlanned) return {};
  const OwnRoute& route = routes_[id];
  const Navigation& navigation = state.model().navigation;
  const kernels::Ground ground = navigation.plan.host_ground();
  const kernels::PathFollower follower =
      kernels::download(*state.backend, followers_.data() + id, 1)[0];
  const kernels::PathFollowers on_host{
      navigation.wayfinding.gateways.data(), stops_.data(), {}, {}, {}, {}, {}};
  std::vector<Stop> ahead;
  for (int index = follower.serial == route.serial ? follower.stop : 0; index <= route.count;
       ++index) {
    const kernels::RouteStop stop = stop_of(ground, on_host, route, index);
    ahead.push_back({ground.tiles[stop.gateway.far_tile].surface, stop.point});
  }
  return ahead;
}

std::span<const kernels::PathPoint> Guidance::points_ahead(const CrowdState& state,
                                                           std::uint32_t id) const {
  if (id >= routes_.size()) return {};
  return planned_.ahead(id, kernels::download(*state.backend, followers_.data() + id, 1)[0]);
}

}  // namespace footfall::engine
