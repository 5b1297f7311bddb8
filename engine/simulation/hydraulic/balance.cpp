// In each round, tolls on the busy openings find everyone another route. Then people change routes,
// the least detour first, for as long as that shortens the longest time that they are part of.
#include "engine/simulation/hydraulic/balance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

namespace footfall::engine {
namespace {

// A toll is an opening's flow time, times its share of the longest time to each of these powers in
// turn. The high ones find ways round only what governs, and the low ones round any queue.
constexpr std::array kTollPowers{1.0, 4.0, 16.0};
constexpr int kMostBalancingRounds = 60;
// Rounds end when so many in a row have each saved less than this share.
constexpr int kIdleRounds = 4;
constexpr double kWorthwhileSaving = 0.003;
constexpr int kMostPassesInRound = 6;
// Routes are measured to about a metre, so times that differ by less are the same (s).
constexpr double kSameTime = 1;

double longest_total(std::span<const OpeningLoad> loads) {
  double longest = 0;
  for (const OpeningLoad& load : loads) longest = std::max(longest, load.total());
  return longest;
}

void note_route(HandRoute route, Evacuee& evacuee) {
  const auto is_same = [&](const HandRoute& known) {
    constexpr auto kOpening = &HandRoute::Passing::opening;
    return known.time < route.time + kSameTime &&
           std::ranges::equal(known.passings, route.passings, {}, kOpening, kOpening);
  };
  if (std::ranges::none_of(evacuee.routes, is_same)) evacuee.routes.push_back(std::move(route));
}

// One pass over everyone, from the loads as they were at its start.
class Rerouting {
 public:
  explicit Rerouting(std::span<const OpeningLoad> loads)
      : loads_(loads), gained_(loads.size()), on_present_(loads.size()) {}

  // Whether anyone changed.
  bool run(std::span<Evacuee> evacuees) {
    std::vector<std::tuple<float, std::size_t, std::size_t>> offers;  // detour, who, route
    for (std::size_t who = 0; who < evacuees.size(); ++who) {
      const Evacuee& it = evacuees[who];
      for (std::size_t route = 0; route < it.routes.size(); ++route) {
        if (route == it.taken || !gains_by(it, it.routes[route])) continue;
        offers.emplace_back(it.routes[route].time - it.routes[it.taken].time, who, route);
      }
    }
    std::ranges::sort(offers);
    std::vector<bool> has_changed(evacuees.size());
    for (const auto& [detour, who, route] : offers) {
      Evacuee& it = evacuees[who];
      if (has_changed[who] || !gains_by(it, it.routes[route])) continue;
      for (const auto& passing : it.routes[it.taken].passings)
        gained_[passing.opening] -= it.people;
      for (const auto& passing : it.routes[route].passings) gained_[passing.opening] += it.people;
      it.taken = route;
      has_changed[who] = true;
    }
    return !offers.empty();
  }

 private:
  // Compares the longest times of the two routes, leaving out those that they have in common.
  bool gains_by(const Evacuee& evacuee, const HandRoute& other) {
    const HandRoute& present = evacuee.routes[evacuee.taken];
    const auto queue_end = [&](const HandRoute::Passing& at, double more) {
      return loads_[at.opening].queue_end(evacuee.start + at.time, gained_[at.opening] + more);
    };
    for (const auto& at : present.passings) on_present_[at.opening] = &at;
    double then = evacuee.start + other.time;
    for (const auto& at : other.passings) {
      const HandRoute::Passing*& shared = on_present_[at.opening];
      const double beyond = other.time - at.time;
      if (shared == nullptr) {
        then = std::max(then, queue_end(at, evacuee.people) + beyond);
      } else if (std::abs(present.time - shared->time - beyond) < kSameTime) {
        shared = nullptr;
      } else {
        then = std::max(then, queue_end(*shared, 0) + beyond);
      }
    }
    double now = evacuee.start + present.time;
    for (const auto& at : present.passings) {
      if (std::exchange(on_present_[at.opening], nullptr) == nullptr) continue;
      now = std::max(now, queue_end(at, 0) + (present.time - at.time));
    }
    return then < now;
  }

  std::span<const OpeningLoad> loads_;
  std::vector<double> gained_;                         // people, by opening, in this pass
  std::vector<const HandRoute::Passing*> on_present_;  // by opening, within `gains_by`
};

}  // namespace

void balance_routes(const Model& model, std::span<const Demand> demands,
                    std::span<const double> intervals, std::span<Evacuee> evacuees) {
  std::map<int, std::vector<Evacuee*>> choosers;  // by field
  for (Evacuee& it : evacuees) {
    if (demands[it.field].heeds_crowding) choosers[it.field].push_back(&it);
  }
  std::vector<OpeningLoad> loads = load_openings(evacuees, intervals);
  double longest = longest_total(loads);
  if (choosers.empty() || longest == 0) return;

  for (int round = 0, idle = 0; round < kMostBalancingRounds && idle < kIdleRounds; ++round) {
    const double power = kTollPowers[round % kTollPowers.size()];
    std::vector<double> tolls;
    tolls.reserve(loads.size());
    for (const OpeningLoad& load : loads) {
      tolls.push_back(load.flow_time() * std::pow(load.total() / longest, power));
    }
    for (const auto& [field, own] : choosers) {
      const WalkTree tree(model, demands[field], field, tolls);
      for (Evacuee* it : own) note_route(tree.route_of(it->person).value(), *it);
    }
    for (int pass = 0; pass < kMostPassesInRound && Rerouting(loads).run(evacuees); ++pass) {
      loads = load_openings(evacuees, intervals);
    }
    const double before = std::exchange(longest, longest_total(loads));
    if (longest == 0) return;
    idle = longest < before * (1 - kWorthwhileSaving) ? 0 : idle + 1;
  }
}

}  // namespace footfall::engine
