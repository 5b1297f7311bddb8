// Reads crowds and sources: how many people appear, where and when.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

constexpr double kDensestLoad = 0.01;  // m2 a person
constexpr double kSparsestLoad = 1e9;  // m2 a person
// So that 50 m2 at 5 m2 each come to 10 people, whatever rounding did to the area.
constexpr double kHeadcountRounding = 1e-6;

double headcount_on(const Field& size, const Area& area, const Crowd& crowd, SceneDraft& draft) {
  if (size.value().key == "count") return static_cast<double>(size.whole_number());
  if (size.value().key == "load") {
    const double load = size.number(kDensestLoad, kSparsestLoad, "m2 a person");
    return std::ceil(square_metres(area) / load * (1 - kHeadcountRounding));
  }
  if (size.number() < 0) size.fail("cannot be negative; give people per m2, 0 or more");
  // A density fills only the ground that the crowd may stand on.
  const double ground =
      square_metres(allowed_ground(draft.scene(), crowd.floor, crowd.forbidden_terrains, area));
  const double count = std::round(size.number() * ground);
  if (count == 0 && size.number() > 0) {
    draft.warn(size, fmt::format("comes to nobody on {:.3g} m2; give a \"count\"", ground));
  }
  return count;
}

Crowd read_crowd(const Field& entry, SceneDraft& draft) {
  Crowd crowd = read_members(entry, draft);
  const Field size = entry.require_one_of({"count", "density", "positions"});
  if (size.value().key == "positions") {
    entry.forbid("area",
                 "cannot be given with \"positions\", which say where people start; remove it");
    crowd.start = read_positions(size, crowd.floor, draft);
    return crowd;
  }
  const auto area = entry.find("area");
  crowd.start =
      read_scatter(size,
                   area ? draft.area_on_floor(*area, crowd.floor, "area",
                                              "move it, or remove it to use the whole floor")
                        : draft.floor(crowd.floor).walkable,
                   crowd, draft);
  return crowd;
}

Emission read_emission(const Field& entry, int floor, SceneDraft& draft) {
  Emission emission;
  emission.area = draft.require_area(entry, floor, "source");
  const Field pace = entry.require_one_of({"rate", "schedule"});
  double count = 0;
  if (pace.value().key == "schedule") {
    for (const std::string_view key : {"start", "end", "count", "random"}) {
      entry.forbid(key, "goes with a \"rate\"; remove it");
    }
    for (const auto& [time, people] : pace.timed_values()) {
      emission.schedule.push_back({time, static_cast<double>(people.whole_number())});
      count += emission.schedule.back().value;
    }
  } else {
    emission.rate = pace.number(1e-6, 1e6, "people a second");
    emission.start = entry.number_or("start", 0, 0, kLongestTime, "s");
    emission.is_random = entry.flag_or("random", false);
    const Field end = entry.require_one_of({"count", "end"});
    count = end.value().key == "count"
                ? static_cast<double>(end.whole_number())
                : std::round(emission.rate *
                             (end.number(emission.start, kLongestTime, "s") - emission.start));
  }
  draft.count_people(pace, count);
  emission.count = static_cast<std::int64_t>(count);
  return emission;
}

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

Scatter read_scatter(const Field& size, Area area, const Crowd& crowd, SceneDraft& draft) {
  const double count = headcount_on(size, area, crowd, draft);
  draft.count_people(size, count);
  return {std::move(area), static_cast<std::int64_t>(count)};
}

GivenPositions read_positions(const Field& given, int floor, SceneDraft& draft) {
  if (given.value().type == Value::Type::kList) return read_positions_list(given, floor, draft);
  return read_positions_file(given, floor, draft, true);
}

void read_crowds(const Field& root, SceneDraft& draft) {
  for (const Field& entry :
       root.entries("crowd", with_member_keys({"count", "density", "positions"}))) {
    draft.scene().crowds.push_back(read_crowd(entry, draft));
  }
}

void read_sources(const Field& root, SceneDraft& draft) {
  std::vector<Crowd>& crowds = draft.scene().crowds;
  for (const Field& entry : root.entries(
           "source", with_member_keys({"rate", "start", "end", "count", "random", "schedule"}))) {
    if (const auto same = std::ranges::find(crowds, entry.name(), &Crowd::name);
        same != crowds.end()) {
      entry.fail(fmt::format("a {} has this name already; rename one of the two",
                             same->is_of_room ? "room" : "crowd"));
    }
    Crowd crowd = read_members(entry, draft);
    crowd.start = read_emission(entry, crowd.floor, draft);
    // Those who stood at a source until the alarm would keep the rest out.
    if (!entry.find("alarm")) crowd.alarm = 0;
    crowds.push_back(std::move(crowd));
  }
}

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
