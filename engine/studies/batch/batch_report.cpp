#include "engine/studies/batch/batch_report.hpp"

#include <fmt/format.h>

#include "engine/base/output_file.hpp"
#include "engine/output/report/run_report.hpp"
#include "engine/run/prepare.hpp"
#include "engine/run/start.hpp"
#include "engine/simulation/standstill.hpp"
#include "engine/studies/batch/batch_page.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

void add_governing_run(report::Page& page, const std::filesystem::path& folder,
                       const BatchResults& results, const GoverningRun& run,
                       const CompiledCase& shared, const std::function<bool()>& is_cancelled) {
  const Scene scene = shared.with_seed(run.record->seed);
  Prepared prepared = prepare_again(scene, shared.model);
  std::unique_ptr<Scenario> scenario;
  start_on(results.options.backend, [&](std::shared_ptr<kernels::Backend> backend) {
    scenario = std::make_unique<Scenario>(scene, prepared.model, prepared.people, prepared.cues,
                                          std::move(backend));
  });
  const std::vector<Member> members = prepared.take_members();
  const std::optional<Scene> grown = with_exits_and_crowds(scene);
  const Scene& roster = grown ? *grown : scene;
  report::Observer observer(roster);
  Standstill standstill(scene);
  for (observer.observe(*scenario); !scenario->finished() && !standstill.has_come(*scenario);
       observer.observe(*scenario)) {
    if (is_cancelled()) return;
    scenario->step();
  }
  const Outcome outcome = scenario->outcome();

  page.chapter("The governing run", "governing");
  if (outcome.state_hash != run.record->state_hash) {
    page.paragraph("It was made by another build, and this one does not repeat it.");
    return;
  }
  const std::string title = results.study.title_of(*run.one);
  page.paragraph(fmt::format(
      "The chapters from here to the inputs are of one run alone: seed {}{}{}. It {}.",
      run.record->seed, title.empty() ? "" : ", with ", title,
      run.record->has_failed()
          ? fmt::format("left {} inside, the most of its case", run.record->remaining)
          : fmt::format("took {:.1f} s, {}", run.record->evacuation_time(),
                        run.is_worst ? "the longest in its case of those that came to their end"
                                     : "the 95th percentile of its case")));
  report::add_run_chapters(page, folder, {roster, members, *scenario, outcome, observer});
}

}  // namespace

void write_batch_report(const std::filesystem::path& folder, const BatchResults& results,
                        Workshop& workshop, const std::function<bool()>& is_cancelled) {
  report::Page page(results.study.name);
  add_batch_chapters(page, results, folder);
  const GoverningRun run = governing_run(results);
  const Case& shown = run.one != nullptr ? *run.one : results.study.cases.front();
  const std::shared_ptr<const CompiledCase> shared = workshop.compiled(shown.first);
  if (run.record != nullptr && results.maker != build_version()) {
    page.notice(
        report::Tone::kPlain,
        fmt::format("The runs were made by Footfall {}. This one cannot repeat the governing "
                    "run, and the parameters below are its own.",
                    results.maker));
  } else if (run.record != nullptr && results.missing() == 0) {
    try {
      add_governing_run(page, folder, results, run, *shared, is_cancelled);
    } catch (const InputError& error) {
      page.notice(report::Tone::kPlain,
                  fmt::format("The governing run could not be made again here: {}", error.what()));
    }
  }
  const Scene scene =
      shared->with_seed(run.record != nullptr ? run.record->seed : shown.first.seed);
  report::add_inputs_chapter(page, scene,
                             {results.study.text, shown.first.overrides, results.warnings});
  page.small_print(
      fmt::format("The inputs above are those of one run{}. The others' are in runs.csv.",
                  results.study.keys.empty() ? "" : ", with " + results.study.title_of(shown)));
  write_whole(folder / report::kReportFile, page.html());
}

}  // namespace footfall::engine::study
