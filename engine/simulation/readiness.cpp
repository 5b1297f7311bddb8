// Finds, before a run, who will have no way out and which entries will have no effect.
#include "engine/simulation/readiness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/base/words.hpp"
#include "engine/navigation/plan/plan.hpp"
#include "engine/scene/blind_lines.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/population/population.hpp"
#include "engine/simulation/model.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kMostNamedShut = 5;

// Each costs a model, so only the times that concern the most people are tried.
constexpr std::size_t kMostClosings = 4;

bool closes(const Change& change) {
  const auto* switched = std::get_if<Switch>(&change);
  const auto* reshaped = std::get_if<Reshaping>(&change);
  return (switched != nullptr && !switched->is_open) || (reshaped != nullptr && reshaped->blocks);
}

// The scene with all that is ever open or walkable from a step on, and with the events' exits and
// crowds. Who has no way out of that has none at any later time.
Scene at_its_most_open(Scene scene, std::int32_t from_step, std::int32_t last_step) {
  for (const Event& event : std::exchange(scene.events, {})) {
    for (const Change& change : event.changes) {
      const bool counts = closes(change) ? event.step <= from_step : event.step < last_step;
      if (counts || std::holds_alternative<Crowd>(change) || std::holds_alternative<Exit>(change)) {
        engine::apply(change, scene);
      }
    }
  }
  return scene;
}

// Step 0, and those at which a wall is drawn or something is shut for good.
std::set<std::int32_t> closing_steps(const Scene& scene, std::int32_t last_step) {
  std::set<std::int32_t> steps{0};
  std::map<std::pair<Switchable::Kind, int>, std::int32_t> shut_since;
  for (const Event& event : scene.events) {
    if (event.step >= last_step) continue;
    for (const Change& change : event.changes) {
      if (const auto* switched = std::get_if<Switch>(&change)) {
        for (const auto& [kind, index] : switched->openings) {
          shut_since[{kind, index}] = switched->is_open ? 0 : event.step;
        }
      } else if (closes(change)) {
        steps.insert(event.step);
      }
    }
  }
  for (const auto& [opening, step] : shut_since) steps.insert(step);
  return steps;
}

// By the last such step before they set off.
std::map<std::int32_t, std::vector<Person>> by_closing(const Scene& scene, std::int32_t last_step,
                                                       std::span<const Person> people) {
  const std::set<std::int32_t> steps = closing_steps(scene, last_step);
  std::map<std::int32_t, std::vector<Person>> groups;
  for (const Person& person : people) {
    const double start =
        std::min<double>((person.appear_time + person.premovement) / scene.settings.dt, last_step);
    groups[*std::prev(steps.upper_bound(static_cast<std::int32_t>(start)))].push_back(person);
  }
  // What is shut at a step is shut at the later ones too, so the earlier is a safe stand-in.
  while (groups.size() > kMostClosings) {
    const auto fewest = std::ranges::min_element(std::next(groups.begin()), groups.end(), {},
                                                 [](const auto& it) { return it.second.size(); });
    std::ranges::copy(fewest->second, std::back_inserter(std::prev(fewest)->second));
    groups.erase(fewest);
  }
  return groups;
}

// Such as ` "west" stays shut.`, or nothing.
std::string name_what_stays_shut(Scene& scene) {
  std::vector<std::string> names;
  for (const auto& [opening, name] : list_openings(scene)) {
    if (!is_open(scene, opening)) names.push_back(in_quotes(name));
  }
  if (names.empty()) return {};
  const std::size_t count = names.size();
  names.resize(std::min(count, kMostNamedShut));
  return fmt::format(" {}{} {} shut.", fmt::join(names, ", "),
                     count > names.size() ? " and others" : "", count == 1 ? "stays" : "stay");
}

bool has_wall_by(const Scene& scene, std::int32_t step) {
  return std::ranges::any_of(
      scene.events, [&](const Event& it) { return it.step <= step && has_change<Reshaping>(it); });
}

