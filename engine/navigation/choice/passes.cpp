// Lists the passes through openings and by lift, and the links that cross openings.
#include <algorithm>
#include <map>
#include <tuple>

#include "engine/navigation/choice/coarse_graph.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine {
namespace {

using kernels::Ground;
using kernels::OpeningEdge;
using kernels::Vec2;

// After a service, the next in line takes about this long to step up (s).
constexpr double kStepUpTime = 0.5;

double mean_of(const Distribution& time) {
  constexpr int kSample = 256;
  Random random(0, 0, 0, Purpose::kProbe);
  double sum = 0;
  for (int draw = 0; draw < kSample; ++draw) sum += random.draw(time);
  return sum / kSample;
}

// Lifts with the same landing share a queue, and so make one ride.
void add_rides(const Scene& scene, const Plan& plan, int body, int load,
               std::vector<Pass>& passes) {
  const auto hubs = std::span(plan.hubs).subspan(body * plan.stops.size());
  std::map<std::tuple<int, int, int>, std::size_t> known;
  for (int index = 0; index < std::ssize(plan.cars); ++index) {
    const kernels::Car& car = plan.cars[index];
    const Lift& lift = scene.lifts[index];
    const int riders = car.capacity / load;
    if (riders == 0) continue;
    for (int from = car.first_stop; from < car.end_stop; ++from) {
      for (int to = car.first_stop; to < car.end_stop; ++to) {
        if (!offers_ride(car, from, to) || hubs[from].tile == kNone || hubs[to].tile == kNone)
          continue;
        const double height = std::abs(plan.stops[to].elevation - plan.stops[from].elevation);
        const double round_trip =
            2 * (height / lift.speed + 2 * lift.door_time + riders * lift.boarding_time);
        const auto interval = static_cast<float>(std::max(round_trip, 1.0) / riders);
        const auto [entry, is_new] = known.try_emplace(
            {hubs[from].tile, hubs[from].node, plan.stops[to].surface}, passes.size());
        if (is_new) {
          passes.push_back({static_cast<int>(plan.openings.size()) + index, interval, kNone, from,
                            to, ride_cost(car, plan.stops[from], plan.stops[to]),
                            hubs[from].point});
        } else {
          float& shared = passes[entry->second].interval;
          shared = 1 / (1 / shared + 1 / interval);
        }
      }
    }
  }
}

void add_banks(const Plan& plan, std::vector<Pass>& passes) {
  auto server = static_cast<int>(plan.openings.size() + plan.cars.size());
  for (const std::vector<int>& gates : plan.banks) {
    const auto first = static_cast<int>(passes.size());
    float capacity = 0;
    int is_turned = 0;
    const Segment* before = &plan.openings[gates.front()].line;
    for (const int gate : gates) {
      const Segment& line = plan.openings[gate].line;
      is_turned ^= dot(line.b - line.a, before->b - before->a) < 0 ? 1 : 0;
      before = &line;
      for (const int side : {0, 1}) passes[2 * gate + side].bank = first + (side ^ is_turned);
      capacity += 1 / passes[2 * gate].interval;
    }
    Pass whole{server++, 1 / capacity, gates[gates.size() / 2]};
    whole.gates = static_cast<int>(gates.size());
    passes.insert(passes.end(), 2, whole);
  }
}

void add_pass(int pass, PassList& passes) {
  for (std::int32_t& entry : passes) {
    if (entry == kNone) entry = pass;
    if (entry == pass) return;
  }
}

// `beyond` is the surface that the link ends on.
void add_crossing(const Plan& plan, const OpeningEdge& line, Vec2 from, Vec2 to, int beyond,
                  PassList& passes) {
  if ((line.flight != kNone && line.flight != beyond) || !crosses(line.edge, from, to)) return;
  const bool is_from_left = is_left_of(line.edge, from);
  if (line.flight != kNone && !is_from_left) return;
  const Segment& drawn = plan.openings[line.opening].line;
  const bool is_turned = dot(line.edge.b - line.edge.a, to_vec2(drawn.b - drawn.a)) < 0;
  add_pass(2 * line.opening + (is_from_left != is_turned ? 1 : 0), passes);
}

// Exits count as people arrive, and not at a line.
void list_lines(const Ground& ground, int body, int surface, Vec2 point, float reach,
                std::vector<const OpeningEdge*>& lines) {
  const kernels::Bin& bin = bin_at(ground, ground.surfaces[surface], point);
  for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
    const OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
    const Vec2 offset = offset_from(line.edge, point);
    if (line.exit == kNone && ((line.bodies >> body) & 1) != 0 &&
        dot(offset, offset) <= reach * reach) {
      lines.push_back(&line);
    }
  }
}

}  // namespace

