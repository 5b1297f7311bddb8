// Static traffic assignment, which finds the openings that may hold a queue.
#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/navigation/choice/network_steps.hpp"
#include "engine/navigation/plan/build_steps.hpp"

namespace footfall::engine {
namespace {

using kernels::kFar;

// The assignment ends after this many iterations that add no opening.
constexpr int kQuietIterations = 8;
constexpr int kMostIterations = 200;
// The weight of each iteration's loads falls as in the method of successive averages, down to this.
constexpr float kLeastBlend = 0.15F;
// A queue matters if it lasts this share of the longest on the same route.
constexpr float kShareOfLongest = 0.1F;
constexpr float kAlmost = 0.9F;
// The search goes on for this share and so many metres beyond the furthest origin.
constexpr float kSearchMargin = 1.3F;
constexpr float kSearchExtra = 40;

// The passes that some people make in turn.
struct LoadedRoute {
  float people = 0;
  int origin = kNone;  // the zone that most of them start from
  std::vector<int> passes;
};

// The cheapest route from each zone.
class RouteTree {
 public:
  RouteTree(const Demand& demand, const Assignment& assignment, bool covers_all)
      : demand_(demand),
        costs_(demand.graph->size(), kFar),
        steps_(demand.graph->size(), {nullptr, kNone, kNone}) {
    const CoarseGraph& graph = *demand.graph;
    for (const Ending& ending : demand.endings) {
      const float penalty = assignment.penalty(graph, ending.pass);
      for (const auto& [zone, cost] : ending.zones) {
        offer(zone, cost + penalty, {nullptr, ending.pass, zone});
      }
    }
    std::vector<bool> is_origin(graph.size());
    for (const auto& entry : demand.origins) is_origin[entry.first] = true;
    std::size_t unreached = demand.origins.size();
    for (float limit = kFar; !open_.empty() && open_.top().first <= limit;) {
      const auto [cost, zone] = open_.take();
      if (cost > costs_[zone]) continue;
      if (is_origin[zone] && --unreached == 0 && !covers_all) {
        limit = kSearchMargin * cost + kSearchExtra;
      }
      for (const CoarseGraph::Arc& arc : graph.arcs_to(zone)) {
        const bool is_plain = arc.passes[0] == kNone;
        const float penalty =
            is_plain ? 0 : assignment.penalty(graph, assignment.governing(graph, arc.passes));
        offer(arc.from, cost + arc.cost + penalty,
              {&arc, kNone, is_plain ? steps_[zone].next_passing : arc.from});
      }
    }
  }

  [[nodiscard]] const std::vector<float>& costs() const { return costs_; }

  [[nodiscard]] std::vector<LoadedRoute> routes() const {
    std::map<int, LoadedRoute> starts;
    for (const auto& [zone, people] : demand_.origins) {
      if (costs_[zone] >= kFar) continue;
      LoadedRoute& route = starts[steps_[zone].next_passing];
      route.people += people;
      if (route.origin == kNone || people > demand_.origins.at(route.origin)) route.origin = zone;
    }
    std::vector<LoadedRoute> all;
    for (const auto& [start, route] : starts) {
      std::vector<int>& passes = all.emplace_back(route).passes;
      const Step* step = &steps_[start];
      for (; step->arc != nullptr; step = &steps_[steps_[step->arc->to].next_passing]) {
        for (const int pass : step->arc->passes) {
          if (pass != kNone) passes.push_back(whole_of(demand_.graph->passes(), pass));
        }
      }
      if (step->last_pass != kNone) passes.push_back(step->last_pass);
    }
    return all;
  }

 private:
  struct Step {
    const CoarseGraph::Arc* arc;  // null at an ending
    int last_pass;                // that of the ending
    int next_passing;             // the first zone from here whose step ends or makes a pass
  };

  void offer(int zone, float cost, const Step& step) {
    if (cost >= costs_[zone]) return;
    costs_[zone] = cost;
    steps_[zone] = step;
    open_.emplace(cost, zone);
  }

