// People out of focus, who move from region to region by expected times.
#pragma once

#include "engine/simulation/focus/route_cache.hpp"

namespace footfall::engine {
class Archive;
}  // namespace footfall::engine

namespace footfall::engine::focus {

// What someone takes along between the slots and the regions.
struct Walker {
  std::uint32_t id = 0;
  std::int32_t floor = 0;
  std::int32_t field = 0;
  std::int32_t start_step = 0;
  float radius = 0;
  float speed = 0;
  float distance = 0;
  kernels::Vec2 heading{1, 0};
  Point point;  // in the user's coordinates
};

// Someone out of focus. They take the expected time over each leaf of their route, and their path
// through one is worked out only if it is watched. Times are in seconds. The route cache must have
// their page.
class CoarseAgent {
 public:
  enum class Next : std::uint8_t { kCrossing, kFocus, kExit, kRoom };

  CoarseAgent() = default;
  // They follow their field, or make for a goal of their own on this floor. With no route, they
  // wait for room where they are.
  CoarseAgent(const RouteCache& route_cache, const Walker& walker, std::optional<Point> goal,
              double time);
  // Someone who only waits for room.
  explicit CoarseAgent(const Walker& walker) : walker_(walker) {}

  // What they come to next, and when.
  [[nodiscard]] Next next() const { return next_; }
  [[nodiscard]] double due() const;

  // Crosses each border that they have reached by then.
  void advance(const RouteCache& route_cache, double time);
  // Takes the true length of their path through this leaf. The expected one never falls below a
  // part of the gateway's width, so whoever set out afresh often enough would never get there.
  void measure(const RouteCache& route_cache, double time);
  // After the focus has changed.
  void look_ahead(const RouteCache& route_cache, double time);
  // Stops where they are by then, to wait for room among the exact.
  void halt(const RouteCache& route_cache, double time);

  // As they were at the start of this leaf.
  [[nodiscard]] const Walker& walker() const { return walker_; }
  // It works out their path.
  [[nodiscard]] Walker walker_at(const RouteCache& route_cache, double time) const;
  [[nodiscard]] float cost_to_go() const { return stretch_.cost(); }
  // Whether the trip is so short that chance at one gateway would be much of it.
  [[nodiscard]] bool is_too_short(const RouteCache& route_cache) const;
  // Having just set out, whether they turn back from their earlier way for one that is about as
  // long.
  [[nodiscard]] bool wavers_from(const CoarseAgent& earlier, const RouteCache& route_cache) const;
  // If that is next. As in kernels::Arrival.
  [[nodiscard]] int exit(const RouteCache& route_cache) const;
  [[nodiscard]] Walker walker_at_exit(const RouteCache& route_cache) const;

  static void archive(const Archive& archive, std::vector<CoarseAgent>& coarse_agents);
  // Whether what was loaded lies on their page of the route cache.
  [[nodiscard]] bool fits(const RouteCache& route_cache) const;

 private:
  class Track;
  struct OwnRoute {
    std::vector<regions::Stretch> stretches;
    regions::Place goal;
  };

  [[nodiscard]] const FloorRoutes& floor_routes(const RouteCache& route_cache) const {
    return *route_cache.page(walker_.floor, walker_.field).floor_routes;
  }
  [[nodiscard]] double duration() const { return stretch_.length / walker_.speed; }
  [[nodiscard]] double share_at(double time) const;
  [[nodiscard]] regions::Place end(const FloorRoutes& floor_routes) const;

  Walker walker_;
  regions::Stretch stretch_;
  std::shared_ptr<const OwnRoute> own_route_;  // null for someone who follows a field
  double start_ = 0;
  std::int32_t crossed_ = 0;  // gateways
  float stop_ = 0;            // the share of the stretch up to what is next
  std::int32_t triangle_ = kNone;
  Next next_ = Next::kRoom;
};

}  // namespace footfall::engine::focus
