// Draws a reachable goal for each member of a crowd.
#include "engine/simulation/guidance/goal_assigner.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

#include "engine/geometry/area.hpp"
#include "engine/scene/population/population.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {

GoalAssigner::GoalAssigner(const Scene& scene, const Model& model, int crowd)
    : scene_(scene),
      navigation_(model.navigation),
      itineraries_(model.itineraries),
      index_(crowd),
      crowd_(scene.crowds[crowd]),
      given_(std::get_if<GivenPositions>(&crowd_.goals->places)) {
  if (given_ != nullptr) {
    if (given_->rows.size() == headcount(crowd_)) return;
    throw InputError(
        fmt::format("{}: it has {} people, and {} has {} goals. Give one row for each person.",
                    crowd_.place, headcount(crowd_), given_->file, given_->rows.size()));
  }
  const TileGrid& grid = navigation_.plan.grid;
  const int floor = crowd_.goals->floor;
  const Raster raster =
      rasterize(grid, floor, grid.to_local(floor, std::get<Area>(crowd_.goals->places)));
  for (const Itinerary& itinerary : itineraries_.alone[crowd]) {
    if (!(patches_[itinerary.body] = find_patches(itinerary.body, raster)).empty()) continue;
    throw InputError(
        fmt::format("{}: the area of its `goals` has no place for a body {:.2f} m wide to stand. "
                    "Enlarge it, or "
                    "move it off walls and terrains that the crowd keeps out of.",
                    crowd_.place, 2 * navigation_.bodies.classes[itinerary.body].radius));
  }
}

GoalAssigner::PatchesByIsland GoalAssigner::find_patches(int body, const Raster& raster) const {
  const kernels::Ground ground = navigation_.plan.host_ground();
  const Reachability& reachability = navigation_.wayfinding.bodies.at(body).reachability;
  PatchesByIsland islands;
  std::vector<NodeMask> regions;
  for (int tile = 0; tile < ground.tile_count; ++tile) {
    const auto inside = raster.find(tile);
    if (inside == raster.end()) continue;
    const kernels::Node* nodes = nodes_of(ground, body, tile);
    regions.clear();
    for (int index = 0; index < kTileNodes; ++index) {
      const kernels::Node node = nodes[index];
      if (node.region == kernels::kSolid || node.squeeze > 0) continue;
      if (node.region >= regions.size()) regions.resize(node.region + 1);
      regions[node.region][index / kTileSide] |=
          inside->second[index / kTileSide] & 1U << (index % kTileSide);
    }
    for (int region = 0; region < std::ssize(regions); ++region) {
      std::int64_t count = 0;
      for (const std::uint32_t row : regions[region]) count += std::popcount(row);
      if (count == 0) continue;
      std::vector<Patch>& own =
          islands[reachability.island_of(body_tile(ground, body, tile).first_region + region)];
      own.push_back({tile, regions[region], count + (own.empty() ? 0 : own.back().sum)});
    }
  }
  return islands;
}

int GoalAssigner::body_for(float radius) const { return itineraries_.of(index_, radius).body; }

int GoalAssigner::start_region(int body, Point point) const {
  if (crowd_.via.empty()) return navigation_.footing_of(body, crowd_.floor, point).region;
  // They set off for their goal from the last waypoint.
  const int last = navigation_.plan.first_waypoint + crowd_.via.back();
  for (const Target& target : navigation_.plan.targets) {
    if (target.exit != last || target.body != body || target.aim.empty()) continue;
    const Point origin = navigation_.plan.grid.origins[target.surface];
    return navigation_.footing_of(body, target.surface, origin + interior_point(target.aim)).region;
  }
  return kNone;
}

bool GoalAssigner::leads_to(int body, int region, Point goal) const {
  const int end = navigation_.footing_of_goal(body, crowd_.goals->floor, goal).region;
  return end != kNone && navigation_.wayfinding.bodies.at(body).reachability.leads(region, end);
}