  const Demand& demand_;
  std::vector<float> costs_;
  std::vector<Step> steps_;
  MinHeap<std::pair<float, int>> open_;
};

// Adds the opening with the longest queue on the route, of those that the network lacks. One that
// is no tighter and no busier than another on the route tells nothing new.
bool add_worst_opening(const std::vector<Pass>& all, const LoadedRoute& route,
                       Assignment& assignment) {
  const std::vector<float>& queues = assignment.queues;
  std::vector<const Pass*> known;
  float least = kShortestQueue;
  for (const int index : route.passes) {
    const Pass& pass = all[index];
    least = std::max(least, kShareOfLongest * queues[pass.server]);
    if (assignment.is_in_network[pass.server]) known.push_back(&pass);
  }
  int worst = kNone;
  for (const int index : route.passes) {
    const Pass& pass = all[index];
    const auto covers = [&](const Pass* other) {
      return (pass.gates == 0 || other->gates > 0) && other->interval >= kAlmost * pass.interval &&
             queues[other->server] >= kAlmost * queues[pass.server];
    };
    if (assignment.is_in_network[pass.server]) continue;
    // Until people choose among the gates of a bank, they may all take one.
    const float queue = queues[pass.server] * static_cast<float>(std::max(pass.gates, 1));
    if (queue <= least || std::ranges::any_of(known, covers)) continue;
    least = queue;
    worst = pass.server;
  }
  if (worst != kNone) assignment.is_in_network[worst] = true;
  return worst != kNone;
}

// By opening; empty for a plan with no leaves.
std::vector<bool> mark_leaf_openings(const Plan& plan) {
  if (!plan.fabric) return {};
  std::vector<bool> has_leaf(plan.openings.size());
  for (const auto& entry : plan.fabric->leaves) {
    for (const int opening : entry.second.openings) has_leaf[opening] = true;
  }
  return has_leaf;
}

// They are averaged over the iterations as the queues are.
void blend_door_trips(std::span<const Demand> demands,
                      std::span<const std::vector<LoadedRoute>> routes,
                      const std::vector<bool>& has_leaf, float blend, Assignment& assignment) {
  if (has_leaf.empty()) return;
  for (auto& entry : assignment.door_trips) entry.second *= 1 - blend;
  for (int field = 0; field < std::ssize(demands); ++field) {
    for (const LoadedRoute& route : routes[field]) {
      std::vector<int> openings;
      for (const int pass : route.passes) {
        const int opening = demands[field].graph->passes()[pass].opening;
        if (opening != kNone && has_leaf[opening]) openings.push_back(opening);
      }
      if (openings.empty()) continue;
      assignment.door_trips[{field, route.origin, std::move(openings)}] += blend * route.people;
    }
  }
}

}  // namespace

float Assignment::penalty(const CoarseGraph& graph, int pass) const {
  if (pass == kNone) return 0;
  return queues[graph.passes()[whole_of(graph.passes(), pass)].server] * kernels::kOrdinarySpeed;
}

int Assignment::governing(const CoarseGraph& graph, const PassList& passes) const {
  const std::vector<Pass>& all = graph.passes();
  int found = kNone;
  for (const int pass : passes) {
    if (pass == kNone || !is_in_network[all[whole_of(all, pass)].server]) continue;
    if (found == kNone || all[pass].interval > all[found].interval) found = pass;
  }
  return found;
}

Assignment assign_traffic(const Plan& plan, std::span<const Demand> demands, bool covers_all,
                          bool needs_no_queue) {
  Assignment assignment;
  assignment.is_in_network.assign(server_count(plan), true);
  for (std::size_t opening = 0; opening < plan.openings.size(); ++opening) {
    assignment.is_in_network[opening] = plan.openings[opening].kind == Opening::Kind::kExit ||
                                        plan.openings[opening].holds_when_shut;
  }
  assignment.queues.resize(server_count(plan));
  assignment.routes.resize(demands.size());

  std::vector<std::vector<LoadedRoute>> routes(demands.size());
  const std::vector<bool> has_leaf = mark_leaf_openings(plan);
  for (int iteration = 0, quiet = 0; iteration < kMostIterations && quiet < kQuietIterations;
       ++iteration) {
    tbb::parallel_for(std::size_t{0}, demands.size(), [&](std::size_t field) {
      const Demand& demand = demands[field];
      if (demand.origins.empty() || (iteration > 0 && !demand.heeds_crowding)) return;
      const RouteTree tree(demand, assignment, covers_all);
      routes[field] = tree.routes();
      Assignment::Routes& own = assignment.routes[field];
      own.loaded_costs = tree.costs();
      if (iteration == 0) own.free_costs = RouteTree(demand, assignment, true).costs();
      own.is_taken.resize(demand.graph->passes().size());
      for (const LoadedRoute& route : routes[field]) {
        for (const int pass : route.passes) own.is_taken[pass] = true;
      }
    });

    const float blend = std::max(1 / static_cast<float>(iteration + 1), kLeastBlend);
    for (float& queue : assignment.queues) queue *= 1 - blend;
    for (std::size_t field = 0; field < demands.size(); ++field) {
      for (const LoadedRoute& route : routes[field]) {
        for (const int index : route.passes) {
          const Pass& pass = demands[field].graph->passes()[index];
          assignment.queues[pass.server] += blend * route.people * pass.interval;
        }
      }
    }
    blend_door_trips(demands, routes, has_leaf, blend, assignment);
    if (iteration == 0 && !needs_no_queue &&
        std::ranges::max(assignment.queues) <= kShortestQueue) {
      assignment.routes.clear();
      return assignment;
    }
    ++quiet;
    for (std::size_t field = 0; field < demands.size(); ++field) {
      for (const LoadedRoute& route : routes[field]) {
        if (add_worst_opening(demands[field].graph->passes(), route, assignment)) quiet = 0;
      }
    }
  }
  for (std::size_t bank = 0; bank < plan.banks.size(); ++bank) {
    for (const int gate : plan.banks[bank]) {
      assignment.is_in_network[gate] =
          assignment.is_in_network[plan.openings.size() + plan.cars.size() + bank];
    }
  }
  return assignment;
}

}  // namespace footfall::engine
