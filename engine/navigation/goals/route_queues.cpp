#include "engine/navigation/goals/route_queues.hpp"

#include <algorithm>

#include "engine/navigation/choice/queue_forecast.hpp"
#include "engine/navigation/navigation.hpp"

namespace footfall::engine {
namespace {

using kernels::kSpans;

template <typename Visit>
void for_each_pass(const Navigation& navigation, const Journey& journey, Visit visit) {
  const RoutePasses* passes = navigation.wayfinding.bodies.at(journey.body).passes.get();
  if (passes == nullptr) return;
  const Wayfinding& wayfinding = navigation.wayfinding;
  if (wayfinding.names_openings(journey.gateways)) {
    for (const std::int32_t index : journey.gateways) {
      if (const Pass* pass = wayfinding.arc_passes[index - wayfinding.first_arc_gateway()])
        visit(*pass);
    }
    return;
  }
  NodeRef at = journey.start;
  const auto go_to = [&](NodeRef next) {
    if (const Pass* pass = passes->between(std::exchange(at, next), next)) visit(*pass);
  };
  for (const std::int32_t index : journey.gateways) {
    const kernels::Gateway& gateway = navigation.wayfinding.gateways[index];
    go_to({gateway.near_tile, gateway.near_node});
    go_to({gateway.far_tile, gateway.far_node});
  }
  go_to(journey.goal);
}

kernels::Moment arrival_at(const Plan& plan, const Pass& pass, kernels::Vec2 start, float idle) {
  kernels::Vec2 place{};
  if (pass.stop != kNone) {
    place = pass.hub;
  } else {
    const Opening& opening = plan.openings[pass.opening];
    place = to_vec2(middle_of(opening.line) - plan.grid.origins[opening.floor]);
  }
  return kernels::moment_of(idle + kernels::length(place - start) / kernels::kOrdinarySpeed);
}

}  // namespace

void RouteQueues::clear(const Navigation& navigation) {
  const bool is_needed = std::ranges::any_of(navigation.wayfinding.bodies, [](const auto& entry) {
    return entry.second.passes != nullptr;
  });
  work_.assign(is_needed ? server_count(navigation.plan) * std::size_t{kSpans} : 0, 0);
}

void RouteQueues::add(const Navigation& navigation, const Journey& journey, float people) {
  const kernels::Vec2 start = navigation.plan.point_of(journey.start);
  for_each_pass(navigation, journey, [&](const Pass& pass) {
    const int span = arrival_at(navigation.plan, pass, start, journey.idle).span;
    work_[pass.server * kSpans + span] += people * pass.interval;
  });
}

void RouteQueues::settle() {
  const std::size_t servers = work_.size() / kSpans;
  waits_.resize(servers * (kSpans + 1));
  for (std::size_t server = 0; server < servers; ++server) {
    find_waits(0, &work_[server * kSpans], &waits_[server * (kSpans + 1)]);
  }
  has_any_ = std::ranges::any_of(waits_, [](float wait) { return wait > kShortestQueue; });
}

float RouteQueues::wait_at(const Navigation& navigation, const Pass& pass, kernels::Vec2 start,
                           float idle) const {
  return value_at(&waits_[pass.server * std::size_t{kSpans + 1}],
                  arrival_at(navigation.plan, pass, start, idle));
}

std::vector<const Pass*> RouteQueues::queues_on(const Navigation& navigation,
                                                const Journey& journey) const {
  std::vector<const Pass*> found;
  if (!has_any_) return found;
  const kernels::Vec2 start = navigation.plan.point_of(journey.start);
  for_each_pass(navigation, journey, [&](const Pass& pass) {
    if (wait_at(navigation, pass, start, journey.idle) > kShortestQueue) found.push_back(&pass);
  });
  return found;
}

}  // namespace footfall::engine
