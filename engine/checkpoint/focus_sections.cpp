// What a checkpoint holds of those who are out of focus.

#include <algorithm>
#include <cmath>

#include "engine/checkpoint/archive.hpp"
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
  [[maybe_unused]] const auto& [focus, atlas, may_roam, counts, roamers, dues, records] = *this;
  archive.list("records", records_, state.total);
  archive.list("dues", dues_, records_.size());
  roamers_.resize(dues_.size());
  Roamer::archive(archive.part("roamers"), roamers_);
  if (!archive.is_loading()) return;
  archive.require("records", std::ranges::all_of(records_, [&](const Record& it) {
                    return is_index(it.steps_away, state.step + 1) && it.away_since >= kNone &&
                           it.away_since <= state.step;
                  }));
  for (const Roamer& roamer : roamers_) {
    const Walker& walker = roamer.walker();
    archive.require("roamers", is_index(walker.id, records_.size()) &&
                                   is_index(walker.floor, counts_.size()) &&
                                   is_index(walker.field, state.model().navigation.routes.size()));
    ++counts_[walker.floor];
    atlas_.add_page(walker.floor, walker.field);
    archive.require("roamers", roamer.fits(atlas_));
  }
}

bool Roamer::fits(const Atlas& atlas) const {
  if (next_ >= Next::kRoom) return next_ == Next::kRoom;
  const Chart& own = chart(atlas);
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

void Roamer::archive(const Archive& archive, std::vector<Roamer>& roamers) {
  if (roamers.empty()) return;
  [[maybe_unused]] const auto& [walker, stretch, own_route, start, crossed, stop, triangle, next] =
      roamers.front();
  [[maybe_unused]] const auto& [id, floor, field, start_step, radius, speed, distance, heading,
                                point] = roamers.front().walker_;
  const auto of_walker = [&](std::string_view name, auto member) {
    archive.column(
        name, roamers, [&](Roamer & it) -> auto& { return it.walker_.*member; });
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
  archive.column("stretch", roamers, &Roamer::stretch_);
  archive.column("start", roamers, &Roamer::start_);
  archive.column("crossed", roamers, &Roamer::crossed_);
  archive.column("stop", roamers, &Roamer::stop_);
  archive.column("triangle", roamers, &Roamer::triangle_);
  archive.column("next", roamers, &Roamer::next_);

  // The routes to goals of their own, whose stretches lie end to end.
  struct Outline {
    Point goal;
    std::int32_t goal_triangle;
    std::uint32_t roamer;
    std::uint64_t stretches;
  };
  std::vector<Outline> outlines;
  std::vector<regions::Stretch> stretches;
  for (std::uint32_t index = 0; index < roamers.size(); ++index) {
    if (!roamers[index].own_route_) continue;
    const auto& [own_stretches, goal] = *roamers[index].own_route_;
    outlines.push_back({goal.point, goal.triangle, index, own_stretches.size()});
    stretches.insert(stretches.end(), own_stretches.begin(), own_stretches.end());
  }
  archive.list("own_routes", outlines, roamers.size());
  archive.list("own_stretches", stretches);
  if (!archive.is_loading()) return;
  std::span<const regions::Stretch> left = stretches;
  for (const Outline& it : outlines) {
    archive.require("own_routes", it.roamer < roamers.size() && it.stretches <= left.size());
    roamers[it.roamer].own_route_ = std::make_shared<OwnRoute>(
        OwnRoute{{left.data(), left.data() + it.stretches}, {it.goal, it.goal_triangle}});
    left = left.subspan(it.stretches);
  }
}

}  // namespace footfall::engine::focus
