#include "engine/scene/population/no_way.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/words.hpp"

namespace footfall::engine {

std::string first_goal_of(const Scene& scene, const Crowd& crowd) {
  if (crowd.goals) return crowd.via.empty() ? "its goals" : "its waypoints and its goals";
  if (!crowd.via.empty()) return "waypoint " + in_quotes(scene.waypoints[crowd.via.front()].name);
  return crowd.exit_shares.size() > 1 ? "every exit that it is assigned" : "an exit";
}

std::string remedy_for_no_way(const Scene& scene, const Crowd& crowd, double radius) {
  std::string remedy = fmt::format(
      "Its bodies are up to {:.2f} m wide: open a way wider than that, or check its `{}`, "
      "`terrains` and `radius`.",
      2 * radius, crowd.goals ? "goals" : "exits");
  for (const Door& door : scene.doors) {
    if (door.one_way == 0) continue;
    remedy +=
        fmt::format(" Check too which way one-way doors such as {} face.", in_quotes(door.name));
    break;
  }
  if (crowd.goals && crowd.goals->floor != crowd.floor && !crowd.access.lifts &&
      !scene.lifts.empty()) {
    remedy += " They take lifts only with `lifts = true`.";
  }
  const auto is_here = [&](int exit) { return scene.exits[exit].floor == crowd.floor; };
  if (crowd.exits.empty() || std::ranges::all_of(crowd.exits, is_here)) return remedy;
  const bool has_none = std::ranges::none_of(crowd.exits, is_here);
  const std::string floor =
      fmt::format("Floor {} {} of its exits", in_quotes(scene.floors[crowd.floor].name),
                  has_none ? "has none" : "lacks some");
  if (!crowd.access.stairs) {
    return fmt::format(
        "{}, and it takes no stairs, so it needs a [[ramp]] or a [[lift]] with room for it. {}",
        floor, remedy);
  }
  return fmt::format("{}, so it needs a [[stair]] that leads the right way{}. {}", floor,
                     crowd.access.lifts || scene.lifts.empty() ? "" : ", or lifts = true", remedy);
}

}  // namespace footfall::engine