class WayFinder {
 public:
  explicit WayFinder(const Model& model) : model_(model), navigation_(model.navigation) {}

  // Someone whose place is unknown, as a wall has covered it, counts as having one.
  bool has_way(const Person& person, Point start) {
    const CrowdOutline& crowd = model_.crowds[person.crowd];
    const Itinerary& legs = model_.itineraries.of(person.crowd, person.radius, person.exit_rank);
    const int field = model_.itineraries.field_of(legs.first_leg, kernels::kClosureFacts);
    const int body = navigation_.bodies.fields[field].body;
    const int region = navigation_.footing_of(body, crowd.floor, start).region;
    if (region == kNone) return true;
    if (!navigation_.bodies.fields[field].has_own_goals) {
      return model_.can_set_off(legs, crowd.floor, start) && are_joined(legs);
    }
    const int end = navigation_.footing_of_goal(body, crowd.goal_floor.value(), person.goal).region;
    return end != kNone && navigation_.wayfinding.bodies.at(body).reachability.leads(region, end);
  }

 private:
  bool are_joined(const Itinerary& legs) {
    const auto leads_on = [&](const std::pair<int, int>& fields) {
      return navigation_.bodies.fields[fields.second].has_own_goals ||
             navigation_.leads_on(fields.second, fields.first);
    };
    const auto [known, is_new] = are_joined_.try_emplace(&legs);
    if (is_new) known->second = std::ranges::all_of(model_.itineraries.successions(legs), leads_on);
    return known->second;
  }

  const Model& model_;
  const Navigation& navigation_;
  std::map<const Itinerary*, bool> are_joined_;
};

struct CutOff {
  std::int64_t count = 0;
  Box where;
};

std::map<int, CutOff> cut_off_by_crowd(const Model& model, const Model& first,
                                       std::span<const Person> people) {
  const std::vector<Point> starts = starts_in(model, first, people);
  WayFinder finder(model);
  std::map<int, CutOff> by_crowd;
  for (std::size_t id = 0; id < people.size(); ++id) {
    const int crowd = people[id].crowd;
    if (model.crowds[crowd].is_source) {
      // A source keeps to those of its spots that have a way out, if any has.
      const auto [spot, end] = model.fixtures.sources[crowd];
      if (spot != end && finder.has_way(people[id], spot_point(model, crowd, spot))) continue;
    } else if (finder.has_way(people[id], starts[id])) {
      continue;
    }
    ++by_crowd[crowd].count;
    by_crowd[crowd].where.add(people[id].start);
  }
  return by_crowd;
}

void find_cut_off(const Scene& scene, const Model& first, std::int32_t step,
                  std::span<const Person> people, Readiness& readiness) {
  Scene open = at_its_most_open(scene, step, first.last_step);
  wall_up_shut_gates(open);
  const std::string shut = name_what_stays_shut(open);
  const bool has_new_wall = has_wall_by(scene, step);
  if (shut.empty() && !has_new_wall) return;
  const std::string when =
      step == 0 ? "for the whole run"
                : fmt::format("before they set off, at {:g} s or later", step * scene.settings.dt);
  for (const auto& [index, found] : cut_off_by_crowd(*revise(open, first), first, people)) {
    const auto& [count, box] = found;
    const Crowd& crowd = open.crowds[index];
    readiness.cut_off += count;
    readiness.warnings.push_back(fmt::format(
        "{}: {} of its {} people are cut off from {} {}, between ({:.1f}, {:.1f}) "
        "and ({:.1f}, {:.1f}) on floor {}.{}{} Open a way with an [[event]], or move them.",
        crowd.place, count, headcount(crowd),
        crowd.via.empty() ? first_goal_of(open, crowd) : "a waypoint or an exit", when, box.low.x,
        box.low.y, box.high.x, box.high.y, in_quotes(open.floors[crowd.floor].name), shut,
        has_new_wall ? " An event changes the walls." : ""));
  }
}

