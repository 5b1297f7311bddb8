// Sorts a scene's crowds into body classes and lists the flow fields that they need.
#include "engine/navigation/bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <tuple>

#include "engine/scene/exit_sets.hpp"
#include "footfall/error.hpp"
#include "kernels/people.hpp"

namespace footfall::engine {
namespace {

constexpr double kClassStep = 0.05;
constexpr std::size_t kMostClasses = 64;       // the bits of Barrier::bodies
constexpr std::size_t kMostCapabilities = 16;  // the bits of an abstract edge's capabilities

template <typename T>
int index_adding(std::vector<T>& known, const T& value) {
  const auto found = std::ranges::find(known, value);
  if (found != known.end()) return static_cast<int>(found - known.begin());
  known.push_back(value);
  return static_cast<int>(known.size()) - 1;
}

std::vector<float> class_radii(const Distribution& radius, double rounding) {
  double largest = std::clamp(highest(radius), kSmallestRadius, kLargestRadius);
  if (rounding > 0) largest = std::ceil(largest / rounding - 1e-6) * rounding;
  const double smallest = std::clamp(lowest(radius), kSmallestRadius, largest);
  std::vector<float> radii;
  for (int step = static_cast<int>(smallest / kClassStep + 1e-6) + 1;
       step * kClassStep < largest - 1e-6; ++step) {
    radii.push_back(static_cast<float>(step * kClassStep));
  }
  radii.push_back(static_cast<float>(largest));
  return radii;
}

void require_at_most(std::size_t count, std::size_t limit, const Crowd& crowd,
                     std::string_view what, std::string_view key) {
  if (count <= limit) return;
  throw InputError(
      fmt::format("{}: the scene passes the limit of {} {}. Give more crowds the same `{}`.",
                  crowd.place, limit, what, key));
}

// Ignores stairs, escalators and lifts that the scene lacks, so that more crowds share a class.
Access access_in(const Scene& scene, Access access) {
  const auto has = [&](FlightKind kind) {
    return std::ranges::any_of(
        scene.floors, [&](const Floor& it) { return it.flight && it.flight->kind == kind; });
  };
  return {access.stairs || !has(FlightKind::kStair),
          access.escalators || !has(FlightKind::kEscalator), access.lifts && !scene.lifts.empty()};
}

kernels::Heed heed_of(std::optional<Routing> exit_choice) {
  if (!exit_choice) return kernels::Heed::kAsTheScene;
  return exit_choice == Routing::kQuickest ? kernels::Heed::kAlways : kernels::Heed::kNever;
}

// Where a leg leads, and who walks it.
struct LegPlan {
  int body = 0;
  kernels::Heed heed = kernels::Heed::kAsTheScene;
  std::vector<int> goal;
  // Of a last leg to exits: all that they may use, and not only those that they know.
  std::optional<std::vector<int>> any_exit{};
};

class Classifier {
 public:
  // Radii are rounded up to the step.
  Classifier(const Scene& scene, double step) : scene_(scene), step_(step) {}

  // It stops at the crowd that makes too many classes.
  std::pair<Bodies, Itineraries> classify() && {
    for (const Crowd& crowd : scene_.crowds) {
      add_crowd(crowd);
      if (bodies_.classes.size() > kMostClasses) break;
    }
    itineraries_.leg_count = static_cast<int>(plans_.size());
    if (!scene_.crowds.empty() && bodies_.classes.size() <= kMostClasses) add_informed_legs();
    return {std::move(bodies_), std::move(itineraries_)};
  }

 private:
  int field_to(const std::vector<int>& destinations, int body, kernels::Heed heed,
               bool heeds_smoke) {
    const int goal = index_adding(bodies_.goals, destinations);
    const auto [entry, is_new] = fields_.emplace(std::tuple(body, goal, heed, heeds_smoke),
                                                 static_cast<int>(bodies_.fields.size()));
    if (is_new)
      bodies_.fields.push_back({body, goal, 0, heed, destinations.empty(), false, heeds_smoke});
    return entry->second;
  }

