// Routes everyone, finds what each opening alone makes of the time, and picks the rows to print.
#include "engine/simulation/hydraulic/hand_calculation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/geometry/edge_index.hpp"
#include "engine/simulation/hydraulic/assumptions.hpp"
#include "engine/simulation/hydraulic/balance.hpp"
#include "engine/simulation/readiness.hpp"

namespace footfall::engine {
namespace {

// Of more people than this, a sample is shared among the routes. Each crowd has a few in it.
constexpr double kLargestSample = 5000;
constexpr double kLeastOfCrowd = 20;

// Besides exits, so many openings get a row if their flow time is this share of the longest.
constexpr int kMostOtherRows = 4;
constexpr double kBusyShare = 0.4;
// A gap this near to a named opening, with its people and no less capacity, is its doorway (m).
constexpr double kDoorwayDepth = 4;

// To the exits that they know, or to any if they can reach none of those.
int field_for(const Model& model, const Person& person, Point start) {
  const Itinerary& legs = model.itineraries.of(person.crowd, person.radius, person.exit_rank);
  const int field = model.itineraries.first_field(legs);
  if (model.navigation.can_leave(field, model.crowds[person.crowd].floor, start)) return field;
  return model.itineraries.field_of(legs.first_leg, kernels::kTriesAnyExit);
}

// Everyone on their shortest route.
struct FirstRouting {
  std::vector<Evacuee> sample;
  HandWalk longest_walk;
  std::int64_t cut_off = 0;
};

FirstRouting route_everyone(const Model& model, const Model& first, std::span<const Demand> demands,
                            std::span<const Person> people) {
  const std::vector<Point> starts = starts_in(model, first, people);
  std::map<int, std::map<int, std::vector<std::size_t>>> members;  // by field and crowd
  for (std::size_t id = 0; id < people.size(); ++id) {
    const Person& it = people[id];
    members[field_for(model, it, starts[id])][it.crowd].push_back(id);
  }
  const double sampled_share = kLargestSample / static_cast<double>(people.size());
  const std::vector<double> no_tolls(model.navigation.plan.openings.size());
  FirstRouting routing;
  for (const auto& [field, crowds] : members) {
    const WalkTree tree(model, demands[field], field, no_tolls);
    for (const auto& [crowd, ids] : crowds) {
      const auto count = static_cast<double>(ids.size());
      const auto stride = static_cast<std::size_t>(
          std::ceil(count / std::max(count * sampled_share, kLeastOfCrowd) - 1e-9));
      for (std::size_t rank = 0; rank < ids.size(); ++rank) {
        Person person = people[ids[rank]];
        person.start = starts[ids[rank]];
        std::optional<HandRoute> route = tree.route_of(person);
        if (!route) {
          ++routing.cut_off;
          continue;
        }
        const double start = static_cast<double>(person.appear_time) + person.premovement;
        if (start + route->time > routing.longest_walk.total) {
          routing.longest_walk = {crowd, start, route->distance, route->time, start + route->time};
        }
        if (rank % stride != 0) continue;
        const auto stands_for = static_cast<double>(std::min(stride, ids.size() - rank));
        routing.sample.push_back({person, stands_for, start, field, {std::move(*route)}});
      }
    }
  }
  return routing;
}

HandOpening row_of(Opening opening, double interval, const OpeningLoad& load) {
  // People a second through each metre of effective width, on the level.
  const double specific_flow =
      level_capacity(Profile::kDesign, 3) - level_capacity(Profile::kDesign, 2);
  // An exit may cover several doorways, each with its boundary layers.
  const double on_level = opening.kind == Opening::Kind::kExit
                              ? opening.capacity
                              : level_capacity(Profile::kDesign, opening.width);
  const double effective_width =
      opening.kind == Opening::Kind::kEscalator ? opening.width : on_level / specific_flow;
  opening.capacity = 1 / interval;
  return {std::move(opening),
          effective_width,
          std::llround(load.people()),
          load.first_arrival(),
          load.flow_time(),
          std::max(load.clear_time() - load.first_arrival() - load.flow_time(), 0.0),
          load.travel_beyond(),
          load.total()};
}

bool is_doorway_of(const HandOpening& gap, const HandOpening& named) {
  return gap.opening.kind == Opening::Kind::kGap && named.opening.kind != Opening::Kind::kGap &&
         gap.opening.floor == named.opening.floor && gap.people == named.people &&
         gap.opening.capacity >= 0.99 * named.opening.capacity &&
         distance(named.opening.line, middle_of(gap.opening.line)) < kDoorwayDepth;
}

// Keeps the exits and the few others that are busy, with one flight for each staircase.
std::vector<HandOpening> rows_to_print(const Scene& scene, std::vector<HandOpening> rows) {
  std::ranges::stable_sort(rows, std::greater(), &HandOpening::total);
  double longest_flow = 0;
  for (const HandOpening& row : rows) longest_flow = std::max(longest_flow, row.flow_time);
  std::map<int, const Staircase*> staircases;  // by surface
  for (const Staircase& it : scene.staircases) {
    for (const int flight : it.flights) staircases[flight] = &it;
    for (const int landing : it.landings) staircases[landing] = &it;
  }
  std::set<const Staircase*> listed;
  std::vector<HandOpening> kept;
  int others = 0;
  for (const HandOpening& row : rows) {
    if (row.opening.kind != Opening::Kind::kExit) {
      const auto covers = [&](const HandOpening& other) { return is_doorway_of(row, other); };
      const bool is_busy = kept.empty() || row.flow_time >= kBusyShare * longest_flow;
      if (others == kMostOtherRows || !is_busy || std::ranges::any_of(rows, covers)) continue;
      const auto staircase = staircases.find(row.opening.floor);
      if (staircase != staircases.end() && !listed.insert(staircase->second).second) continue;
      ++others;
    }
    kept.push_back(row);
  }
  return kept;
}

HandCalculation not_applicable(std::string why_not) {
  HandCalculation none;
  none.why_not = std::move(why_not);
  return none;
}

}  // namespace

HandCalculation calculate_by_hand(const Scene& scene, const std::shared_ptr<const Model>& model,
                                  std::span<const Person> people) {
  const Scene start = as_calculated(scene);
  if (std::string why_not = why_no_hand_calculation(scene, start); !why_not.empty()) {
    return not_applicable(std::move(why_not));
  }
  if (people.empty()) return not_applicable("there is nobody to leave");
  const bool is_changed = start.settings.profile != scene.settings.profile ||
                          (!scene.events.empty() && scene.events.front().step == 0);
  const std::shared_ptr<const Model> own = is_changed ? revise(start, *model) : model;
  const Navigation& navigation = own->navigation;
  const std::vector<Opening>& openings = navigation.plan.openings;

  std::vector<CoarseGraph> graphs;
  graphs.reserve(navigation.bodies.classes.size());
  for (int body = 0; body < std::ssize(navigation.bodies.classes); ++body) {
    graphs.emplace_back(start, navigation.plan, navigation.bodies, body);
  }
  const std::vector<Demand> demands = list_demands(start, own->itineraries, navigation, graphs);
  FirstRouting routing = route_everyone(*own, *model, demands, people);
  if (routing.cut_off > 0) {
    return not_applicable(fmt::format("{} {} no way out at the start", routing.cut_off,
                                      routing.cut_off == 1 ? "person has" : "people have"));
  }

  std::vector<double> intervals(openings.size());
  for (std::size_t index = 0; index < openings.size(); ++index) {
    intervals[index] = graphs.front().passes()[2 * index].interval;
  }
  balance_routes(*own, demands, intervals, routing.sample);
  const std::vector<OpeningLoad> loads = load_openings(routing.sample, intervals);
  std::vector<HandOpening> rows;
  for (std::size_t index = 0; index < openings.size(); ++index) {
    // A gap that one person passes is only a corner of their walk.
    const double fewest = openings[index].kind == Opening::Kind::kGap ? 2 : 1;
    if (loads[index].people() >= fewest)
      rows.push_back(row_of(openings[index], intervals[index], loads[index]));
  }

  HandCalculation result;
  result.openings = rows_to_print(start, std::move(rows));
  result.longest_walk = routing.longest_walk;
  result.total = result.longest_walk.total;
  // The last walker alone gives their openings the same total, but for rounding.
  if (!result.openings.empty() && result.openings.front().total > result.total + 0.01) {
    result.governing = 0;
    result.total = result.openings.front().total;
  }
  result.notes = hand_calculation_notes(scene, start);
  return result;
}

}  // namespace footfall::engine
