// Sorts a scene's crowds into body classes and lists the flow fields that they need.
#include "engine/navigation/bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <tuple>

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

std::vector<std::vector<int>> goals_in_turn(const Scene& scene, const Crowd& crowd,
                                            const std::vector<int>& exits, int exit_rank) {
  std::vector<std::vector<int>> goals;
  goals.reserve(crowd.via.size() + 1);
  for (const int waypoint : crowd.via) {
    goals.push_back({static_cast<int>(scene.exits.size()) + waypoint});
  }
  if (crowd.laps == kEndlessLaps) return goals;
  goals.push_back(crowd.exit_shares.empty() ? exits : std::vector{exits[exit_rank]});
  return goals;
}

// With radii rounded up to the step. It stops at the crowd that makes too many classes.
std::pair<Bodies, Itineraries> classify(const Scene& scene, double step) {
  Bodies bodies;
  Itineraries itineraries;
  std::map<std::tuple<int, int, kernels::Heed>, int> known_fields;
  const auto field_to = [&](const std::vector<int>& destinations, int body, kernels::Heed heed) {
    const int goal = index_adding(bodies.goals, destinations);
    const auto [entry, is_new] =
        known_fields.emplace(std::tuple(body, goal, heed), static_cast<int>(bodies.fields.size()));
    if (is_new) bodies.fields.push_back({body, goal, 0, heed, destinations.empty()});
    return entry->second;
  };
  const auto itineraries_of = [&](const Crowd& crowd, const GroupWay& way,
                                  const std::vector<float>& radii) {
    const int capability = index_adding(
        bodies.capabilities, Capability{way.forbidden_terrains, access_in(scene, way.access)});
    const std::vector<int>& exits = way.exits.empty() ? crowd.exits : way.exits;
    std::vector<Itinerary> all;
    for (int rank = 0; rank < std::max<std::ptrdiff_t>(std::ssize(crowd.exit_shares), 1); ++rank) {
      for (const float radius : radii) {
        const int body = index_adding(bodies.classes, Body{radius, capability});
        const auto first_leg = static_cast<int>(itineraries.legs.size());
        for (const std::vector<int>& goal : goals_in_turn(scene, crowd, exits, rank)) {
          const bool ends_lap = itineraries.legs.size() + 1 == first_leg + crowd.via.size();
          itineraries.legs.push_back(
              {field_to(goal, body, heed_of(way.exit_choice)), ends_lap ? 1 : 0});
        }
        all.push_back({rank, body, radius, first_leg, static_cast<int>(itineraries.legs.size()),
                       crowd.laps != 1});
      }
    }
    return all;
  };
  for (const Crowd& crowd : scene.crowds) {
    require_at_most(crowd.exit_shares.size(), kWithGroup, crowd, "shares of exits", "exits");
    const GroupWay alone{crowd.radius, crowd.forbidden_terrains, crowd.access, {},
                         false,        crowd.exit_choice};
    itineraries.alone.push_back(itineraries_of(crowd, alone, class_radii(crowd.radius, step)));
    std::vector<Itinerary>& with_group = itineraries.with_group.emplace_back();
    if (crowd.group_way) {
      GroupWay way = *crowd.group_way;
      // Use the crowd's own list of exits, which includes those that events add.
      if (crowd.goals || way.takes_any_exit) way.exits.clear();
      with_group = itineraries_of(crowd, way, {class_radii(way.radius, step).back()});
    }
    require_at_most(bodies.capabilities.size(), kMostCapabilities, crowd,
                    "different sets of terrains, stairs and lifts", "terrains");
    if (bodies.classes.size() > kMostClasses) break;
    require_at_most(bodies.fields.size(), kernels::kMostFields, crowd, "flow fields", "exits");
  }
  return {std::move(bodies), std::move(itineraries)};
}

}  // namespace

const Itinerary& Itineraries::of(int crowd, float radius, int exit_rank) const {
  if (exit_rank >= kWithGroup) return with_group[crowd][exit_rank - kWithGroup];
  const std::vector<Itinerary>& own = alone[crowd];
  const std::size_t sizes = own.size() / (own.back().exit_rank + 1);
  const auto ranked = std::span(own).subspan(exit_rank * sizes, sizes);
  for (const Itinerary& itinerary : ranked) {
    if (radius <= itinerary.radius) return itinerary;
  }
  return ranked.back();
}

std::vector<std::pair<int, int>> Itineraries::successions(const Itinerary& itinerary) const {
  std::vector<std::pair<int, int>> pairs;
  for (int leg = itinerary.first_leg; leg < itinerary.end_leg; ++leg) {
    if (leg + 1 < itinerary.end_leg) pairs.emplace_back(legs[leg].field, legs[leg + 1].field);
    if (legs[leg].ends_lap != 0 && itinerary.has_laps) {
      pairs.emplace_back(legs[leg].field, first_field(itinerary));
    }
  }
  return pairs;
}

std::pair<Bodies, Itineraries> classify_bodies(const Scene& scene) {
  for (const double step : {0.0, 0.01}) {
    std::pair<Bodies, Itineraries> found = classify(scene, step);
    if (found.first.classes.size() <= kMostClasses) return found;
  }
  std::pair<Bodies, Itineraries> found = classify(scene, kClassStep);
  require_at_most(found.first.classes.size(), kMostClasses,
                  scene.crowds[found.second.alone.size() - 1], "body classes", "radius");
  return found;
}

}  // namespace footfall::engine