std::vector<const std::vector<GoalAssigner::Patch>*> GoalAssigner::patches_from(int body,
                                                                                int region) const {
  const Reachability& reachability = navigation_.wayfinding.bodies.at(body).reachability;
  const PatchesByIsland& islands = patches_.at(body);
  std::vector<const std::vector<Patch>*> found;
  for (const int island : reachability.islands_from(reachability.island_of(region))) {
    if (const auto own = islands.find(island); own != islands.end()) found.push_back(&own->second);
  }
  return found;
}

bool GoalAssigner::can_start(float radius, Point point) const {
  const int body = body_for(radius);
  const int region = start_region(body, point);
  if (region == kNone) return false;
  if (given_ == nullptr) return !patches_from(body, region).empty();
  // Who stands where is not known yet, so those who are scattered must be able to reach the first.
  return std::holds_alternative<GivenPositions>(crowd_.start) || given_->rows.empty() ||
         leads_to(body, region, given_->rows.front().point);
}

Point GoalAssigner::draw(int body, int region, Random& random) const {
  const std::vector<const std::vector<Patch>*> islands = patches_from(body, region);
  std::int64_t total = 0;
  for (const std::vector<Patch>* island : islands) total += island->back().sum;
  auto rank = static_cast<std::int64_t>(random.uniform() * static_cast<double>(total));
  auto island = islands.begin();
  while (rank >= (*island)->back().sum) rank -= (*island++)->back().sum;
  const auto patch = std::ranges::upper_bound(**island, rank, {}, &Patch::sum);
  int node = kTileNodes;
  for (std::int64_t left = patch->sum - rank; left > 0;) {
    --node;
    if (has_node(patch->nodes, node % kTileSide, node / kTileSide)) --left;
  }
  return navigation_.point_of({patch->tile, node}) +
         random.in_disc() * (0.25 * navigation_.plan.grid.cell);
}

void GoalAssigner::give(std::uint64_t seed, std::span<Person> members) const {
  // A draw fails only in a nook.
  constexpr int kMostDraws = 1000;
  std::vector<std::uint8_t> can_reach(members.size(), 1);
  tbb::parallel_for(std::size_t{0}, members.size(), [&](std::size_t member) {
    Person& person = members[member];
    const int body = body_for(person.radius);
    const int region = start_region(body, person.start);
    if (given_ != nullptr) {
      person.goal = given_->rows[member].point;
      can_reach[member] = region != kNone && leads_to(body, region, person.goal) ? 1 : 0;
      return;
    }
    can_reach[member] = 0;
    if (!can_start(person.radius, person.start)) return;
    Random random(seed, index_, member, Purpose::kGoal);
    for (int draws = 0; draws < kMostDraws && can_reach[member] == 0; ++draws) {
      person.goal = draw(body, region, random);
      can_reach[member] = leads_to(body, region, person.goal) ? 1 : 0;
    }
  });
  if (const auto stuck = std::ranges::find(can_reach, 0); stuck != can_reach.end()) {
    const Person& person = members[stuck - can_reach.begin()];
    const std::string goal =
        given_ == nullptr
            ? "the area of its `goals`"
            : fmt::format("the goal at ({:.2f}, {:.2f}), from {}:{}", person.goal.x, person.goal.y,
                          given_->file, given_->rows[stuck - can_reach.begin()].line);
    throw InputError(fmt::format("{}: the person at ({:.2f}, {:.2f}) cannot reach {}. {}",
                                 crowd_.place, person.start.x, person.start.y, goal,
                                 remedy_for_no_way(scene_, crowd_, person.radius)));
  }
  // A group keeps together, unless a file sends its members apart.
  for (std::size_t member = 1; member < members.size() && given_ == nullptr; ++member) {
    Person& person = members[member];
    const Person& before = members[member - 1];
    const int body = body_for(person.radius);
    if (person.group != kNone && person.group == before.group &&
        leads_to(body, start_region(body, person.start), before.goal)) {
      person.goal = before.goal;
    }
  }
}

}  // namespace footfall::engine
