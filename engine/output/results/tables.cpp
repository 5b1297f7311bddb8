// Writes people.csv and crossings.csv, and groups the people who did not get out.

#include "engine/output/results/tables.hpp"

#include <fmt/format.h>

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

// What the fire has no slices of is left blank, and not given as harmless.
void write_dose(const Dose& dose, const TenabilityOutcome& assessed, CsvWriter& csv) {
  assessed.fed.is_assessed ? csv.plain(fmt::format("{:.6f}", dose.fed)) : csv.blank();
  assessed.visibility.is_assessed ? csv.decimal(dose.least_visibility) : csv.blank();
  csv.decimal_or_blank(dose.highest_temperature);
  csv.decimal_or_blank(dose.incapacitated_time);
}

}  // namespace

void write_people(const std::filesystem::path& path, const Scene& scene,
                  std::span<const Member> people, const Outcome& outcome) {
  const std::vector<CsvText> crowds = csv_names(scene.crowds);
  const std::vector<CsvText> exits = csv_names(scene.exits);
  const CsvText own_goal(kOwnGoalName);
  const std::vector<CsvText> waypoints = csv_names(scene.waypoints);
  const bool has_hazards = has_smoke(scene);
  const bool has_fires =
      outcome.tenability && (!scene.fires.empty() || outcome.tenability->fed.is_assessed ||
                             outcome.tenability->temperature.is_assessed);
  const bool has_focus = !scene.focus.empty();
  CsvWriter csv(
      path, std::string("id,crowd,start_time,exit,exit_time,distance") +
                (has_hazards ? ",exposure_time,exposure" : "") +
                (has_focus ? ",approximated_time" : "") +
                (has_fires ? ",fed,least_visibility,highest_temperature,incapacitated_time" : ""));
  for (std::size_t i = 0; i < outcome.people.size(); ++i) {
    const PersonOutcome& person = outcome.people[i];
    csv.integer(static_cast<std::int64_t>(i) + 1).text(crowds[people[i].crowd]);
    csv.decimal_or_blank(person.start_time);
    if (person.status == Status::kArrived) {
      csv.text(person.exit >= 0 ? exits[person.exit] : own_goal).decimal(person.exit_time);
    } else if (person.status == Status::kSheltered) {
      csv.text(waypoints[refuge_of(person)]).decimal(person.exit_time);
    } else {
      csv.blank().blank();
    }
    csv.decimal(person.distance);
    if (has_hazards) csv.decimal(person.exposure_time).decimal(person.exposure);
    if (has_focus) csv.decimal(person.approximated_time);
    if (has_fires) write_dose(outcome.doses[i], *outcome.tenability, csv);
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
    if (is_safe(people[i].status)) continue;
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