  void add_leg(LegPlan plan, bool ends_lap = false) {
    itineraries_.legs.push_back(
        {field_to(plan.goal, plan.body, plan.heed, false), ends_lap ? 1 : 0});
    plans_.push_back(std::move(plan));
  }

  [[nodiscard]] std::vector<int> as_destinations(std::vector<int> waypoints) const {
    for (int& waypoint : waypoints) waypoint += static_cast<int>(scene_.exits.size());
    return waypoints;
  }

  std::vector<Itinerary> itineraries_of(const Crowd& crowd, const GroupWay& way,
                                        const std::vector<float>& radii) {
    const int capability = index_adding(
        bodies_.capabilities, Capability{way.forbidden_terrains, access_in(scene_, way.access)});
    const std::vector<int>& exits = way.exits.empty() ? crowd.exits : way.exits;
    const kernels::Heed heed = heed_of(way.exit_choice);
    const std::vector<ExitSet> sets = exit_sets(crowd, exits);
    require_at_most(sets.size(), kWithGroup, crowd, "shares of exits", "exits");
    std::vector<Itinerary> all;
    for (int rank = 0; rank < std::ssize(sets); ++rank) {
      for (const float radius : radii) {
        const int body = index_adding(bodies_.classes, Body{radius, capability});
        const auto first_leg = static_cast<int>(plans_.size());
        for (const int waypoint : crowd.via) {
          add_leg({body, heed, as_destinations({waypoint})},
                  plans_.size() + 1 == first_leg + crowd.via.size());
        }
        if (!crowd.refuges.empty()) {
          add_leg({body, heed, as_destinations(crowd.refuges)});
        } else if (crowd.goals) {
          add_leg({body, heed, {}});
        } else if (crowd.laps != kEndlessLaps) {
          add_leg(
              {body, heed, sets[rank].exits, crowd.exit_shares.empty() ? exits : sets[rank].exits});
        }
        all.push_back(
            {rank, body, radius, first_leg, static_cast<int>(plans_.size()), crowd.laps != 1});
      }
    }
    return all;
  }

  void add_crowd(const Crowd& crowd) {
    const GroupWay alone{crowd.radius, crowd.forbidden_terrains, crowd.access, {},
                         false,        crowd.exit_choice};
    itineraries_.alone.push_back(itineraries_of(crowd, alone, class_radii(crowd.radius, step_)));
    std::vector<Itinerary>& with_group = itineraries_.with_group.emplace_back();
    if (crowd.group_way) {
      GroupWay way = *crowd.group_way;
      // Use the crowd's own list of exits, which includes those that events add.
      if (crowd.goals || way.takes_any_exit) way.exits.clear();
      with_group = itineraries_of(crowd, way, {class_radii(way.radius, step_).back()});
    }
    std::vector<Itinerary>& fetching = itineraries_.fetching.emplace_back();
    for (const Itinerary& own : itineraries_.alone.back()) {
      if (!crowd.is_team || own.exit_rank > 0) break;
      const auto leg = static_cast<int>(plans_.size());
      add_leg({own.body, kernels::Heed::kNever, {}});
      fetching.push_back({0, own.body, own.radius, leg, leg + 1});
    }
    require_within_limits(crowd);
  }

  void require_within_limits(const Crowd& crowd) const {
    require_at_most(bodies_.capabilities.size(), kMostCapabilities, crowd,
                    "different sets of terrains, stairs and lifts", "terrains");
    require_at_most(bodies_.fields.size(), kernels::kMostFields, crowd, "flow fields", "exits");
  }

  // Each closure that has a bit of its own doubles the classes.
  std::uint32_t list_facts() {
    const auto fits = [&](int bits) {
      return bodies_.capabilities.size() << bits <= kMostCapabilities &&
             bodies_.classes.size() << bits <= kMostClasses;
    };
    while (bodies_.closure_facts < kernels::kMostClosureFacts && fits(bodies_.closure_facts + 1)) {
      ++bodies_.closure_facts;
    }
    std::uint32_t facts = has_smoke(scene_) ? kernels::kHasSeenSmoke : 0;
    for (const Closure& closure : scene_.closures) facts |= bodies_.fact_of(closure);
    for (const LegPlan& plan : plans_) {
      if (plan.any_exit && *plan.any_exit != plan.goal) facts |= kernels::kTriesAnyExit;
    }
    return facts |
           (first_refuge(scene_) < std::ssize(scene_.waypoints) ? kernels::kSeeksRefuge : 0);
  }

