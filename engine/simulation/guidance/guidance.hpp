// The routes and paths that individuals follow in place of a flow field.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/navigation/goals/route_forecast.hpp"
#include "engine/scene/population/population.hpp"
#include "engine/simulation/guidance/planned_paths.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

struct CrowdState;

// The routes of the people with goals of their own, and the planned paths of those with a planner.
// In a run without any it holds and does nothing.
class Guidance {
 public:
  explicit Guidance(kernels::Backend& backend);

  // Once they are in the state, as its last people.
  void add_people(const CrowdState& state, std::span<const Person> newcomers);

  // Once the state has moved to another model. `radii` is by id, and zero for those who have left.
  void forget_routes(const CrowdState& state, std::span<const float> radii);

  // For those who leave the slots or come back elsewhere. The latter get a route at the next plan.
  void start_afresh(std::span<const std::uint32_t> ids);
  // Gives a helper a goal until the next `call_off` or `forget_routes`. The route comes at the next
  // plan.
  void send_to(const CrowdState& state, std::uint32_t id, int body, const FloorPoint& goal);
  void call_off(std::uint32_t id);
  [[nodiscard]] bool has_no_route(std::uint32_t id) const {
    return routes_[id].kind == kernels::OwnRoute::kImpossible;
  }
  // In the user's coordinates. Nothing unless they have one on that floor, and may reach it.
  [[nodiscard]] std::optional<Point> goal_on(const CrowdState& state, int floor,
                                             std::uint32_t id) const;

  // Before each step.
  void refine(const CrowdState& state, const Router& router) { run(state, router, false, 0); }

  using Survey = kernels::FetchedList<kernels::RouteRequest>;
  // Fetches the requests for routes, with no wait; nothing in a run that has none. The last
  // `admitted` slots are of latecomers who have just got them.
  std::optional<Survey> survey(const CrowdState& state, const Router& router,
                               std::int32_t admitted);
  // Finds those routes, and all planned paths that are missing.
  void plan(const CrowdState& state, const Router& router, const Survey& asked);

  [[nodiscard]] kernels::PathFollowers followers() const;

  // From the stop that they make for to their goal; empty for someone without a route.
  struct Stop {
    int floor;
    kernels::Vec2 point;
  };
  [[nodiscard]] std::vector<Stop> stops_ahead(const CrowdState& state, std::uint32_t id) const;
  // The same for someone on a planned path, to its end.
  [[nodiscard]] std::span<const kernels::PathPoint> points_ahead(const CrowdState& state,
                                                                 std::uint32_t id) const;

  [[nodiscard]] Fallbacks fallbacks() const { return planned_.fallbacks(); }

  void archive(const Archive& archive, const CrowdState& state);

 private:
  struct RouteFinders;

  void run(const CrowdState& state, const Router& router, bool is_for_all, std::int32_t first_slot);
  void plan_routes(const CrowdState& state, const Router& router, const Survey& asked);
  void set_goal(const Navigation& navigation, std::uint32_t id, int body, const FloorPoint& place);
  void locate_goal(const CrowdState& state, std::uint32_t id, float radius);
  void serve(const CrowdState& state, const Router& router,
             std::span<kernels::RouteRequest> requests, bool is_in_forecast, RouteFinders& finders);
  [[nodiscard]] Journey journey_of(const CrowdState& state,
                                   const kernels::RouteRequest& from) const;
  void renew_forecast(const CrowdState& state, std::span<const kernels::RouteRequest> requests);
  void drop_old_stops();

  // By id.
  std::vector<Point> goals_;
  std::vector<kernels::OwnRoute> routes_;

  std::vector<std::int32_t> stops_;
  std::size_t stops_in_use_ = 0;
  RouteForecast forecast_;
  std::int32_t forecast_step_ = 0;
  bool has_unplanned_ = false;
  bool has_fresh_starts_ = false;
  const kernels::Gateway* gateways_ = nullptr;

  PlannedPaths planned_;

  kernels::Buffer<kernels::OwnRoute> device_routes_;
  kernels::Buffer<std::int32_t> device_stops_;
  kernels::Buffer<float> traffic_;
  kernels::Buffer<kernels::PathFollower> followers_;
  kernels::Buffer<kernels::RouteRequest> requests_;
  kernels::Buffer<std::uint32_t> request_count_;
  kernels::Buffer<std::uint32_t> scratch_;
  kernels::Buffer<std::uint32_t> due_count_;
};

}  // namespace footfall::engine
