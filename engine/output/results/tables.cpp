// Writes people.csv and crossings.csv, and groups the people who did not get out.

#include "engine/output/results/tables.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "engine/base/csv.hpp"

namespace footfall::engine {
namespace {

// Sixteen bits span over 300 km, so squares of one scene never share a number.
std::uint64_t square_number(double coordinate) {
  const auto square = static_cast<std::int64_t>(std::floor(coordinate / kRemainingSquare));
  return static_cast<std::uint16_t>(square);
}

std::uint64_t group_key(const PersonOutcome& person) {
  return static_cast<std::uint64_t>(person.floor) << 40 |
         static_cast<std::uint64_t>(person.status) << 32 | square_number(person.position.y) << 16 |
         square_number(person.position.x);
}

}  // namespace

void write_people(const std::filesystem::path& path, const Scene& scene,
                  std::span<const Member> people, std::span<const PersonOutcome> outcomes) {
  const std::vector<CsvText> crowds = csv_names(scene.crowds);
  const std::vector<CsvText> exits = csv_names(scene.exits);
  const CsvText own_goal(kOwnGoalName);
  const bool has_hazards = !scene.hazards.empty();
  const bool has_focus = !scene.focus.empty();
  CsvWriter csv(path, std::string("id,crowd,start_time,exit,exit_time,distance") +
                          (has_hazards ? ",exposure_time,exposure" : "") +
                          (has_focus ? ",approximated_time" : ""));
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const PersonOutcome& outcome = outcomes[i];
    csv.integer(static_cast<std::int64_t>(i) + 1).text(crowds[people[i].crowd]);
    if (outcome.start_time) {
      csv.decimal(*outcome.start_time);
    } else {
      csv.blank();
    }
    if (outcome.status == Status::kArrived) {
      csv.text(outcome.exit >= 0 ? exits[outcome.exit] : own_goal).decimal(outcome.exit_time);
    } else {
      csv.blank().blank();
    }
    csv.decimal(outcome.distance);
    if (has_hazards) csv.decimal(outcome.exposure_time).decimal(outcome.exposure);
    if (has_focus) csv.decimal(outcome.approximated_time);
    csv.end_row();
  }
  csv.close();
}

void write_crossings(const std::filesystem::path& path, const Scene& scene,
                     std::span<const Crossing> crossings) {
  const std::vector<CsvText> measures = csv_names(scene.measures);
  CsvWriter csv(path, "measure,id,time,direction");
  for (const Crossing& crossing : crossings) {
    csv.text(measures[crossing.measure]).integer(std::int64_t{crossing.person} + 1);
    csv.decimal(crossing.time).integer(crossing.direction).end_row();
  }
  csv.close();
}

std::vector<RemainingGroup> group_remaining(std::span<const PersonOutcome> people) {
  std::vector<RemainingGroup> groups;
  std::unordered_map<std::uint64_t, std::size_t> group_of_key;
  for (std::size_t i = 0; i < people.size(); ++i) {
    if (people[i].status == Status::kArrived) continue;
    const auto [entry, is_new] = group_of_key.try_emplace(group_key(people[i]), groups.size());
    if (is_new) groups.push_back({.first_person = i});
    ++groups[entry->second].count;
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& a, const auto& b) { return a.count > b.count; });
  return groups;
}

std::string_view status_name(Status status) {
  switch (status) {
    case Status::kArrived:
      return "arrived";
    case Status::kNotAppeared:
      return "not_appeared";
    case Status::kNotStarted:
      return "not_started";
    case Status::kWalking:
      return "walking";
    case Status::kHeldUp:
      return "held_up";
    case Status::kNoRoute:
      return "no_route";
    case Status::kWaiting:
      return "waiting";
    case Status::kInLift:
      return "in_lift";
    case Status::kOvercome:
      return "overcome";
    case Status::kAwaitingHelp:
      return "awaiting_help";
    case Status::kSheltered:
      return "sheltered";
    case Status::kRefugeFull:
      return "refuge_full";
  }
  return "unknown";
}

}  // namespace footfall::engine
