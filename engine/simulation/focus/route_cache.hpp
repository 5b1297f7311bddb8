// The routes over regions that people out of focus share.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "engine/planners/regions/line_graph.hpp"
#include "engine/simulation/focus/focus_map.hpp"
#include "engine/simulation/model.hpp"

namespace footfall::engine::focus {

// What the people of one flow field go by on one floor.
struct FloorRoutes {
  std::shared_ptr<const regions::LineGraph> graph;
  regions::GoalWays ways;
  // By goal. At one that is no exit, such as a stair or a waypoint, people must be exact to go on.
  std::vector<std::int32_t> exits;
  std::vector<Box> bounds;  // by leaf
};

// The routes of one model, made as they are needed, and the focus on them. Copies share the routes.
class RouteCache {
 public:
  struct Page {
    std::shared_ptr<const FloorRoutes> floor_routes;
    std::vector<bool> is_watched;  // by leaf, whether it may be in focus
  };

  RouteCache(std::shared_ptr<const Scene> scene, std::shared_ptr<const Model> model,
             std::span<const Zone> focus);

  void refocus(std::span<const Zone> focus);
  void add_page(int floor, int field);

  [[nodiscard]] const Page& page(int floor, int field) const { return pages_.at({floor, field}); }
  [[nodiscard]] const FocusMap& focus() const { return focus_; }
  [[nodiscard]] const Scene& scene() const { return *scene_; }

 private:
  std::shared_ptr<const regions::LineGraph> graph_for(int floor, int body);
  void watch(int floor, Page& page) const;

  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Model> model_;
  FocusMap focus_;
  std::map<std::pair<int, int>, std::shared_ptr<const regions::LineGraph>> graphs_;
  std::map<std::pair<int, int>, Page> pages_;
};

}  // namespace footfall::engine::focus
