// Decides who needs a planned path, and has it found.
#include "engine/simulation/guidance/planned_paths.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "engine/navigation/fields/router.hpp"
#include "engine/simulation/crowd_state.hpp"
#include "engine/simulation/guidance/path_points.hpp"
#include "engine/simulation/guidance/stretches.hpp"
#include "kernels/paths/follow_planned_path.hpp"

namespace footfall::engine {
namespace {

// More than kPlannedPathEnd, so that whoever has come to the end of one does not get another (m).
constexpr float kShortestPlannedPath = 3;
// So often (s), routing may send someone on a planned path to an end that is this much apart (m).
constexpr double kRethinkTime = 10;
constexpr float kOtherEnd = 8;
// After so many planned paths that soon ended or were not found, each wait is twice the last, up to
// 32 s.
constexpr int kEagerTries = 5;
constexpr int kMostDoublings = 5;
// Planners know nothing of queues. So whoever minds them and falls below this pace, or makes a
// detour, goes by their field, until neither has been so for this long (s).
constexpr float kJammedPace = 0.35F;
constexpr double kJamMemory = 10;
constexpr std::size_t kLargestPathBatch = 1 << 12;

constexpr std::uint8_t kForNoPath = 1;
constexpr std::uint8_t kForQueue = 2;

}  // namespace

struct PlannedPaths::PathRequest {
  std::uint32_t id;
  std::uint32_t tag;
  kernels::Vec2 start;
  float pace;
  bool is_on_detour;
  StretchEnd end;
};

void PlannedPaths::add_people(const CrowdState& state) {
  if (!state.model().planners) return;
  planned_.resize(state.total);
  attempts_.resize(state.total);
  fallbacks_.resize(state.total);
  device_planned_.assign(planned_);
}

void PlannedPaths::forget() {
  for (kernels::PlannedPath& path : planned_) path.count = 0;
  attempts_.assign(attempts_.size(), {});
  points_.clear();
  points_in_use_ = 0;
  device_planned_.assign(planned_);
}

std::span<const kernels::PathPoint> PlannedPaths::ahead(
    std::uint32_t id, const kernels::PathFollower& follower) const {
  if (id >= planned_.size() || planned_[id].count == 0) return {};
  const kernels::PlannedPath& path = planned_[id];
  const auto all = std::span(points_).subspan(path.first, path.count);
  if (follower.path_serial != path.serial) return all;
  return all.subspan((follower.flags & kernels::PathFollower::kHasPlannedPath) != 0
                         ? follower.next_point
                         : path.count);
}

bool PlannedPaths::is_left_to_field(const CrowdState& state, const Router& router,
                                    const PathRequest& request) {
  const int field = kernels::field_of(request.tag);
  std::int32_t& until = attempts_[request.id].jammed_until;
  if ((request.pace < kJammedPace || request.is_on_detour) && router.heeds_crowding(field) &&
      !state.model().navigation.bodies.fields[field].has_own_goals) {
    until = state.step + step_at(kJamMemory, state.model().settings.dt);
  }
  return state.step < until;
}

// Fills in the errand's end.
bool PlannedPaths::needs_path(const CrowdState& state, const Router& router, const Routes& own,
                              const kernels::PathFollower& follower, PathRequest& request) {
  const kernels::PlannedPath& path = planned_[request.id];
  Attempt& last = attempts_[request.id];
  const bool has_planned_path = path.tag == request.tag && !ahead(request.id, follower).empty();
  const double wait = has_planned_path ? kRethinkTime
                      : last.tries < kEagerTries
                          ? 0
                          : 1 << std::min(last.tries - kEagerTries, kMostDoublings);
  if ((state.step - last.step) * state.model().settings.dt < wait) return false;
  last.step = state.step;
  if (has_planned_path) last.tries = 0;

  const Navigation& navigation = state.model().navigation;
  const int floor = kernels::surface_of(request.tag);
  const int field = kernels::field_of(request.tag);
  const kernels::OwnRoute& route = own.routes[request.id];
  const std::optional<StretchEnd> end =
      navigation.bodies.fields[field].has_own_goals
          ? end_by_route(navigation, route, own.stops.subspan(route.first, route.count),
                         follower.serial == route.serial ? follower.stop : 0, floor)
          : end_by_field(navigation, field, router.hops(field), floor, request.start);
  if (!end || kernels::length(end->point - request.start) < kShortestPlannedPath) return false;
  // If the field turns someone away from the end of their planned path, they must not be brought
  // back.
  const bool has_got_there = path.count > 0 && follower.next_point == path.count - 1;
  if ((has_planned_path || has_got_there) && kernels::length(end->point - last.end) < kOtherEnd)
    return false;
  ++last.tries;
  last.end = end->point;
  request.end = *end;
  return true;
}

void PlannedPaths::renew(const CrowdState& state, const Router& router, const Routes& own) {
  if (planned_.empty()) return;
  const Model& model = state.model();
  const kernels::People people = state.slots.people();
  const auto keys = state.slots.view(state.slots.keys());
  const auto ids = state.slots.view(people.id);
  const auto tags = state.slots.view(people.tag);
  const auto xs = state.slots.view(people.x);
  const auto ys = state.slots.view(people.y);
  const auto paces = state.slots.view(people.pace);
  const kernels::HostView followers(*state.backend, own.followers.data(), planned_.size());
  const std::int32_t* ways = router.choice().ways().chosen;
  const kernels::HostView chosen(*state.backend, ways, ways != nullptr ? planned_.size() : 0);
  const std::vector<std::uint32_t> earlier_holders = std::exchange(holders_, {});
  std::vector<std::uint32_t> changed;
  std::vector<bool> keeps_path(planned_.size());
  // By crowd and tag, which give the planner, the floor and the body.
  std::map<std::pair<int, std::uint32_t>, std::vector<PathRequest>> requests;
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    if (keys[slot] == gone_key(model.sorting) || keys[slot] == absent_key(model.sorting)) continue;
    PathRequest request{ids[slot],
                        tags[slot],
                        {xs[slot], ys[slot]},
                        paces[slot],
                        ways != nullptr && kernels::is_detour(chosen[ids[slot]]),
                        {}};
    const int crowd = state.records.crowds[request.id];
    if (!model.crowds[crowd].has_planner ||
        model.navigation.plan.grid.surfaces[kernels::surface_of(request.tag)].flight != kNone) {
      continue;
    }
    if (attempts_[request.id].tag != request.tag) attempts_[request.id] = {request.tag};
    const int field = kernels::field_of(request.tag);
    // Planners know nothing of smoke or closures, so those who do go by their field.
    const Bodies& bodies = model.navigation.bodies;
    const int capability = bodies.classes[bodies.fields[field].body].capability;
    if (bodies.fields[field].heeds_smoke || bodies.capabilities[capability].closures != 0) continue;
    const bool minds_queue = own.has_queues && router.heeds_crowding(field) &&
                             model.navigation.bodies.fields[field].has_own_goals;
    if (minds_queue || is_left_to_field(state, router, request)) {
      fallbacks_[request.id] |= kForQueue;
      continue;
    }
    keeps_path[request.id] = true;
    holders_.push_back(request.id);
    if (needs_path(state, router, own, followers[request.id], request)) {
      requests[{crowd, request.tag}].push_back(request);
      changed.push_back(request.id);
    }
  }
  // Whoever is in a lift, or is approximated, comes back somewhere else.
  for (const std::uint32_t id : earlier_holders) {
    if (keeps_path[id] || planned_[id].count == 0) continue;
    points_in_use_ -= std::exchange(planned_[id].count, 0);
    changed.push_back(id);
  }
  if (changed.empty()) return;

