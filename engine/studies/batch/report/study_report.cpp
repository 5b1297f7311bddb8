// Assembles the report.html of a batch.

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/output_file.hpp"
#include "engine/base/words.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/output/report/margins.hpp"
#include "engine/run/driver.hpp"
#include "engine/studies/batch/report/chapters.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

void add_plan_chapter(Page& page, const BatchResults& results, RunFactory& factory) {
  constexpr std::size_t kMostPlans = 8;
  const Outline& study = results.study;
  const Scene scene = with_exits_and_crowds(factory.compiled(study.cases.front().first)->scene);
  const std::vector<report::FloorPicture> pictures =
      report::FloorPicture::of_floors(scene, scene, {.id = "plan"});
  page.chapter("Plan", "plan");
  if (study.cases.size() > 1) {
    page.paragraph(fmt::format("As in {} 1. Each one's maps show what is closed in it.",
                               lower_case(case_word(study))));
  }
  const std::size_t printed = std::min(pictures.size(), kMostPlans);
  report::add_plans(page, std::span(pictures).first(printed));
  if (printed == pictures.size()) return;
  page.small_print(fmt::format("The other {} floors are in this report's electronic copy.",
                               pictures.size() - printed));
  Page others;
  report::add_plans(others, std::span(pictures).subspan(printed));
  page.fold("The other floors", others);
}

void add_method_chapter(Page& page, const BatchResults& results,
                        std::span<const std::string> hand_notes) {
  page.chapter("Method", "method");
  report::Table table{
      {{""}, {""}},
      {{"Simulation",
        "Each person is a body that walks at a speed of their own, keeps clear of others and of "
        "walls, and queues where an opening is at its capacity. A run is fixed by its seed, and "
        "can be repeated exactly. A person is out on entering an exit or a refuge."},
       {"Places",
        "A place is given by its floor and by x and y in metres, as on the axes of the "
        "plans. A stair and its landings are drawn on the floor from which they rise. "
        "Clearance is looked for once a second."},
       {"Density",
        "People in a window of 2 m by 2 m over its walkable area, as a mean over 5 s. Above 4 per "
        "m² a crowd is congested, which IMO Circular 1533 calls significant if it lasts for over a "
        "tenth of the evacuation. Above 5 per m² it is jammed. Fruin's levels of service run from "
        "A, free walking, to F, shuffling. On a map, white ground had nobody near it, or no such "
        "time."},
       {"By hand", report::hand_method()}}};
  if (!results.air.empty()) table.rows.push_back({"Available time", report::margins_method()});
  table.rows.push_back({"Numbers",
                        "Every run is in runs.csv, every case in cases.csv and summary.json, and "
                        "every room, floor and stair in clearance.csv, beside this report."});
  table.rows.push_back({"Not printed",
                        "This report's electronic copy also holds the model's parameters, the "
                        "scene's text and, for a complete batch, one run in full."});
  page.table(table);
  if (hand_notes.empty()) return;
  page.paragraph("In all the hand calculations:");
  page.bullets(hand_notes);
}

// Those that hold in every case, so that they are printed once.
std::vector<std::string> take_common_notes(std::span<ShownCase> cases) {
  std::vector<std::string> common = cases.front().hand_notes;
  for (const ShownCase& one : cases) {
    std::erase_if(common,
                  [&](const auto& it) { return std::ranges::count(one.hand_notes, it) == 0; });
  }
  for (ShownCase& one : cases) {
    std::erase_if(one.hand_notes,
                  [&](const auto& it) { return std::ranges::count(common, it) > 0; });
  }
  return common;
}

void add_inputs(Page& page, const BatchResults& results, RunFactory& factory, std::size_t index) {
  const Outline& study = results.study;
  const SweepCase& one = study.cases[index];
  const RunRecord* run = governing_run(results.cases[index]).record;
  const Scene scene =
      factory.compiled(one.first)->with_seed(run != nullptr ? run->seed : one.first.seed);
  Page inputs;
  report::add_inputs_chapter(inputs, scene, {study.text, one.first.overrides, results.warnings});
  inputs.small_print(fmt::format("The inputs above are those of one run{}.",
                                 study.title_of(one).empty() ? "" : ", in " + study.title_of(one)));
  report::add_scene_text(inputs, study.text);
  page.fold("Inputs: the model's parameters, all warnings and the scene's text", inputs);
}

}  // namespace

std::vector<std::string> plot_files(const Outline& study) {
  std::vector<std::string> names{std::string(kComparisonFile)};
  for (std::size_t key = 0; key < study.keys.size(); ++key) names.push_back(sweep_file(key));
  for (std::size_t index = 0; index < study.cases.size(); ++index) {
    names.insert(names.end(), {case_file(index, "curve"), case_file(index, "histogram")});
  }
  return names;
}

void write_batch_report(const std::filesystem::path& folder, BatchResults& results,
                        RunFactory& factory, const std::function<bool()>& is_cancelled) {
  const Outline& study = results.study;
  const std::vector<std::size_t> shown = worst_cases(results, kMostShownCases);
  const std::size_t worst = worst_cases(results, 1).front();
  const CaseWork work{folder, results, factory, is_cancelled, shown.size()};
  Page run_chapters;
  std::vector<ShownCase> cases;
  cases.reserve(shown.size());
  for (const std::size_t index : shown) {
    cases.push_back(show_case(work, index, index == worst ? &run_chapters : nullptr));
  }
  const std::vector<std::string> hand_notes = take_common_notes(cases);

  Page page(study.project.title.empty() ? "Evacuation study: " + report::shortened(study.name, 200)
                                        : "Evacuation study");
  add_opening_chapters(page, results, shown, cases);
  if (results.runs() > 0 && results.made_by != build_version()) {
    page.notice(Tone::kPlain,
                fmt::format("The runs were made by Footfall {}. This one cannot repeat them for "
                            "the maps, and the parameters below are its own.",
                            results.made_by));
  }
  add_comparison_chapters(page, results, shown, folder);
  add_plan_chapter(page, results, factory);
  if (shown.size() < study.cases.size()) {
    page.paragraph(fmt::format("Only the {} worst cases have a chapter.", shown.size()));
  }
  for (const ShownCase& one : cases) {
    if (cases.size() > 1) page.start_new_page();
    page.append(one.chapter);
    page.bullets(one.hand_notes);
    page.append(one.maps);
  }
  add_method_chapter(page, results, hand_notes);
  add_inputs(page, results, factory, worst);
  page.fold("The governing run in full", run_chapters);
  write_whole(folder / report::kReportFile, page.html());
}

}  // namespace footfall::engine::study