std::vector<Pass> list_passes(const Scene& scene, const Plan& plan, const Bodies& bodies,
                              int body) {
  std::map<std::string_view, double> services;
  for (const Door& door : scene.doors) {
    if (door.service_time) services[door.name] = mean_of(*door.service_time) + kStepUpTime;
  }
  std::vector<Pass> passes;
  for (int index = 0; index < std::ssize(plan.openings); ++index) {
    const Opening& opening = plan.openings[index];
    double interval = 1 / opening.capacity;
    if (opening.kind == Opening::Kind::kDoor && services.contains(opening.name)) {
      interval = std::max(interval, services[opening.name]);
    }
    Pass pass{index, static_cast<float>(std::min(interval, 1e4)), index};
    if (opening.kind != Opening::Kind::kGap && opening.kind != Opening::Kind::kDoor &&
        opening.kind != Opening::Kind::kExit) {
      pass.flight = opening.floor;
    }
    passes.insert(passes.end(), 2, pass);
  }
  add_banks(plan, passes);
  if (bodies.access_of(body).lifts) {
    add_rides(scene, plan, body, kernels::load_of(bodies.classes[body].radius), passes);
  }
  return passes;
}

bool may_hold_queue(const Scene& scene, const Plan& plan, const Bodies& bodies) {
  const auto people = static_cast<double>(headcount_of(scene));
  return !plan.cars.empty() || std::ranges::any_of(plan.openings, &Opening::holds_when_shut) ||
         std::ranges::any_of(list_passes(scene, plan, bodies, 0),
                             [&](const Pass& it) { return people * it.interval > kShortestQueue; });
}

void list_foot_links(const Plan& plan, int body, int tile, std::vector<FootLink>& links) {
  const Ground ground = plan.host_ground();
  const int surface = ground.tiles[tile].surface;
  const kernels::Node* nodes = nodes_of(ground, body, tile);
  std::vector<const OpeningEdge*> lines;
  const auto add = [&](FootLink link) {
    for (const OpeningEdge* line : lines) {
      if (link.link == kNone && line->flight != kNone) continue;
      add_crossing(plan, *line, plan.point_of({tile, link.node}), plan.point_of(link.to),
                   plan.surface_of(link.to), link.passes);
    }
    links.push_back(link);
  };

  links.clear();
  for (int node = 0; node < kTileNodes; ++node) {
    if (nodes[node].region == kernels::kSolid) continue;
    lines.clear();
    const kernels::Bin& bin =
        ground.bins[bin_of(ground, tile, {node % kTileSide, node / kTileSide})];
    if (bin.openings != bin.measures) {
      list_lines(ground, body, surface, plan.point_of({tile, node}), 1.5F * ground.cell, lines);
    }
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      if (((nodes[node].links >> direction) & 1) == 0) continue;
      const NodeRef next = plan.grid.neighbour({tile, node}, direction);
      if (next.tile != kNone) add({node, next, direction});
    }
  }
  const IndexRange range = plan.links_in(body, tile);
  for (int index = range.first; index < range.end; ++index) {
    const kernels::Link& link = plan.links[index];
    if (link.cells == 0) continue;
    const NodeRef to{link.to_tile, link.to_node};
    const float reach = (link.cells + 0.1F) * ground.cell;
    lines.clear();
    list_lines(ground, body, surface, plan.point_of({tile, link.node}), reach, lines);
    list_lines(ground, body, plan.surface_of(to), plan.point_of(to), reach, lines);
    add({link.node, to, kNone, index});
  }
}

}  // namespace footfall::engine
