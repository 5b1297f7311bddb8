// Assembles a run's report: the verdict, the key figures and the chapters.

#include "engine/output/report/run_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/output_file.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/page.hpp"
#include "footfall/version.hpp"

namespace footfall::report {
namespace {

void add_chapters(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                  const Densities& densities) {
  const std::vector<FloorPicture> pictures =
      FloorPicture::of_floors(run.scene, *run.scenario.scene());
  page.chapter("Plan", "run-plan");
  Markup plans;
  for (const FloorPicture& picture : pictures) plans += picture.plan();
  page.figures(plans);
  page.small_print(
      "Axes are in metres, and white is walkable at the start. A name with no room is left out, "
      "and a very intricate outline is simplified.");
  add_times_chapter(page, folder, run);
  add_rooms_chapter(page, folder, run);
  add_flows_chapter(page, folder, run);
  add_maps_chapter(page, folder, run, densities, pictures);
  add_remaining_chapter(page, folder, run, pictures);
  add_areas_chapter(page, folder, run);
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
  if (report.evacuation_time) {
    const double time = *report.evacuation_time;
    const std::int64_t seconds = std::llround(time);
    const std::string clock =
        time < 60 ? "" : fmt::format(" ({} min {} s)", seconds / 60, seconds % 60);
    page.notice(run.scene.focus.empty() ? Tone::kGood : Tone::kPlain,
                strong(fmt::format("Everyone got out: {} in {:.1f} s{}.",
                                   people_phrase(report.people), time, clock)));
  } else if (report.cancelled) {
    page.notice(Tone::kBad,
                strong(fmt::format("Interrupted at {:.1f} s, with {} not out.",
                                   report.simulated_time, remaining)) +
                    absent +
                    " There is no evacuation time, and all figures hold only up to then. " +
                    whereabouts);
  } else {
    page.notice(Tone::kBad,
                strong(fmt::format("Not everyone got out: {} remained {} {:.1f} s.", remaining,
                                   report.standstill ? "with no way out, and no event was left, at"
                                                     : "at the time limit of",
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
  const std::vector<Crowding>& worst = densities.worst;
  const auto densest = std::ranges::max_element(worst, {}, &Crowding::peak) - worst.begin();
  const auto longest =
      std::ranges::max_element(worst, {}, &Crowding::congested_time) - worst.begin();
  const auto place = [&](std::ptrdiff_t surface, engine::Point at) {
    return fmt::format("on {} at {}", shortened(run.scene.floors[surface].name), coordinates(at));
  };
  const std::string peak =
      worst[densest].peak == 0
          ? "Nobody was counted"
          : fmt::format("{:.2f} people per m², Fruin level {}, {}", worst[densest].peak,
                        fruin_level(worst[densest].peak, run.scene.floors[densest]),
                        place(densest, worst[densest].peak_at));
  Markup congestion = "None: nowhere above 4 people per m²";
  if (const double time = worst[longest].congested_time; time > 0) {
    congestion =
        (time > kSignificantShare * duration_of(run) ? badge(Tone::kBad, "Significant")
                                                     : Markup("Not significant:")) +
        fmt::format(" above 4 people per m² for {:.1f} s, or {} of the run, {}", time,
                    percent(time, duration_of(run)), place(longest, worst[longest].congested_at));
  }
  if (!report.evacuation_time) congestion += ". The run is incomplete, so this may not hold.";
  const engine::Settings& settings = run.scene.settings;
  const bool is_tuned =
      std::ranges::any_of(engine::parameter_table(), [&](const engine::ParameterInfo& it) {
        return settings.parameters.*it.member != profile_parameters(settings.profile).*it.member;
      });
  page.table(
      {{{""}, {""}},
       {{link("#run-maps", "Peak density"), peak},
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
             code(report.state_hash)}}});
  page.small_print(
      "This is one run with one seed, and it is not held against any required time. Other seeds "
      "give "
      "other times; RiMEA asks for at least 10 runs, and IMO for at least 50.");
}

}  // namespace

void add_run_chapters(Page& page, const std::filesystem::path& folder, const FinishedRun& run) {
  add_chapters(page, folder, run, Densities(run));
}

void write_run_report(const std::filesystem::path& folder, const FinishedRun& run,
                      const RunReport& report, const Inputs& inputs) {
  const Densities densities(run);
  Page page("Evacuation report: " + shortened(run.scene.name, 200));
  add_verdict(page, run, report);
  add_key_figures(page, run, report, densities, inputs);
  add_chapters(page, folder, run, densities);
  add_inputs_chapter(page, run.scene, inputs);
  engine::write_whole(folder / kReportFile, page.html());
}

}  // namespace footfall::report
