// Tells landings from storeys, and joins flights into stairs.

#include "engine/output/report/storeys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/base/disjoint_sets.hpp"
#include "engine/geometry/area.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

using engine::Area;
using engine::Point;
using engine::Scene;

constexpr double kLargestLanding = 40;  // m2
constexpr double kStairGap = 1;         // m on the plan, between the parts of one stair

// A floor on which people start, or which they make for, is more than a landing.
std::vector<bool> floors_in_use(const Scene& scene) {
  std::vector<bool> is_used(scene.floors.size());
  for (const engine::Exit& it : scene.exits) is_used[it.floor] = true;
  for (const engine::Crowd& it : scene.crowds) is_used[it.floor] = true;
  for (const engine::Room& it : scene.rooms) is_used[it.zone.floor] = true;
  for (const engine::Lift& lift : scene.lifts) {
    for (const engine::LiftStop& it : lift.stops) is_used[it.floor] = true;
  }
  return is_used;
}

double distance_to_box(const engine::Box& box, Point point) {
  return length(point - Point{std::clamp(point.x, box.low.x, box.high.x),
                              std::clamp(point.y, box.low.y, box.high.y)});
}

Point end_on(const engine::Flight& flight, int floor) {
  return middle_of((flight.lower.floor == floor ? flight.lower : flight.upper).edge);
}

// A stair goes on from a storey by the nearest flights that rise over the same part of the plan.
void join_through_storey(const Scene& scene, int storey, std::span<const int> flights,
                         std::span<const engine::Box> wells, engine::DisjointSets& sets) {
  std::vector<int> rising;
  for (const int it : flights) {
    if (scene.floors[it].flight->lower.floor == storey) rising.push_back(it);
  }
  for (const int below : flights) {
    const engine::Flight& arriving = *scene.floors[below].flight;
    if (arriving.upper.floor != storey) continue;
    const auto gap_to = [&](int above) {
      const engine::Flight& leaving = *scene.floors[above].flight;
      if (leaving.kind != arriving.kind || !overlap(wells[below], wells[above])) return HUGE_VAL;
      return length(end_on(leaving, storey) - end_on(arriving, storey));
    };
    const auto nearest = std::ranges::min_element(rising, {}, gap_to);
    if (nearest == rising.end() || std::isinf(gap_to(*nearest))) continue;
    sets.join(below, *nearest);
    rising.erase(nearest);
  }
}

std::string stair_name(const Scene& scene, std::span<const int> flights) {
  const std::string& first = scene.floors[flights.front()].name;
  const auto goes_by_first = [&](int it) { return scene.floors[it].name.starts_with(first); };
  if (std::ranges::all_of(flights, goes_by_first)) return first;
  return fmt::format("{} to {}", first, scene.floors[flights.back()].name);
}

}  // namespace

Area ground_of(const engine::Floor& surface) {
  return surface.flight ? shape_of(*surface.flight).footprint() : surface.walkable;
}

Storeys::Storeys(const Scene& scene)
    : scene_(&scene),
      storey_of_(scene.floors.size()),
      flights_at_(scene.floors.size()),
      stair_of_(scene.floors.size(), -1) {
  // By surface: the one below it, or itself for a storey.
  std::iota(storey_of_.begin(), storey_of_.end(), 0);
  std::vector<bool> is_named_landing(scene.floors.size());
  for (int surface = 0; surface < std::ssize(scene.floors); ++surface) {
    const auto& flight = scene.floors[surface].flight;
    if (!flight) continue;
    storey_of_[surface] = flight->lower.floor;
    flights_at_[flight->lower.floor].push_back(surface);
    flights_at_[flight->upper.floor].push_back(surface);
    if (flight->upper.is_landing) is_named_landing[flight->upper.floor] = true;
  }
  const std::vector<bool> is_used = floors_in_use(scene);
  const auto is_small = [](const engine::Polygon& part) {
    return engine::square_metres({part}) <= kLargestLanding;
  };
  for (int floor = 0; floor < std::ssize(scene.floors) && !scene.floors[floor].flight; ++floor) {
    const std::vector<int>& flights = flights_at_[floor];
    const auto rises_to_it = [&](int it) {
      return scene.floors[storey_of_[it]].elevation < scene.floors[floor].elevation;
    };
    const auto from_below = std::ranges::find_if(flights, rises_to_it);
    const bool is_landing =
        from_below != flights.end() && !std::ranges::all_of(flights, rises_to_it) &&
        (is_named_landing[floor] ||
         (!is_used[floor] && std::ranges::all_of(scene.floors[floor].walkable, is_small)));
    if (is_landing) {
      storey_of_[floor] = storey_of_[*from_below];
    } else {
      floors_.push_back(floor);
    }
  }
  for (int& storey : storey_of_) {
    while (storey_of_[storey] != storey) storey = storey_of_[storey];
  }
  gather_stairs();
}

