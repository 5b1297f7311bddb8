// The built-in scenes and path queries on which a GPU is compared with the CPU.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "engine/planners/path_finder.hpp"
#include "engine/run/doctor/comparison.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/reading/read_scene.hpp"

namespace footfall::engine {
namespace {

constexpr double kDt = 0.1;

// Two crowds cross a slanted yard, whose thin wall has a door for the slim and a gate for all.
constexpr std::string_view kYard = R"toml(
[[floor]]
name = "yard"
walkable = "POLYGON ((0 0, 13 0.5, 12.5 7, 0.5 6.5, 0 0))"
obstacles = [
  "POLYGON ((6 0, 6.05 0, 6.05 2, 6 2, 6 0))",
  "POLYGON ((6 2.6, 6.05 2.6, 6.05 5, 6 5, 6 2.6))",
  "POLYGON ((10 3, 10.6 3.6, 10 4.2, 9.4 3.6, 10 3))",
]

[[terrain]]
name = "lawn"
kind = "grass"
area = "POLYGON ((7 1, 9 1, 9 4, 7 4, 7 1))"
speed_factor = 0.6

[[exit]]
name = "west"
area = "POLYGON ((0 2, 1 2, 1 5, 0 5, 0 2))"

[[exit]]
name = "east"
area = "POLYGON ((12 2, 13 2, 13 5, 12 5, 12 2))"

[[crowd]]
name = "eastbound"
area = "POLYGON ((3 0, 6 0, 6 7, 3 7, 3 0))"
count = 23
exits = ["east"]
premovement = { uniform = [0, 1.5] }

[[crowd]]
name = "westbound"
area = "POLYGON ((2 0, 9 0, 9 7, 2 7, 2 0))"
count = 17
exits = ["west"]

[[crowd]]
name = "wide"
area = "POLYGON ((4 0, 11 0, 11 7, 4 7, 4 0))"
count = 5
exits = ["east"]
radius = 0.4
speed = 1.2

[[crowd]]
name = "errands"
area = "POLYGON ((4 0, 8 0, 8 7, 4 7, 4 0))"
count = 6
goals = "anywhere"

[[crowd]]
name = "guided"
area = "POLYGON ((8 0, 12 0, 12 7, 8 7, 8 0))"
count = 3
exits = ["west"]
planner = "corridor"

[[measure]]
name = "bent"
line = "LINESTRING (5 0, 5.5 3, 5 7)"
)toml";

// A queue at a narrow door, some of which turns to a wide one further off.
constexpr std::string_view kQueue = R"toml(
[[floor]]
name = "hall"
walkable = "POLYGON ((0 0, 15 0, 15 7, 0 7, 0 0))"
obstacles = [
  "POLYGON ((1 0, 1.2 0, 1.2 3.2, 1 3.2, 1 0))",
  "POLYGON ((1 3.8, 1.2 3.8, 1.2 7, 1 7, 1 3.8))",
]

[[exit]]
name = "near"
area = "POLYGON ((0 0, 0.5 0, 0.5 7, 0 7, 0 0))"

[[exit]]
name = "far"
area = "POLYGON ((14.5 0, 15 0, 15 7, 14.5 7, 14.5 0))"

[[crowd]]
name = "people"
area = "POLYGON ((1.2 0, 7 0, 7 7, 1.2 7, 1.2 0))"
count = 131
)toml";

// Everything that acts on a Trip, within a few steps of where people start.
constexpr std::string_view kStoreys = R"toml(
[[floor]]
name = "ground"
walkable = "POLYGON ((0 0, 9 0, 9 5, 0 5, 0 0))"

[[floor]]
name = "upper"
elevation = 1
walkable = "POLYGON ((5 0, 10 0, 10 5, 5 5, 5 0))"

[[stair]]
name = "stair"
lower = { floor = "ground", edge = "LINESTRING (3.2 0, 3.1 1.6)" }
upper = { floor = "upper", edge = "LINESTRING (5 0, 5 1.6)" }

[[escalator]]
name = "escalator"
direction = "up"
lower = { floor = "ground", edge = "LINESTRING (3 2, 3 3)" }
upper = { floor = "upper", edge = "LINESTRING (5 2, 5 3)" }

[[lift]]
name = "lift"
floors = ["ground", "upper"]
area = "POLYGON ((5 3.4, 6.6 3.4, 6.6 5, 5 5, 5 3.4))"
door_time = 0.3
boarding_time = 0.2

