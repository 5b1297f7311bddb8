// Builds the routes over regions for each floor and flow field, as they are needed.
#include "engine/simulation/focus/route_cache.hpp"

#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"

namespace footfall::engine::focus {
namespace {

// A gap that is exactly as wide as a body is open on a mesh, and shut in a run (m).
constexpr double kSpareRoom = 1e-3;
// An exit's outline has a goal this often (m), or less on a long edge.
constexpr double kGoalSpacing = 1;
constexpr double kMostGoalsPerEdge = 64;

// A one-way door is a wall, and a goal for those whose route leads through it.
Area ground_between_passages(const Scene& scene, int floor, std::uint64_t forbidden_terrains) {
  constexpr double kHalfLeaf = 0.001;
  std::vector<Area> leaves;
  for (const Door& door : scene.doors) {
    if (door.floor != floor || door.one_way == 0) continue;
    for (std::size_t end = 1; end < door.line.size(); ++end) {
      leaves.push_back(strip({door.line[end - 1], door.line[end]}, -kHalfLeaf, kHalfLeaf));
    }
  }
  const Area ground =
      allowed_ground(scene, floor, forbidden_terrains, less_shut_doors(scene, floor));
  return leaves.empty() ? ground : subtract(ground, unite(leaves));
}

// Visits each place where a field's people leave a floor or end their leg, with the exit if it is
// one, and the cost from there.
template <typename Visit>
void for_each_way_off(const Navigation& navigation, int floor, int field, Visit visit) {
  const Plan& plan = navigation.plan;
  const kernels::Field& which = navigation.bodies.fields[field];
  for (const Target& target : plan.targets) {
    if (target.surface != floor || target.body != which.body ||
        navigation.uses_exit[which.goal * plan.destinations + target.exit] == 0) {
      continue;
    }
    for_each_edge(target.aim, [&](const Segment& edge) {
      const double count =
          std::min(std::ceil(length(edge.b - edge.a) / kGoalSpacing), kMostGoalsPerEdge);
      for (int goal = 0; goal < count; ++goal) {
        visit(plan.grid.origins[floor] + edge.a + (edge.b - edge.a) * (goal / count),
              target.exit < plan.first_waypoint ? target.exit : kNone, 0.0F);
      }
    });
  }
  const AbstractGraph& graph = navigation.graph;
  for (int port = graph.first_port; port < std::ssize(graph.transitions); ++port) {
    const Hop& hop = navigation.routes[field].shortest[port];
    if (hop.cost < kernels::kFar && hop.cluster == kNone &&
        plan.grid.tiles[graph.transitions[port].clusters[0]].surface == floor) {
      visit(navigation.point_of_transition(port), kNone, hop.cost);
    }
  }
}

std::vector<Box> bounds_of_leaves(const regions::Division& division) {
  std::vector<Box> boxes(division.regions.size());
  for (int edge = 0; edge < division.mesh.edge_count(); ++edge) {
    boxes[division.leaf_of[mesh::triangle_of(edge)]].add(division.mesh.segment(edge).a);
  }
  return boxes;
}

}  // namespace

RouteCache::RouteCache(std::shared_ptr<const Scene> scene, std::shared_ptr<const Model> model,
                       std::span<const Zone> focus)
    : scene_(std::move(scene)), model_(std::move(model)), focus_(*scene_, *model_, focus) {}

void RouteCache::refocus(std::span<const Zone> focus) {
  focus_ = FocusMap(*scene_, *model_, focus);
  for (auto& [key, page] : pages_) watch(key.first, page);
}

void RouteCache::watch(int floor, Page& page) const {
  const FloorRoutes& floor_routes = *page.floor_routes;
  page.is_watched.resize(floor_routes.bounds.size());
  for (int leaf = 0; leaf < std::ssize(floor_routes.bounds); ++leaf) {
    page.is_watched[leaf] = floor_routes.graph->division().is_leaf(leaf) &&
                            focus_.meets(floor, floor_routes.bounds[leaf]);
  }
}

std::shared_ptr<const regions::LineGraph> RouteCache::graph_for(int floor, int body) {
  std::shared_ptr<const regions::LineGraph>& graph = graphs_[{floor, body}];
  if (graph) return graph;
  const Bodies& bodies = model_->navigation.bodies;
  const auto [radius, capability] = bodies.classes[body];
  const mesh::Mesh mesh(
      ground_between_passages(*scene_, floor, bodies.capabilities[capability].forbidden_terrains));
  // Drawn regions may be so narrow that chance at their borders would add much to every trip.
  graph = std::make_shared<regions::LineGraph>(regions::divide(mesh, radius + kSpareRoom, {}));
  return graph;
}

void RouteCache::add_page(int floor, int field) {
  if (pages_.contains({floor, field})) return;
  const Navigation& navigation = model_->navigation;
  const auto graph = graph_for(floor, navigation.bodies.fields[field].body);
  std::vector<regions::Goal> goals;
  std::vector<std::int32_t> exits;
  for_each_way_off(navigation, floor, field, [&](Point point, int exit, float cost) {
    const regions::Place place = graph->division().locate(point);
    if (place.triangle == kNone) return;
    goals.push_back({graph->division().just_within(point, place.triangle), cost});
    exits.push_back(exit);
  });
  Page page{std::make_shared<FloorRoutes>(
                FloorRoutes{graph, regions::GoalWays(*graph, std::move(goals)), std::move(exits),
                            bounds_of_leaves(graph->division())}),
            {}};
  watch(floor, page);
  pages_.emplace(std::pair(floor, field), std::move(page));
}

}  // namespace footfall::engine::focus