// Those who choose by queues give up on such a door, and others never do.
void find_endless_queues(const Scene& open, Readiness& readiness) {
  for (const Door& door : open.doors) {
    if (door.is_open || !door.queues_when_shut) continue;
    readiness.warnings.push_back(
        fmt::format("{}: it never opens, but people may wait at it for ever. Open it with an "
                    "[[event]], or remove `queue_when_shut`.",
                    door.place));
  }
}

void find_late(const Scene& open, std::span<const Person> people, std::string_view never,
               const std::function<double(const Person&)>& time_of, Readiness& readiness) {
  std::map<int, std::pair<std::int64_t, double>> by_crowd;
  for (const Person& person : people) {
    const double time = time_of(person);
    if (time < open.settings.max_time) continue;
    auto& [count, last] = by_crowd[person.crowd];
    ++count;
    last = std::max(last, time);
  }
  for (const auto& [index, found] : by_crowd) {
    readiness.warnings.push_back(fmt::format(
        "{}: {} of its {} people never {}, as the last would at {:.0f} s and the run ends at "
        "{} s. Raise simulation.max_time, or make that sooner.",
        open.crowds[index].place, found.first, headcount(open.crowds[index]), never, found.second,
        open.settings.max_time));
  }
}

void find_late(const Scene& open, std::span<const Person> people, Readiness& readiness) {
  const auto appearing = [](const Person& it) { return it.appear_time; };
  const auto setting_off = [&](const Person& it) {
    return it.appear_time < open.settings.max_time ? it.appear_time + it.premovement : 0;
  };
  const auto going_on = [&](const Person& it) {
    double until = 0;
    for (const int via : open.crowds[it.crowd].via)
      until = std::max(until, open.waypoints[via].until);
    return until;
  };
  find_late(open, people, "appear", appearing, readiness);
  find_late(open, people, "set off", setting_off, readiness);
  find_late(open, people, "leave a waypoint", going_on, readiness);
}

}  // namespace

std::vector<Point> starts_in(const Model& later, const Model& first,
                             std::span<const Person> people) {
  const Navigation& navigation = later.navigation;
  std::vector<Occupant> occupants;
  for (const Person& person : people) {
    const int floor = later.crowds[person.crowd].floor;
    occupants.push_back(
        {floor, later.itineraries.of(person.crowd, person.radius, person.exit_rank).body,
         person.radius, to_vec2(person.start - navigation.plan.grid.origins[floor])});
  }
  if (navigation.bodies.has_classes_of(first.navigation.bodies)) {
    evict(first.navigation.plan, navigation.plan, occupants);
  }
  std::vector<Point> starts;
  starts.reserve(occupants.size());
  for (const Occupant& it : occupants) {
    starts.push_back(navigation.plan.grid.origins[it.surface] + Point{it.point.x, it.point.y});
  }
  return starts;
}

Readiness readiness_of(const Scene& scene, const std::shared_ptr<const Model>& model,
                       std::span<const Person> people, const PendingEvents& pending_events) {
  std::vector<Person> with_newcomers;
  for (const auto& pending : pending_events) {
    for (Person person : pending->newcomers) {
      if (with_newcomers.empty()) with_newcomers.assign(people.begin(), people.end());
      person.appear_time += static_cast<float>(pending->event.step * scene.settings.dt);
      with_newcomers.push_back(person);
    }
  }
  if (!with_newcomers.empty()) people = with_newcomers;

  Readiness readiness;
  std::optional<Scene> changed;
  if (!scene.events.empty()) {
    changed = at_its_most_open(scene, 0, model->last_step);
    for (const auto& [step, starters] : by_closing(scene, model->last_step, people)) {
      find_cut_off(scene, *model, step, starters, readiness);
    }
    if (readiness.cut_off == 0) find_endless_queues(*changed, readiness);
  }
  const Scene& open = changed ? *changed : scene;
  find_late(open, people, readiness);
  std::ranges::move(blind_line_warnings(open, scene.events),
                    std::back_inserter(readiness.warnings));
  return readiness;
}

}  // namespace footfall::engine