[[door]]
name = "capped"
line = "LINESTRING (1.2 0, 1.2 2.5)"
max_flow = 1

[[door]]
name = "served"
line = "LINESTRING (1.2 2.5, 1.2 5)"
one_way = "right-to-left"
service_time = { uniform = [0.3, 0.9] }

[[exit]]
name = "west"
area = "POLYGON ((0 0, 0.5 0, 0.5 5, 0 5, 0 0))"

[[waypoint]]
name = "desk"
floor = "upper"
area = "POLYGON ((5 2, 8 2, 8 3.2, 5 3.2, 5 2))"
wait = { uniform = [0, 3] }

[[hazard]]
name = "smoke"
area = "POLYGON ((1.5 0, 2.5 0, 2.5 1, 1.5 1, 1.5 0))"
extinction = [[0, 0.5], [5, 3]]
spread = 0.5

[[crowd]]
name = "families"
floor = "upper"
count = 21
group_size = 3

[[crowd]]
name = "wheelchairs"
floor = "upper"
population = "wheelchair"
area = "POLYGON ((5 3.4, 8 3.4, 8 5, 5 5, 5 3.4))"
count = 2

[[crowd]]
name = "leavers"
area = "POLYGON ((1.4 0, 3 0, 3 5, 1.4 5, 1.4 0))"
count = 8

[[source]]
name = "visitors"
area = "POLYGON ((2 2, 3 2, 3 3, 2 3, 2 2))"
rate = 2
count = 6
via = ["desk"]
)toml";

// Fumes that overcome some at once, an exit that is found shut, a refuge, and a team at work.
constexpr std::string_view kFire = R"toml(
[[floor]]
name = "ward"
walkable = "POLYGON ((0 0, 6 0, 6 4, 0 4, 0 0))"

[[exit]]
name = "near"
area = "POLYGON ((0 0, 0.5 0, 0.5 1.2, 0 1.2, 0 0))"

[[exit]]
name = "far"
area = "POLYGON ((5.5 0, 6 0, 6 1.2, 5.5 1.2, 5.5 0))"
familiarity = 0.5

[[refuge]]
name = "lobby"
area = "POLYGON ((3 2.5, 5 2.5, 5 4, 3 4, 3 2.5))"

[[hazard]]
name = "fumes"
area = "POLYGON ((0 3, 1.5 3, 1.5 4, 0 4, 0 3))"
extinction = [[0, 2], [2, 4]]
spread = 0.3
temperature = 90
gases = { co = 9000, co2 = 5, o2 = 12, hcn = 900, hcl = 50 }

[[crowd]]
name = "visitors"
area = "POLYGON ((0 0, 3 0, 3 4, 0 4, 0 0))"
count = 22

[[crowd]]
name = "sheltering"
positions = [[2.9, 3.4]]
refuges = ["lobby"]

[[crowd]]
name = "patients"
positions = [[4.6, 0.6]]
assisted_by = "nurses"
helpers = 1
preparation = 0

[[crowd]]
name = "nurses"
positions = [[4.2, 1.4]]

[[event]]
at = 0
close = "near"
announced = false
)toml";

// Two crowds with every behaviour meet in a small room, beside a screen and the foot of a stair.
constexpr std::string_view kLobby = R"toml(
[model]
direction_weight = 1

[[floor]]
name = "lobby"
walkable = "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"
obstacles = ["POLYGON ((2 2.5, 2.05 2.5, 2.1 4, 2.05 4, 2 2.5))"]

[[floor]]
name = "gallery"
elevation = 0.5
walkable = "POLYGON ((5 0, 7 0, 7 3, 5 3, 5 0))"

[[stair]]
name = "steps"
lower = { floor = "lobby", edge = "LINESTRING (4 0, 4 2)" }
upper = { floor = "gallery", edge = "LINESTRING (5 0, 5 2)" }

[[exit]]
name = "west"
area = "POLYGON ((0 0, 0.5 0, 0.5 2, 0 2, 0 0))"

[[exit]]
name = "east"
floor = "gallery"
area = "POLYGON ((6.5 0, 7 0, 7 3, 6.5 3, 6.5 0))"

[[crowd]]
name = "leavers"
floor = "gallery"
area = "POLYGON ((5 0, 6.5 0, 6.5 3, 5 3, 5 0))"
count = 8
exits = ["west"]
[crowd.behaviours]
seek = { weight = 0.5, point = "POINT (5.5 0.5)" }
flee = { weight = 1, point = "POINT (6 2.5)", range = 2 }
arrive = { weight = 2, point = "POINT (5.3 2.6)", range = 0.8 }

