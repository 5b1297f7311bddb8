// Searches the zones from the exits outwards, and times a person along the result.
#include "engine/simulation/hydraulic/walk_tree.hpp"

#include <algorithm>

#include "engine/simulation/traffic.hpp"
#include "kernels/paths/tile_walk.hpp"

namespace footfall::engine {
namespace {

// A test of sight costs its length, and a kink this far from the last adds next to nothing (m).
constexpr float kLongestStraight = 30;

}  // namespace

WalkTree::WalkTree(const Model& model, const Demand& demand, int field,
                   std::span<const double> tolls)
    : model_(model),
      plan_(model.navigation.plan),
      graph_(*demand.graph),
      ground_(plan_.host_ground()),
      body_(model.navigation.bodies.fields[field].body),
      tolls_(tolls),
      heads_for_(graph_.size(), kNone),
      costs_(graph_.size(), kernels::kFar),
      is_settled_(graph_.size()) {
  for (const Ending& ending : demand.endings) start_at(ending);
  while (!open_.empty()) {
    const int zone = open_.take().second;
    if (is_settled_[zone]) continue;
    is_settled_[zone] = true;
    for (const CoarseGraph::Arc& arc : graph_.arcs_to(zone)) {
      if (!is_settled_[arc.from]) relax(arc);
    }
  }
}

void WalkTree::start_at(const Ending& ending) {
  const PassList passes{ending.pass, kNone, kNone};
  for (const auto& [tile, index] : ending.seeds) {
    const kernels::Seed& seed = model_.navigation.seeds[index];
    const NodeRef at{tile, seed.node};
    const Corner end{plan_.point_of(at), at, kNone, seed.flow.cost + toll_of(passes), passes};
    const int zone = graph_.zone_at(at);
    const float cost = cost_by(end, graph_.middle_of(zone), at);
    if (cost >= costs_[zone]) continue;
    corners_.push_back(end);
    head_for(zone, static_cast<int>(corners_.size()) - 1, cost);
  }
}

void WalkTree::relax(const CoarseGraph::Arc& arc) {
  const NodeRef from{graph_.tile_of(arc.from), arc.from_node};
  const NodeRef to{graph_.tile_of(arc.to), arc.to_node};
  const kernels::Vec2 middle = graph_.middle_of(arc.from);
  const int ahead = heads_for_[arc.to];
  const bool is_plain = arc.passes[0] == kNone && !arc.takes_passage;
  if (is_plain && pace_at(from) == pace_at(corners_[ahead].at)) {
    const float straight = cost_by(corners_[ahead], middle, from);
    if (straight >= costs_[arc.from]) return;
    if (sees(corners_[ahead], middle, from)) return head_for(arc.from, ahead, straight);
  }
  const auto count = static_cast<int>(corners_.size());
  Corner beyond{plan_.point_of(to), to, ahead, 0, kNoPasses};
  beyond.cost = cost_by(corners_[ahead], beyond.point, to);
  Corner before{plan_.point_of(from), from, count, 0, arc.passes};
  before.cost = cost_by(beyond, before.point, from) + toll_of(arc.passes);
  const float cost = cost_by(before, middle, from);
  if (cost >= costs_[arc.from]) return;
  corners_.insert(corners_.end(), {beyond, before});
  head_for(arc.from, count + 1, cost);
}

void WalkTree::head_for(int zone, int corner, float cost) {
  heads_for_[zone] = corner;
  costs_[zone] = cost;
  open_.emplace(cost, zone);
}

float WalkTree::toll_of(const PassList& passes) const {
  double seconds = 0;
  for (const int pass : passes) seconds += pass == kNone ? 0 : tolls_[opening_of(pass)];
  return static_cast<float>(seconds) * kernels::kOrdinarySpeed;
}

float WalkTree::pace_at(NodeRef at) const {
  return plan_.terrain_speed[nodes_of(ground_, body_, at.tile)[at.node].terrain];
}

float WalkTree::cost_by(const Corner& corner, kernels::Vec2 point, NodeRef at) const {
  return corner.cost + kernels::length(corner.point - point) / pace_at(at);
}

bool WalkTree::sees(const Corner& corner, kernels::Vec2 point, NodeRef at) const {
  const kernels::Viewpoint view{ground_, plan_.surface_of(at), body_, point, at.tile, at.node, 0, 0,
                                0};
  return kernels::length(corner.point - point) < kLongestStraight &&
         is_in_sight(view, corner.point, corner.at.tile, corner.at.node);
}

// The divide between two exits may run through a zone, so those of its neighbours are tried too.
int WalkTree::first_corner(kernels::Vec2 point, NodeRef at) const {
  const int zone = graph_.zone_at(at);
  int best = zone == kNone ? kNone : heads_for_[zone];
  if (best == kNone) return kNone;
  for (const CoarseGraph::Arc& arc : graph_.arcs_to(zone)) {
    const int other = heads_for_[arc.from];
    if (other == kNone || arc.passes[0] != kNone || arc.takes_passage) continue;
    const Corner& corner = corners_[other];
    if (cost_by(corner, point, at) < cost_by(corners_[best], point, at) &&
        pace_at(corner.at) == pace_at(at) && sees(corner, point, at)) {
      best = other;
    }
  }
  return best;
}

// On the plan, in m/s.
float WalkTree::speed_of(const Person& person, NodeRef at, kernels::Vec2 way) const {
  const int flight = plan_.grid.surfaces[plan_.surface_of(at)].flight;
  if (flight == kNone) return person.speed * pace_at(at);
  const kernels::Slope& slope = plan_.flights[flight];
  const kernels::Trip trip = trip_of(model_, person, 0);
  const float given = dot(slope.uphill, way) > 0 ? trip.speed_up : trip.speed_down;
  const float on_stairs = given < 0 ? -given : given * slope.cosine;
  return slope.stair_share * on_stairs +
         (slope.walking_share * person.speed + slope.belt_speed) * slope.cosine;
}

std::optional<HandRoute> WalkTree::route_of(const Person& person) const {
  const int floor = model_.crowds[person.crowd].floor;
  const kernels::Footing footing = model_.navigation.footing_of(body_, floor, person.start);
  if (footing.tile == kNone) return {};
  NodeRef at{footing.tile, index_in_tile(footing.cell)};
  kernels::Vec2 point = to_vec2(person.start - plan_.grid.origins[floor]);
  int next = first_corner(point, at);
  if (next == kNone) return {};
  HandRoute route;
  for (; next != kNone; next = corners_[next].next) {
    const Corner& corner = corners_[next];
    const float metres = kernels::length(corner.point - point);
    route.distance += metres;
    route.time += metres / speed_of(person, at, corner.point - point);
    for (const int pass : corner.passes) {
      const int opening = opening_of(pass);
      if (pass == kNone ||
          std::ranges::count(route.passings, opening, &HandRoute::Passing::opening) > 0)
        continue;
      route.passings.push_back({opening, route.time});
    }
    point = corner.point;
    at = corner.at;
  }
  return route;
}

}  // namespace footfall::engine
