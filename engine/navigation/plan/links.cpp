// Links nodes across passages and by lift.
#include <algorithm>
#include <tuple>

#include "engine/geometry/area.hpp"
#include "engine/navigation/plan/build_steps.hpp"
#include "engine/scene/scene.hpp"
#include "kernels/stages/move.hpp"

namespace footfall::engine {
namespace {

using kernels::Ground;
using kernels::Node;
using kernels::Vec2;

// In cells. The row of nodes nearest to a passage may lie on it, and so be solid.
constexpr double kLinkedDepth = 1.5;
constexpr float kLongestLink = 2.9F;

struct FoundLink {
  int body;
  std::int32_t tile;
  kernels::Link link;
};

class Linker {
 public:
  explicit Linker(Plan& plan) : plan_(plan), ground_(plan.host_ground()) {}

  void link_passage(const Obstruction& passage, int body) {
    const kernels::Edge edge = to_edge(passage.segment);
    const Vec2 middle = (edge.a + edge.b) * 0.5F;
    const std::vector<NodeRef> targets =
        nodes_beside(plan_, passage.leads_to, passage.segment, body, false);
    std::map<std::tuple<int, int, int, int>, std::pair<float, Shortcut>> best;
    for (const NodeRef from : nodes_beside(plan_, passage.surface, passage.segment, body, true)) {
      for (const NodeRef to : targets) {
        const Vec2 offset = plan_.point_of(to) - plan_.point_of(from);
        const float cells = kernels::length(offset) * ground_.cells_per_metre;
        if (cells > kLongestLink ||
            !is_clear(passage, body, plan_.point_of(from), plan_.point_of(to))) {
          continue;
        }
        add(body, from, {from.node, to.tile, to.node, cells, 0, unit_or(offset, {0, 0})});
        const float rank = kernels::length(plan_.point_of(from) - middle) + cells +
                           static_cast<float>(node(body, from).squeeze + node(body, to).squeeze);
        const std::pair candidate(rank, Shortcut{body, from, to, cells * ground_.cell});
        auto& known =
            best.try_emplace({from.tile, node(body, from).region, to.tile, node(body, to).region},
                             candidate)
                .first->second;
        if (rank < known.first) known = candidate;
      }
    }
    for (const auto& entry : best) plan_.shortcuts.push_back(entry.second.second);
  }

  void link_lift(const kernels::Car& car, int body) {
    for (int from = car.first_stop; from < car.end_stop; ++from) {
      for (int to = car.first_stop; to < car.end_stop; ++to) {
        const Shortcut ride{body, plan_.hub_node(body, from), plan_.hub_node(body, to),
                            ride_cost(car, plan_.stops[from], plan_.stops[to])};
        if (!offers_ride(car, from, to) || ride.from.tile == kNone || ride.to.tile == kNone)
          continue;
        add(body, ride.from, {ride.from.node, ride.to.tile, ride.to.node, 0, ride.cost, {0, 0}});
        plan_.shortcuts.push_back(ride);
      }
    }
  }

  // The node nearest to the middle of a landing.
  [[nodiscard]] kernels::Hub hub_of(const Target& landing) const {
    kernels::Hub hub{kNone, 0, {0, 0}};
    if (landing.aim.empty()) return hub;
    const Vec2 middle = to_vec2(interior_point(landing.aim));
    for (const NodeRef at : nodes_inside(plan_.grid, landing.surface, landing.aim)) {
      const Vec2 point = plan_.point_of(at);
      if (node(landing.body, at).region != kernels::kSolid &&
          (hub.tile == kNone ||
           kernels::length(point - middle) < kernels::length(hub.point - middle))) {
        hub = {at.tile, at.node, point};
      }
    }
    return hub;
  }

  void finish() {
    std::ranges::stable_sort(
        found_, {}, [](const FoundLink& it) { return std::tuple(it.body, it.tile, it.link.node); });
    const auto note = [](std::vector<std::int32_t>& tiles, std::int32_t tile) {
      if (std::ranges::count(tiles, tile) == 0) tiles.push_back(tile);
    };
    for (const auto& [body, tile, link] : found_) {
      append_to_range(plan_.link_ranges, {body, tile}, plan_.links, link);
      note(plan_.tile_links[tile].targets, link.to_tile);
      note(plan_.tile_links[link.to_tile].sources, tile);
      if (link.cells > 0) note(plan_.tile_links[tile].on_foot, link.to_tile);
    }
  }

 private:
  [[nodiscard]] const Node& node(int body, NodeRef at) const {
    return nodes_of(ground_, body, at.tile)[at.node];
  }

  void add(int body, NodeRef from, const kernels::Link& link) {
    found_.push_back({body, from.tile, link});
  }

