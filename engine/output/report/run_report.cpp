// Assembles a run's report: the verdict, the key figures and the chapters.

#include "engine/output/report/run_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/output_file.hpp"
#include "engine/output/report/assumptions.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/output/report/page.hpp"
#include "engine/output/report/tenability.hpp"
#include "engine/output/results/summary.hpp"
#include "footfall/version.hpp"

namespace footfall::report {
namespace {

void add_hand_chapter(Page& page, const FinishedRun& run) {
  constexpr std::size_t kMostOpenings = 12;
  page.chapter("Hand calculation", "run-hand");
  add_hand_working(page, run.scene, run.hand,
                   engine::summarise(run.scene, run.outcome).evacuation_time, kMostOpenings);
  if (!run.hand.why_not.empty()) return;
  page.bullets(run.hand.notes);
  page.small_print(hand_method());
}

void add_assumptions_chapter(Page& page, const engine::Scene& scene) {
  const engine::Project& project = study_of(scene).project;
  page.chapter("Assumptions", "assumptions");
  page.bullets(project.assumptions);
  Table table{{{""}, {""}}};
  for (const Assumption& it : assumptions_of(scene)) table.rows.push_back({it.topic, it.text});
  page.table(table);
  if (project.limits.empty()) return;
  page.section("Limits", "limits");
  page.bullets(project.limits);
}

void add_chapters(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                  const Densities& densities) {
  const std::vector<FloorPicture> pictures =
      FloorPicture::of_floors(run.scene, *run.scenario.scene());
  const std::optional<AirSurvey> air = survey_air_of(run, page);
  page.chapter("Plan", "run-plan");
  add_plans(page, pictures);
  add_tenability_chapter(page, run, air, pictures);
  add_times_chapter(page, folder, run);
  add_hand_chapter(page, run);
  add_rooms_chapter(page, folder, run, air);
  add_flows_chapter(page, folder, run);
  add_maps_chapter(page, folder, run, densities, pictures);
  add_remaining_chapter(page, folder, run, pictures);
  add_areas_chapter(page, folder, run);
}

void add_success(Page& page, const FinishedRun& run, const RunReport& report) {
  Markup text = strong(fmt::format(
      "Everyone {}: {} in {}.", report.sheltered > 0 ? "reached an exit or a refuge" : "got out",
      people_phrase(report.people), long_time(report.evacuation_time.value())));
  if (report.sheltered > 0) {
    text += fmt::format(" {} in a refuge, still to be brought out.",
                        counted(report.sheltered, "is", "are"));
  }
  if (report.tenability) text += fmt::format(" {}", all_clear_sentence(*report.tenability));
  const double fire_end = end_of_fires(run.scene);
  const bool is_unknown = outlasts(duration_of(run), fire_end);
  if (is_unknown) {
    text +=
        " " + badge(Tone::kBad, "Fire too short") +
        fmt::format(" Its data end at {:.0f} s, and the air is not known after that.", fire_end);
  }
  const std::string unassessed = unassessed_sentence(run.scene);
  if (!unassessed.empty())
    text += " " + badge(Tone::kPlain, "Partly assessed") + (" " + unassessed);
  const bool is_sure = run.scene.focus.empty() && !is_unknown && unassessed.empty();
  page.notice(is_sure ? Tone::kGood : Tone::kPlain, text);
}

void add_verdict(Page& page, const FinishedRun& run, const RunReport& report) {
  const std::string remaining =
      fmt::format("{} of {}", with_commas(report.people - report.arrived - report.not_appeared),
                  people_phrase(report.people));
  const std::string absent =
      report.not_appeared == 0
          ? ""
          : fmt::format(" {} had yet to appear.", people_phrase(report.not_appeared));
  const Markup whereabouts = link("#run-remaining", "Who and where") + ".";
  const bool is_tenable = !report.tenability || report.tenability->is_tenable();
  if (!is_tenable) {
    const std::string last =
        report.evacuation_time
            ? fmt::format(" The last of {} was out after {}.", people_phrase(report.people),
                          long_time(*report.evacuation_time))
            : "";
    page.notice(Tone::kBad,
                strong(fmt::format("Not tenable: {}.", harm_phrase(*report.tenability))) + last +
                    " " + link("#run-tenability", "Which limits, and where") + ".");
  }
  if (report.evacuation_time) {
    if (is_tenable) add_success(page, run, report);
  } else if (report.cancelled) {
    page.notice(Tone::kBad,
                strong(fmt::format("Interrupted at {:.1f} s, with {} not out.",
                                   report.simulated_time, remaining)) +
                    absent +
                    " There is no evacuation time, and all figures hold only up to then. " +
                    whereabouts);
  } else {
    const char* stuck =
        report.tenability ? "unable to go on, at" : "with no way out, and no event was left, at";
    page.notice(Tone::kBad,
                strong(fmt::format("Not everyone got out: {} remained {} {:.1f} s.", remaining,
                                   report.standstill ? stuck : "at the time limit of",
                                   report.simulated_time)) +
                    absent + " There is no evacuation time. " + whereabouts);
  }
  if (run.scene.focus.empty()) return;
  const auto approximated = std::ranges::count_if(
      run.outcome.people, [](const auto& it) { return it.approximated_time > 0; });
  page.notice(
      Tone::kBad,
      strong("Level of detail was on: do not use these times for design.") +
          fmt::format(
              " Outside the focus nobody queues or counts towards a density. That applied to {}.",
              people_phrase(approximated)));
}

void add_key_figures(Page& page, const FinishedRun& run, const RunReport& report,
                     const Densities& densities, const Inputs& inputs) {
  const Crowding worst = densities.worst();
  const auto place = [&](const engine::FloorPoint& at) {
    return fmt::format("on {} at {}", shortened(run.scene.floors[at.floor].name),
                       coordinates(at.point));
  };
  const std::string peak =
      worst.peak == 0 ? "Nobody was counted"
                      : fmt::format("{:.2f} people per m², Fruin level {}, {}", worst.peak,
                                    fruin_level(worst.peak, run.scene.floors[worst.peak_at.floor]),
                                    place(worst.peak_at));
  Markup congestion = "None: nowhere above 4 people per m²";
  if (const double time = worst.congested_time; time > 0) {
    congestion = (time > kSignificantShare * duration_of(run) ? badge(Tone::kBad, "Significant")
                                                              : Markup("Not significant:")) +
                 fmt::format(" above 4 people per m² for {:.1f} s, or {} of the run, {}", time,
                             percent(time, duration_of(run)), place(worst.congested_at));
  }
  if (worst.jammed_time > 0) {
    congestion += fmt::format("; above 5 per m² for up to {:.1f} s", worst.jammed_time);
  }
  if (!report.evacuation_time) congestion += ". The run is incomplete, so this may not hold.";
  const engine::Settings& settings = run.scene.settings;
  const bool is_tuned =
      std::ranges::any_of(engine::parameter_table(), [&](const engine::ParameterInfo& it) {
        return settings.parameters.*it.member != profile_parameters(settings.profile).*it.member;
      });
  const engine::Study& study = study_of(run.scene);
  Table table{{{""}, {""}}, project_rows(study.project, false)};
  if (!study.scenario.name.empty()) {
    table.rows.push_back({"Scenario", strong(study.scenario.name + ". ") +
                                          study.scenario.description + " " +
                                          changes_of(study.scenario)});
  }
  const Markup by_hand =
      report.hand_time ? fmt::format("{:.1f} s; the simulation differs by ", *report.hand_time) +
                             difference_from_hand(report.evacuation_time, report.hand_time)
                       : "It does not apply";
  table.rows.insert(
      table.rows.end(),
      {{link("#run-hand", "By hand"), by_hand},
       {link("#run-maps", "Peak density"), peak},
       {link("#run-maps", "IMO congestion"), congestion},
       {link("#inputs", "Settings"),
        fmt::format("Model {}, profile {}, seed {}, overrides: {} ", model_name(settings.model),
                    profile_name(settings.profile), settings.seed, inputs.overrides.size()) +
            (is_tuned ? badge(Tone::kBad, "parameters changed") : Markup())},
       {link("#inputs-warnings", "Warnings"),
        inputs.warnings.empty() ? Markup("None")
                                : badge(Tone::kBad, std::to_string(inputs.warnings.size()))},
       {"Made by",
        fmt::format("Footfall {} on the {} back end; state hash ", version(), report.backend) +
            code(report.state_hash)}});
  page.table(table);
  page.small_print(fmt::format(
      "This is one run with one seed{}. Other seeds give other times; RiMEA asks for at least 10 "
      "runs, and IMO for at least 50.",
      report.tenability ? ""
                        : ", with no fire or smoke, so it is not held against any available time"));
}

}  // namespace

void add_plans(Page& page, std::span<const FloorPicture> pictures) {
  Markup plans;
  for (const FloorPicture& picture : pictures) plans += picture.plan();
  page.figures(plans);
  page.small_print(
      "Axes are in metres, and white is walkable at the start. A name that does not fit is left "
      "out, and a very intricate outline is simplified.");
}

void add_run_chapters(Page& page, const std::filesystem::path& folder, const FinishedRun& run) {
  add_chapters(page, folder, run, Densities(run.observer, run.scenario, duration_of(run)));
}

void write_run_report(const std::filesystem::path& folder, const FinishedRun& run,
                      const RunReport& report, const Inputs& inputs) {
  const Densities densities(run.observer, run.scenario, duration_of(run));
  Page page("Evacuation report: " + shortened(run.scene.name, 200));
  add_verdict(page, run, report);
  add_key_figures(page, run, report, densities, inputs);
  add_chapters(page, folder, run, densities);
  add_assumptions_chapter(page, run.scene);
  add_inputs_chapter(page, run.scene, inputs);
  add_scene_text(page, inputs.scene_text);
  engine::write_whole(folder / kReportFile, page.html());
}

}  // namespace footfall::report
