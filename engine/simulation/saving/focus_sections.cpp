// What a checkpoint holds of those who are out of focus.

#include <algorithm>
#include <cmath>

#include "engine/base/archive.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine::focus {
namespace {

bool lies_in_leaf(const regions::Division& division, regions::Place place, int leaf) {
  constexpr double kRounding = 1e-3;
  if (!is_index(place.triangle, division.leaf_of.size())) return false;
  for (int edge = 3 * place.triangle; edge < 3 * place.triangle + 3; ++edge) {
    const auto [a, b] = division.mesh.segment(edge);
    const double depth = cross(b - a, place.point - a) / length(b - a);
    if (std::isnan(depth) || depth < -kRounding) return false;
  }
  return division.leaf_of[place.triangle] == leaf;
}

}  // namespace

void Detail::archive(const Archive& archive, const State& state) {
  [[maybe_unused]] const auto& [focus, route_cache, may_be_coarse, counts, coarse_agents, dues,
                                records] = *this;
  archive.list("records", records_, state.total);
  archive.list("dues", dues_, records_.size());
  coarse_agents_.resize(dues_.size());
  CoarseAgent::archive(archive.part("roamers"), coarse_agents_);
  if (!archive.is_loading()) return;
  archive.require("records", std::ranges::all_of(records_, [&](const Record& it) {
                    return is_index(it.steps_away, state.step + 1) && it.away_since >= kNone &&
                           it.away_since <= state.step;
                  }));
  for (const CoarseAgent& agent : coarse_agents_) {
    const Walker& walker = agent.walker();
    archive.require("roamers", is_index(walker.id, records_.size()) &&
                                   is_index(walker.floor, counts_.size()) &&
                                   is_index(walker.field, state.model().navigation.routes.size()));
    ++counts_[walker.floor];
    route_cache_.add_page(walker.floor, walker.field);
    archive.require("roamers", agent.fits(route_cache_));
  }
}

bool CoarseAgent::fits(const RouteCache& route_cache) const {
  if (next_ >= Next::kRoom) return next_ == Next::kRoom;
  const FloorRoutes& own = floor_routes(route_cache);
  const regions::Division& division = own.graph->division();
  const int leaf = stretch_.leaf;
  if (!lies_in_leaf(division, {walker_.point, triangle_}, leaf)) return false;
  if (own_route_ && !is_index(crossed_, own_route_->stretches.size())) return false;
  if (stretch_.gateway != kNone) {
    return is_index(stretch_.gateway, division.gateways.size()) &&
           std::ranges::count(division.gateways[stretch_.gateway].leaves, leaf) > 0;
  }
  return next_ != Next::kCrossing && (own_route_ || is_index(stretch_.goal, own.exits.size())) &&
         lies_in_leaf(division, end(own), leaf);
}

void CoarseAgent::archive(const Archive& archive, std::vector<CoarseAgent>& coarse_agents) {
  if (coarse_agents.empty()) return;
  [[maybe_unused]] const auto& [walker, stretch, own_route, start, crossed, stop, triangle, next] =
      coarse_agents.front();
  [[maybe_unused]] const auto& [id, floor, field, start_step, radius, speed, distance, heading,
                                point] = coarse_agents.front().walker_;
  const auto of_walker = [&](std::string_view name, auto member) {
    archive.column(
        name, coarse_agents, [&](CoarseAgent & it) -> auto& { return it.walker_.*member; });
  };
  of_walker("id", &Walker::id);
  of_walker("floor", &Walker::floor);
  of_walker("field", &Walker::field);
  of_walker("start_step", &Walker::start_step);
  of_walker("radius", &Walker::radius);
  of_walker("speed", &Walker::speed);
  of_walker("distance", &Walker::distance);
  of_walker("heading", &Walker::heading);
  of_walker("point", &Walker::point);
  archive.column("stretch", coarse_agents, &CoarseAgent::stretch_);
  archive.column("start", coarse_agents, &CoarseAgent::start_);
  archive.column("crossed", coarse_agents, &CoarseAgent::crossed_);
  archive.column("stop", coarse_agents, &CoarseAgent::stop_);
  archive.column("triangle", coarse_agents, &CoarseAgent::triangle_);
  archive.column("next", coarse_agents, &CoarseAgent::next_);

  // The routes to goals of their own, whose stretches lie end to end.
  struct Outline {
    Point goal;
    std::int32_t goal_triangle;
    std::uint32_t agent;
    std::uint64_t stretches;
  };
  std::vector<Outline> outlines;
  std::vector<regions::Stretch> stretches;
  for (std::uint32_t index = 0; index < coarse_agents.size(); ++index) {
    if (!coarse_agents[index].own_route_) continue;
    const auto& [own_stretches, goal] = *coarse_agents[index].own_route_;
    outlines.push_back({goal.point, goal.triangle, index, own_stretches.size()});
    stretches.insert(stretches.end(), own_stretches.begin(), own_stretches.end());
  }
  archive.list("own_routes", outlines, coarse_agents.size());
  archive.list("own_stretches", stretches);
  if (!archive.is_loading()) return;
  std::span<const regions::Stretch> left = stretches;
  for (const Outline& it : outlines) {
    archive.require("own_routes", it.agent < coarse_agents.size() && it.stretches <= left.size());
    coarse_agents[it.agent].own_route_ = std::make_shared<OwnRoute>(
        OwnRoute{{left.data(), left.data() + it.stretches}, {it.goal, it.goal_triangle}});
    left = left.subspan(it.stretches);
  }
}

}  // namespace footfall::engine::focus