  // Whether the link goes through the passage, and meets nothing else on either side.
  [[nodiscard]] bool is_clear(const Obstruction& passage, int body, Vec2 from, Vec2 to) const {
    const kernels::Edge edge = to_edge(passage.segment);
    if (!crosses(edge, from, to)) return false;
    const float before = cross(edge.b - edge.a, from - edge.a);
    const float after = cross(edge.b - edge.a, to - edge.a);
    const Vec2 threshold = from + (to - from) * (before / (before - after));
    const Vec2 overlap = unit_or(to - from, {0, 0}) * 0.005F;
    const kernels::Surface& surface = ground_.surfaces[passage.surface];
    const kernels::Bin& bin = bin_at(ground_, surface, threshold);
    const auto is_open_to = [&](const kernels::Bin& near) {
      return surface_after(ground_, near, passage.surface, body, from, threshold + overlap) !=
             kNone;
    };
    return is_open_to(bin) && is_open_to(bin_at(ground_, surface, from)) &&
           !is_barred_beyond(ground_, passage.leads_to, body, threshold - overlap, to);
  }

  Plan& plan_;
  Ground ground_;
  std::vector<FoundLink> found_;
};

kernels::Car make_car(const Lift& lift, int first_stop, const Scene& scene) {
  const double dt = scene.settings.dt;
  const double height = scene.floors[lift.stops.back().floor].elevation -
                        scene.floors[lift.stops.front().floor].elevation;
  // Routes count on waiting for the car to come from half way, and on its doors at both ends.
  const double least_time =
      0.5 * height / lift.speed + 3 * lift.door_time + 2 * lift.boarding_time + 1;
  return {first_stop, first_stop + static_cast<int>(lift.stops.size()), lift.capacity,
          step_at(lift.door_time, dt),
          // Those who wait need a step to learn of the room that is left.
          std::max(step_at(lift.boarding_time, dt), 2), static_cast<float>(1 / (lift.speed * dt)),
          // Routing counts a second as the metres walked in it.
          static_cast<float>(least_time * kernels::kOrdinarySpeed),
          static_cast<float>(kernels::kOrdinarySpeed / lift.speed), lift.is_open ? 1 : 0,
          lift.discharge ? first_stop + *lift.discharge : kNone};
}

}  // namespace

std::vector<NodeRef> nodes_beside(const Plan& plan, int surface, const Segment& line, int body,
                                  bool on_left) {
  const TileGrid& grid = plan.grid;
  const Ground ground = plan.host_ground();
  const double depth = kLinkedDepth * grid.cell;
  std::vector<NodeRef> nodes;
  for_each_square_near(line, depth, grid.low(surface), grid.cell, [&](int x, int y) {
    const NodeRef at{grid.tile(surface, x / kTileSide, y / kTileSide),
                     kernels::index_in_tile({x, y})};
    if (at.tile == kNone || nodes_of(ground, body, at.tile)[at.node].region == kernels::kSolid)
      return;
    const Vec2 point = plan.point_of(at);
    if (distance(line, {point.x, point.y}) <= depth &&
        is_left_of(to_edge(line), point) == on_left) {
      nodes.push_back(at);
    }
  });
  return nodes;
}

void add_links(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Obstruction> obstructions) {
  plan.links.clear();
  plan.link_ranges.clear();
  plan.tile_links.clear();
  plan.shortcuts.clear();
  plan.cars.clear();
  plan.stops.clear();
  Linker linker(plan);
  const auto classes = static_cast<int>(bodies.classes.size());
  for (const Obstruction& obstruction : obstructions) {
    for (int body = 0; body < classes && obstruction.leads_to != kNone; ++body) {
      if (((obstruction.bodies >> body) & 1) != 0) linker.link_passage(obstruction, body);
    }
  }

  for (const Lift& lift : scene.lifts) {
    plan.cars.push_back(make_car(lift, static_cast<int>(plan.stops.size()), scene));
    for (int stop = 0; stop < std::ssize(lift.stops); ++stop) {
      const int floor = lift.stops[stop].floor;
      plan.stops.push_back(
          {static_cast<int>(plan.cars.size()) - 1, floor,
           static_cast<float>(scene.floors[floor].elevation),
           static_cast<int>(std::ranges::find(lift.order, stop) - lift.order.begin())});
    }
  }
  plan.hubs.assign(classes * plan.stops.size(), {kNone, 0, {0, 0}});
  for (const Target& target : plan.targets) {
    if (target.exit < plan.first_landing) continue;
    plan.hubs[target.body * plan.stops.size() + target.exit - plan.first_landing] =
        linker.hub_of(target);
  }
  for (const kernels::Car& car : plan.cars) {
    for (int body = 0; body < classes; ++body) {
      if (kernels::load_of(bodies.classes[body].radius) <= car.capacity)
        linker.link_lift(car, body);
    }
  }
  linker.finish();
}

}  // namespace footfall::engine
