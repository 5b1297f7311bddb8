// The method has people who are there at the start walk straight out of a building that stays as
// it is.
#include "engine/simulation/hydraulic/assumptions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/base/words.hpp"
#include "engine/scene/changes.hpp"

namespace footfall::engine {
namespace {

// To follow "the people of NAME ". Empty if they do nothing of the kind.
std::string_view beyond_the_method(const Scene& scene, const Crowd& crowd) {
  if (std::holds_alternative<Emission>(crowd.start)) return "come from a source during the run";
  if (crowd.assistance) return "wait for help";
  if (crowd.is_team) return "fetch others";
  if (!crowd.refuges.empty()) return "make for a refuge";
  if (crowd.goals) return "have goals of their own";
  if (!crowd.via.empty()) return "go by way of waypoints";
  if (crowd.access.lifts && std::ranges::any_of(scene.lifts, &Lift::is_open))
    return "may take a lift";
  return {};
}

bool is_unannounced(const Change& change) {
  const auto* switched = std::get_if<Switch>(&change);
  const auto* reshaped = std::get_if<Reshaping>(&change);
  return (switched != nullptr && !switched->is_announced) ||
         (reshaped != nullptr && !reshaped->is_announced);
}

bool has_unfamiliar_exits(const Crowd& crowd) {
  return std::ranges::any_of(crowd.familiarity, [](double share) { return share < 1; });
}

std::string how_people_are_shared(const Scene& scene) {
  const auto balances = [&](const Crowd& it) {
    return it.exit_choice.value_or(scene.settings.routing) == Routing::kQuickest;
  };
  std::string note =
      "People are shared among the routes open to them so that those are clear at the same time.";
  if (std::ranges::none_of(scene.crowds, balances)) {
    note = "Everyone takes their shortest route, whatever the queues.";
  } else if (!std::ranges::all_of(scene.crowds, balances)) {
    note += " Crowds that ignore queues take their shortest routes.";
  }
  if (std::ranges::any_of(scene.crowds, [](const Crowd& it) { return !it.exit_shares.empty(); })) {
    note += " Shares of the exits are kept where the scene gives them.";
  }
  if (std::ranges::any_of(scene.crowds, has_unfamiliar_exits)) {
    note += " People keep to the exits that they know, if they can reach any.";
  }
  return note;
}

}  // namespace

Scene as_calculated(Scene scene) {
  for (Event& event : std::exchange(scene.events, {})) {
    if (event.step > 0) break;
    for (Change& change : event.changes) {
      if (auto* switched = std::get_if<Switch>(&change)) switched->is_announced = true;
      if (auto* reshaped = std::get_if<Reshaping>(&change)) reshaped->is_announced = true;
      engine::apply(change, scene);
    }
  }
  scene.settings.profile = Profile::kDesign;
  return scene;
}

std::string why_no_hand_calculation(const Scene& scene, const Scene& start) {
  if (std::ranges::any_of(scene.events, has_change<Crowd>)) return "an event brings more people";
  for (const Crowd& crowd : start.crowds) {
    const std::string_view habit = beyond_the_method(start, crowd);
    if (habit.empty() || headcount(crowd) == 0) continue;
    return fmt::format("the people of {} {}", in_quotes(crowd.name), habit);
  }
  for (const Door& door : start.doors) {
    if (door.is_open || !door.queues_when_shut) continue;
    return fmt::format("people wait for the door {} to open", in_quotes(door.name));
  }
  return {};
}

std::vector<std::string> hand_calculation_notes(const Scene& scene, const Scene& start) {
  std::vector<std::string> notes{how_people_are_shared(start)};
  if (scene.settings.profile != Profile::kDesign) {
    notes.emplace_back(
        "It uses the method's capacities. Those of the run's measured profile are up to about "
        "twice as high.");
  }
  const auto later =
      std::ranges::find_if(scene.events, [](const Event& it) { return it.step > 0; });
  if (later != scene.events.end()) {
    notes.push_back(fmt::format(
        "It takes the building as it is at the start, and leaves out the events from {:g} s on.",
        later->step * scene.settings.dt));
  }
  if (has_smoke(scene))
    notes.emplace_back("It leaves out smoke, which slows people and turns them aside.");
  const auto is_hidden = [](const Event& it) {
    return it.step == 0 && std::ranges::any_of(it.changes, is_unannounced);
  };
  if (std::ranges::any_of(scene.events, is_hidden)) {
    notes.emplace_back("It has everyone know from the start what is closed unannounced.");
  }
  const auto strays = [](const Crowd& it) {
    return it.behaviours || it.group_size || !it.group.empty();
  };
  if (std::ranges::any_of(scene.crowds, strays)) {
    notes.emplace_back("It has people walk singly and straight out, without groups or behaviours.");
  }
  return notes;
}

}  // namespace footfall::engine
