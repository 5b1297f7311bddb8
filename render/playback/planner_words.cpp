#include "render/playback/planner_words.hpp"

#include <algorithm>

#include "engine/scene/planner_names.hpp"

namespace footfall::render {
namespace {

constexpr auto kPlannerWords = std::to_array<PlannerWords>({
    {"bfs", "Breadth-first search: the fewest moves"},
    {"dijkstra", "Dijkstra's search: the shortest path on the grid"},
    {"greedy", "Greedy best-first search: quick, and may go a long way round"},
    {"astar", "A*: the shortest path on the grid"},
    {"jps", "Jump point search: as short as A*, with far fewer nodes. It needs squares"},
    {"hpa", "HPA*: searches levels of clusters, and then refines. It needs squares"},
    {"haa", "HAA*: searches one annotated level of clusters, and then refines. It needs squares"},
    {"navmesh",
     "Searches the triangles until the path is shortest",
     {"Triangles", "", "", "", "Channel"}},
    {"tra",
     "TRA*: searches only the triangles at which ways part",
     {"Triangles", "Abstract graph", "Decision points", "", "Channel"}},
    {"hna",
     "HNA*: searches the portals between parts of the mesh, level by level",
     {"Triangles", "Portals", "Upper portals", "", "Channel"}},
    {"regions",
     "Searches the borders between regions by their mean crossings, and then refines",
     {"Triangles", "Borders", "Gateways", "", "Channel"}},
    {"waypoints",
     "A* over points that see each other. It may miss a way",
     {"Links", "", "Waypoints", "", ""}},
    {"visibility",
     "A* over the tangents between corners: the shortest path",
     {"Tangents", "", "Corners", "Radius round corners", ""}},
    {"corridor",
     "A* along the medial axis, whose discs make a corridor",
     {"Nooks and tight gaps", "Medial axis", "Junctions", "Clearance discs", "Corridor"}},
    {"auto",
     "Looks the way up in labels of hubs: the quickest, and nearly the shortest",
     {"Triangles", "", "Main hubs", "", "Channel"}},
});
static_assert(kPlannerWords.size() ==
              engine::paths::kMethodNames.size() + engine::paths::kMeshMethodNames.size());

}  // namespace

const PlannerWords& words_for(std::string_view planner) {
  return kPlannerWords.at(std::ranges::find(kPlannerWords, planner, &PlannerWords::name) -
                          kPlannerWords.begin());
}

}  // namespace footfall::render
