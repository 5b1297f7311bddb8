#include "engine/output/results/tables.hpp"

#include <vector>

#include "engine/base/csv_writer.hpp"

namespace footfall::engine {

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

}  // namespace footfall::engine