  std::size_t kept = points_.size();
  for (const auto& [kind, alike] : requests) {
    for (std::size_t first = 0; first < alike.size(); first += kLargestPathBatch) {
      serve(state, own,
            std::span(alike).subspan(first, std::min(kLargestPathBatch, alike.size() - first)));
    }
  }
  if (points_.size() > 2 * points_in_use_ + planned_.size()) {
    drop_old_points();
    kept = 0;
    device_planned_.assign(planned_);
  } else {
    upload_changes(*state.backend, planned_, changed, device_planned_);
  }
  device_points_.assign(std::span(points_).subspan(kept), kept);
}

void PlannedPaths::serve(const CrowdState& state, const Routes& own,
                         std::span<const PathRequest> requests) {
  const Navigation& navigation = state.model().navigation;
  const int floor = kernels::surface_of(requests.front().tag);
  const int body = navigation.bodies.fields[kernels::field_of(requests.front().tag)].body;
  const double radius = navigation.bodies.classes[body].radius;
  const Point origin = navigation.plan.grid.origins[floor];
  const auto place_for = [&](kernels::Vec2 point) {
    const auto [x, y] = with_room(navigation, body, floor, point);
    return PathPoint{origin.x + x, origin.y + y};
  };
  std::vector<PathQuery> trips;
  trips.reserve(requests.size());
  for (const PathRequest& it : requests)
    trips.push_back({place_for(it.start), place_for(it.end.point)});
  const std::vector<FoundPath> found_paths =
      state.model().planners->find(state.records.crowds[requests.front().id], floor, radius, trips);

  std::vector<std::vector<kernels::PathPoint>> found(requests.size());
  tbb::parallel_for(std::size_t{0}, requests.size(), [&](std::size_t index) {
    found[index] = points_along(found_paths[index], origin, radius,
                                kernels::bias_of(requests[index].id), requests[index].end.beyond);
  });
  for (std::size_t index = 0; index < requests.size(); ++index) {
    if (points_.size() + found[index].size() > UINT32_MAX) {
      throw std::runtime_error("the planners' paths are too many to hold. Use fewer people.");
    }
    const PathRequest& request = requests[index];
    if (found_paths[index].line.empty()) fallbacks_[request.id] |= kForNoPath;
    kernels::PlannedPath& path = planned_[request.id];
    points_in_use_ += found[index].size() - path.count;
    path = {static_cast<std::uint32_t>(points_.size()),
            static_cast<std::int32_t>(found[index].size()),
            found_paths[index].discs.empty() ? 0 : 1,
            request.tag,
            path.serial + 1,
            own.routes[request.id].serial,
            request.end.stop,
            request.end.beyond};
    points_.insert(points_.end(), found[index].begin(), found[index].end());
  }
}

Fallbacks PlannedPaths::fallbacks() const {
  const auto count = [&](std::uint8_t reason) {
    return std::ranges::count_if(fallbacks_, [&](std::uint8_t it) { return (it & reason) != 0; });
  };
  return {count(kForNoPath), count(kForQueue)};
}

void PlannedPaths::drop_old_points() {
  std::vector<kernels::PathPoint> kept;
  kept.reserve(points_in_use_);
  for (kernels::PlannedPath& path : planned_) {
    const std::uint32_t first = std::exchange(path.first, static_cast<std::uint32_t>(kept.size()));
    if (path.count > 0) kept.insert(kept.end(), &points_[first], &points_[first] + path.count);
  }
  points_ = std::move(kept);
}

}  // namespace footfall::engine
