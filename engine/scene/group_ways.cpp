#include "engine/scene/group_ways.hpp"

#include <algorithm>
#include <map>

namespace footfall::engine {
namespace {

GroupWay way_for(std::span<Crowd* const> group) {
  const Crowd& first = *group.front();
  GroupWay way{first.radius, 0, first.access, first.exits, true, first.exit_choice};
  for (const Crowd* crowd : group) {
    if (highest(crowd->radius) > highest(way.radius)) way.radius = crowd->radius;
    way.forbidden_terrains |= crowd->forbidden_terrains;
    way.access.stairs = way.access.stairs && crowd->access.stairs;
    way.access.escalators = way.access.escalators && crowd->access.escalators;
    // The others ride with whoever needs to.
    way.access.lifts = way.access.lifts || crowd->access.lifts;
    way.takes_any_exit = way.takes_any_exit && crowd->takes_any_exit;
    std::erase_if(way.exits, [&](int exit) {
      return !crowd->exit_shares.empty() || !std::ranges::binary_search(crowd->exits, exit);
    });
  }
  return way;
}

}  // namespace

void add_group_ways(std::span<Crowd> crowds) {
  std::map<std::string, std::vector<Crowd*>> groups;
  for (Crowd& crowd : crowds) {
    if (!crowd.group.empty() && headcount(crowd) > 0) groups[crowd.group].push_back(&crowd);
  }
  for (const auto& [name, group] : groups) {
    if (group.size() < 2) continue;
    const GroupWay way = way_for(group);
    for (Crowd* crowd : group) crowd->group_way = way;
  }
}

}  // namespace footfall::engine
