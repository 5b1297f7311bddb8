#include "engine/simulation/readiness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/planning/eviction.hpp"
#include "engine/population/no_way.hpp"
#include "engine/scene/blind_lines.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/words.hpp"
#include "engine/simulation/model.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kMostNamedShut = 5;

// The scene with all that is ever open or walkable during the run, and with the events' exits and
// crowds. Who has no way out of that has none at any time.
Scene at_its_most_open(Scene scene, std::int32_t last_step) {
  for (const Event& event : std::exchange(scene.events, {})) {
    for (const Change& change : event.changes) {
      const auto* switched = std::get_if<Switch>(&change);
      const auto* reshaped = std::get_if<Reshaping>(&change);
      const bool closes =
          (switched != nullptr && !switched->is_open) || (reshaped != nullptr && reshaped->blocks);
      const bool counts = closes ? event.step == 0 : event.step < last_step;
      if (counts || std::holds_alternative<Crowd>(change) || std::holds_alternative<Exit>(change)) {
        engine::apply(change, scene);
      }
    }
  }
  wall_up_shut_gates(scene);
  return scene;
}

// Such as ` "west" never opens.`, or nothing.
std::string name_what_stays_shut(Scene& scene) {
  std::vector<std::string> names;
  for (const auto& [opening, name] : list_openings(scene)) {
    if (!is_open(scene, opening)) names.push_back(in_quotes(name));
  }
  if (names.empty()) return {};
  const std::size_t count = names.size();
  names.resize(std::min(count, kMostNamedShut));
  return fmt::format(" {}{} never {}.", fmt::join(names, ", "),
                     count > names.size() ? " and others" : "", count == 1 ? "opens" : "open");
}

bool has_wall_at_start(const Scene& scene) {
  return std::ranges::any_of(
      scene.events, [](const Event& it) { return it.step == 0 && has_change<Reshaping>(it); });
}

// Where they stand once the walls of time 0 have moved them aside.
std::vector<Point> starts_in(const Model& later, const Model& first,
                             std::span<const Person> people) {
  const Navigation& navigation = later.navigation;
  std::vector<Occupant> occupants;
  for (const Person& person : people) {
    const int floor = later.crowds[person.crowd].floor;
    occupants.push_back(
        {floor, navigation.bodies.itinerary_for(person.crowd, person.radius, person.exit_rank).body,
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

class WayFinder {
 public:
  explicit WayFinder(const Model& model) : model_(model), navigation_(model.navigation) {}

  // Someone whose place is unknown, as a wall has covered it, counts as having one.
  bool has_way(const Person& person, Point start) {
    const CrowdOutline& crowd = model_.crowds[person.crowd];
    const Itinerary& legs =
        navigation_.bodies.itinerary_for(person.crowd, person.radius, person.exit_rank);
    const int region = navigation_.footing_of(legs.body, crowd.floor, start).region;
    const int field = navigation_.bodies.first_field(legs);
    if (region == kNone) return true;
    if (!navigation_.bodies.fields[field].has_own_goals) {
      return navigation_.routes[field].can_leave[region] && are_joined(legs);
    }
    const int end =
        navigation_.footing_of_goal(legs.body, crowd.goal_floor.value(), person.goal).region;
    return end != kNone &&
           navigation_.wayfinding.bodies.at(legs.body).reachability.leads(region, end);
  }

 private:
  bool are_joined(const Itinerary& legs) {
    const auto leads_on = [&](const std::pair<int, int>& fields) {
      return navigation_.bodies.fields[fields.second].has_own_goals ||
             navigation_.leads_on(fields.second, fields.first);
    };
    const auto [known, is_new] = are_joined_.try_emplace(&legs);
    if (is_new) known->second = std::ranges::all_of(navigation_.bodies.successions(legs), leads_on);
    return known->second;
  }

  const Model& model_;
  const Navigation& navigation_;
  std::map<const Itinerary*, bool> are_joined_;
};

void find_cut_off(Scene& open, bool has_new_wall, const Model& first,
                  std::span<const Person> people, Readiness& readiness) {
  const std::string shut = name_what_stays_shut(open);
  if (shut.empty() && !has_new_wall) return;
  const std::shared_ptr<const Model> model = revise(open, first);
  const std::vector<Point> starts = starts_in(*model, first, people);
  WayFinder finder(*model);
  std::map<int, std::pair<std::int64_t, Box>> by_crowd;
  for (std::size_t id = 0; id < people.size(); ++id) {
    if (finder.has_way(people[id], starts[id])) continue;
    auto& [count, box] = by_crowd[people[id].crowd];
    ++count;
    box.add(starts[id]);
  }
  for (const auto& [index, found] : by_crowd) {
    const auto& [count, box] = found;
    const Crowd& crowd = open.crowds[index];
    readiness.cut_off += count;
    readiness.warnings.push_back(fmt::format(
        "{}: {} of its {} people are cut off from {} for the whole run, between ({:.1f}, {:.1f}) "
        "and ({:.1f}, {:.1f}) on floor {}.{}{} Open a way with an [[event]], or move them.",
        crowd.place, count, headcount(crowd), first_goal_of(open, crowd), box.low.x, box.low.y,
        box.high.x, box.high.y, in_quotes(open.floors[crowd.floor].name), shut,
        has_new_wall ? " An event changes the walls at time 0." : ""));
  }
}

void find_late(const Scene& open, std::span<const Person> people, Readiness& readiness) {
  std::map<int, std::pair<std::int64_t, float>> by_crowd;
  for (const Person& person : people) {
    if (person.appear_time < open.settings.max_time) continue;
    auto& [count, last] = by_crowd[person.crowd];
    ++count;
    last = std::max(last, person.appear_time);
  }
  for (const auto& [index, found] : by_crowd) {
    readiness.late += found.first;
    readiness.warnings.push_back(fmt::format(
        "{}: {} of its {} people never appear, as they are due up to {:.0f} s and the run ends at "
        "{} s. Raise simulation.max_time, or have them come sooner.",
        open.crowds[index].place, found.first, headcount(open.crowds[index]), found.second,
        open.settings.max_time));
  }
}

}  // namespace

Readiness readiness_of(const Scene& scene, const std::shared_ptr<const Model>& model,
                       std::span<const Person> people, const Cues& cues) {
  std::vector<Person> with_newcomers;
  for (const auto& cue : cues) {
    for (Person person : cue->newcomers) {
      if (with_newcomers.empty()) with_newcomers.assign(people.begin(), people.end());
      person.appear_time += static_cast<float>(cue->event.step * scene.settings.dt);
      with_newcomers.push_back(person);
    }
  }
  if (!with_newcomers.empty()) people = with_newcomers;

  Readiness readiness;
  std::optional<Scene> changed;
  if (!scene.events.empty()) {
    changed = at_its_most_open(scene, model->last_step);
    find_cut_off(*changed, has_wall_at_start(scene), *model, people, readiness);
  }
  const Scene& open = changed ? *changed : scene;
  find_late(open, people, readiness);
  for (std::string& warning : blind_line_warnings(open, scene.events)) {
    readiness.has_blind_line = true;
    readiness.warnings.push_back(std::move(warning));
  }
  return readiness;
}

}  // namespace footfall::engine