  void add_informed_legs() {
    const std::uint32_t in_use = itineraries_.facts_in_use = list_facts();
    std::vector<int> refuges(scene_.waypoints.size() - first_refuge(scene_));
    std::iota(refuges.begin(), refuges.end(), first_refuge(scene_));
    refuges = as_destinations(refuges);
    for (std::uint32_t set = 1; set <= in_use; ++set) {
      const std::uint32_t facts = set & in_use;
      for (std::size_t leg = 0; leg < plans_.size(); ++leg) {
        const LegPlan& plan = plans_[leg];
        Body body = bodies_.classes[plan.body];
        Capability capability = bodies_.capabilities[body.capability];
        capability.closures = facts & kernels::kClosureFacts;
        body.capability = index_adding(bodies_.capabilities, capability);
        const std::vector<int>* goal = &plan.goal;
        if (plan.any_exit && (facts & kernels::kTriesAnyExit) != 0) goal = &*plan.any_exit;
        if (plan.any_exit && (facts & kernels::kSeeksRefuge) != 0) goal = &refuges;
        const int field = field_to(*goal, index_adding(bodies_.classes, body), plan.heed,
                                   (facts & kernels::kHasSeenSmoke) != 0);
        itineraries_.legs.push_back({field, itineraries_.legs[leg].ends_lap});
      }
    }
    require_within_limits(scene_.crowds.back());
  }

  const Scene& scene_;
  double step_;
  Bodies bodies_;
  Itineraries itineraries_;
  std::vector<LegPlan> plans_;  // by leg
  std::map<std::tuple<int, int, kernels::Heed, bool>, int> fields_;
};

}  // namespace

const Itinerary& Itineraries::of(int crowd, float radius, int exit_rank) const {
  if (exit_rank >= kWithGroup) return with_group[crowd][exit_rank - kWithGroup];
  const std::vector<Itinerary>& own = alone[crowd];
  const std::size_t sizes = own.size() / (own.back().exit_rank + 1);
  return fitting(std::span(own).subspan(exit_rank * sizes, sizes), radius);
}

const Itinerary& fitting(std::span<const Itinerary> itineraries, float radius) {
  for (const Itinerary& itinerary : itineraries) {
    if (radius <= itinerary.radius) return itinerary;
  }
  return itineraries.back();
}

std::vector<std::pair<int, int>> Itineraries::successions(const Itinerary& itinerary,
                                                          std::uint32_t facts) const {
  std::vector<std::pair<int, int>> pairs;
  for (int leg = itinerary.first_leg; leg < itinerary.end_leg; ++leg) {
    if (leg + 1 < itinerary.end_leg)
      pairs.emplace_back(field_of(leg, facts), field_of(leg + 1, facts));
    if (legs[leg].ends_lap != 0 && itinerary.has_laps) {
      pairs.emplace_back(field_of(leg, facts), field_of(itinerary.first_leg, facts));
    }
  }
  return pairs;
}

std::uint64_t Bodies::aware_of(const Closure* closure) const {
  std::uint64_t aware = 0;
  for (std::size_t body = 0; closure != nullptr && body < classes.size(); ++body) {
    if ((capabilities[classes[body].capability].closures & fact_of(*closure)) != 0)
      aware |= 1ULL << body;
  }
  return aware;
}

std::pair<Bodies, Itineraries> classify_bodies(const Scene& scene) {
  for (const double step : {0.0, 0.01}) {
    std::pair<Bodies, Itineraries> found = Classifier(scene, step).classify();
    if (found.first.classes.size() <= kMostClasses) return found;
  }
  std::pair<Bodies, Itineraries> found = Classifier(scene, kClassStep).classify();
  require_at_most(found.first.classes.size(), kMostClasses,
                  scene.crowds[found.second.alone.size() - 1], "body classes", "radius");
  return found;
}

}  // namespace footfall::engine