void Storeys::gather_stairs() {
  const Scene& scene = *scene_;
  const int surfaces = static_cast<int>(scene.floors.size());
  engine::DisjointSets sets(surfaces);
  std::vector<std::pair<int, engine::Zone>> landings;  // each with one of its flights
  for (int floor = 0; floor < surfaces && !scene.floors[floor].flight; ++floor) {
    if (storey_of_[floor] == floor) continue;
    for (const engine::Polygon& part : scene.floors[floor].walkable) {
      const engine::Box box = engine::bounds({part});
      const auto gap_to = [&](int it) {
        return distance_to_box(box, end_on(*scene.floors[it].flight, floor));
      };
      const int nearest = *std::ranges::min_element(flights_at_[floor], {}, gap_to);
      landings.push_back({nearest, {{}, floor, {part}}});
      for (const int flight : flights_at_[floor]) {
        if (gap_to(flight) < kStairGap / 4) sets.join(nearest, flight);
      }
    }
  }
  std::map<int, std::string> names;  // by flight
  for (const engine::Staircase& staircase : scene.staircases) {
    for (const int flight : staircase.flights) {
      sets.join(staircase.flights.front(), flight);
      names[flight] = staircase.name;
    }
  }
  std::vector<engine::Box> wells(surfaces);
  for (int flight = 0; flight < surfaces; ++flight) {
    if (!scene.floors[flight].flight || names.contains(flight)) continue;
    const engine::Box box = bounds(ground_of(scene.floors[flight])).grown(kStairGap / 2);
    wells[sets.root_of(flight)].add(box.low);
    wells[sets.root_of(flight)].add(box.high);
  }
  for (int flight = 0; flight < surfaces; ++flight) wells[flight] = wells[sets.root_of(flight)];
  for (const int storey : floors_) {
    join_through_storey(scene, storey, flights_at_[storey], wells, sets);
  }

  for (int flight = 0; flight < surfaces; ++flight) {
    if (!scene.floors[flight].flight) continue;
    int& stair = stair_of_[sets.root_of(flight)];
    if (stair < 0) {
      stair = static_cast<int>(stairs_.size());
      stairs_.emplace_back();
    }
    stair_of_[flight] = stair;
    stairs_[stair].flights.push_back(flight);
  }
  for (auto& [flight, zone] : landings) stairs_[stair_of_[flight]].landings.push_back(zone);
  for (Stairway& stair : stairs_) {
    std::ranges::stable_sort(stair.flights, {}, [&](int it) {
      return scene.floors[scene.floors[it].flight->lower.floor].elevation;
    });
    const auto named = names.find(stair.flights.front());
    stair.name = named != names.end() ? named->second : stair_name(scene, stair.flights);
  }
}

const Stairway* Storeys::stair_at(int surface, Point point) const {
  if (storey_of_[surface] == surface) return nullptr;
  if (scene_->floors[surface].flight) return &stairs_[stair_of_[surface]];
  const int nearest = *std::ranges::min_element(flights_at_[surface], {}, [&](int it) {
    return length(end_on(*scene_->floors[it].flight, surface) - point);
  });
  return &stairs_[stair_of_[nearest]];
}

std::string Storeys::level_of(int surface) const {
  const int storey = storey_of_[surface];
  return fmt::format("{}{}", storey == surface ? "" : "above ",
                     shortened(scene_->floors[storey].name));
}

}  // namespace footfall::report