[[crowd]]
name = "guides"
count = 2
radius = 0.24
exits = ["east"]
[crowd.behaviours]
path = { weight = 2, line = "LINESTRING (1 3, 1.5 1, 3.5 1)" }

[[crowd]]
name = "visitors"
count = 37
radius = 0.24
exits = ["east"]
premovement = { uniform = [0, 0.4] }
[crowd.behaviours]
leader = { weight = 0.5, crowd = "guides" }
separation = 0.3
cohesion = 0.3
alignment = 0.3
)toml";

// A square that grows with its crowd, and is left along one side.
std::string square_for(int people) {
  constexpr double kDensity = 2;
  return fmt::format(R"toml(
[[floor]]
name = "square"
walkable = "POLYGON ((0 0, {0} 0, {0} {0}, 0 {0}, 0 0))"

[[exit]]
name = "west"
area = "POLYGON ((0 0, 0.5 0, 0.5 {0}, 0 {0}, 0 0))"

[[crowd]]
name = "people"
count = {1}

[[measure]]
name = "across"
line = "LINESTRING (2 0, 2 {0})"
)toml",
                     3 + std::ceil(std::sqrt(people / kDensity)), people);
}

ComparisonScene make_scene(const std::string& name, std::string_view entries, int steps,
                           SteeringModel model = SteeringModel::kHeadway) {
  Scene scene = parse_scene(
      fmt::format("format = 1\n[simulation]\ndt = {}\nmax_time = {}\nmodel = \"{}\"\n{}", kDt,
                  steps * kDt, model_name(model), entries),
      name);
  // The comparison has no events, so what they do holds from the start.
  for (const Event& event : std::exchange(scene.events, {})) {
    for (const Change& change : event.changes) engine::apply(change, scene);
  }
  ComparisonScene made{name, compile(scene), {}};
  made.people = populate(scene, *made.model, scene.settings.seed).people;
  return made;
}

// In a scene's text, only a file of positions can say this.
ComparisonScene with_latecomers(ComparisonScene scene) {
  for (std::size_t index = 0; index < scene.people.size(); index += 8) {
    scene.people[index].appear_time = 0.05F * static_cast<float>(index + 1);
  }
  return scene;
}

}  // namespace

std::vector<ComparisonScene> comparison_scenes(const ComparisonSize& size) {
  const auto lobby_under = [&](SteeringModel model) {
    return make_scene(fmt::format("lobby, {}", model_name(model)), kLobby,
                      std::max(size.small_scene_steps / 4, 1), model);
  };
  return {with_latecomers(make_scene("yard", kYard, size.small_scene_steps)),
          make_scene("queue", kQueue, size.small_scene_steps),
          make_scene("storeys", kStoreys, size.small_scene_steps),
          make_scene("fire", kFire, size.small_scene_steps),
          lobby_under(SteeringModel::kOrca),
          lobby_under(SteeringModel::kSocialForce),
          lobby_under(SteeringModel::kContinuum),
          make_scene("square", square_for(size.large_scene_people), size.large_scene_steps)};
}

void find_comparison_paths(std::shared_ptr<kernels::Backend> backend) {
  constexpr int kSide = 70;
  std::uint32_t draws = 0;
  const auto draw = [&](int end) { return static_cast<int>(kernels::mix_bits(0, ++draws) % end); };
  paths::CellMap map(kSide, kSide);
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (draw(8) != 0) map.set_terrain({cell % kSide, cell / kSide}, paths::kGround);
  }
  std::vector<paths::CellQuery> queries(24);
  for (paths::CellQuery& query : queries) {
    query = {{draw(kSide), draw(kSide)}, {draw(kSide), draw(kSide)}};
  }
  std::vector<PathQuery> trips(queries.size());
  std::ranges::transform(queries, trips.begin(), [](const paths::CellQuery& it) {
    return PathQuery{{it.start.x + 0.5, it.start.y + 0.5}, {it.goal.x + 0.5, it.goal.y + 0.5}};
  });
  PlannerOptions options;
  options.planner = "navmesh";
  paths::finder_for(map, options, backend)->find(trips, {{}, 0.4, {}}, nullptr);
  paths::GridSettings settings;
  settings.method = paths::Method::kHpa;
  settings.smooths = true;
  settings.cluster = 8;
  paths::GridPlanner(std::move(map), settings, std::move(backend)).find(queries, {});
}

}  // namespace footfall::engine
