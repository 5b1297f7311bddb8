// The chapter of one case: what its runs have in common, and its governing run made again.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/output/report/chapters.hpp"
#include "engine/output/report/density_maps.hpp"
#include "engine/output/report/hand_chapter.hpp"
#include "engine/output/report/margins.hpp"
#include "engine/output/report/tenability.hpp"
#include "engine/studies/batch/report/chapters.hpp"
#include "engine/studies/batch/watched_run.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

// These keep a case to a few printed pages.
constexpr std::size_t kMostListedRows = 12;
constexpr std::size_t kMostListedOpenings = 6;
constexpr std::size_t kMostMappedFloors = 6;
constexpr std::size_t kMostMappedFloorsInAll = 40;

void add_ways_out(Page& page, const SweepCase& one, const CaseRuns& own) {
  const std::vector<MeanUse> exits = mean_exit_use(one, own);
  std::vector<std::size_t> order(exits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t it) { return exits[it].people; });
  order.resize(std::min(order.size(), kMostListedRows));
  report::Table table{{{"Exit"},
                       {"People, mean", true},
                       {"Last out (s), mean", true},
                       {"Flow from first to last (1/s), mean", true}}};
  for (const std::size_t exit : order) {
    const auto& [people, last, flow] = exits[exit];
    table.rows.push_back({report::shortened(one.exits[exit]), tenths(people), tenths(last),
                          report::fixed(flow.value_or(kNeverOut), 2)});
  }
  page.table(table);
  report::note_omissions(page, order.size(), exits.size(), "exits, the busiest", "summary.json");
}

void add_failed_runs(Page& page, const CaseRuns& own) {
  report::Table table{
      {{"Failed seed", true}, {"Left inside", true}, {"Where the most were, and why"}}};
  for (const RunRecord* run : own.runs) {
    if (!run->has_failed() || table.rows.size() == kMostListedRows) continue;
    std::string where = run->error;
    for (auto [count, reason, floor, x, y] : run->stuck) {
      std::ranges::replace(reason, '_', ' ');
      where += fmt::format("{}{} ({}) on {} at ({:.1f}, {:.1f})", where.empty() ? "" : "; ", count,
                           reason, floor, x, y);
    }
    table.rows.push_back({std::to_string(run->seed),
                          run->error.empty() ? std::to_string(run->remaining) : "–", where});
  }
  page.table(table);
  report::note_omissions(page, table.rows.size(), own.report.failed, "failed runs", kRunsFile);
}

void add_queues(Page& page, const CaseRuns& own, const std::string& anchor) {
  if (!std::ranges::any_of(own.runs, &RunRecord::is_measured)) return;
  const std::vector<QueueSpread> queues = queue_spreads(own);
  page.section("The openings that govern", anchor + "-openings");
  if (queues.empty()) return page.paragraph("In 95 % of the runs, no opening held anyone up.");
  report::Table table{{{"Opening"},
                       {"Place"},
                       {"Clear width (m)", true},
                       {"Capacity (1/s)", true},
                       {"People, mean", true},
                       {"Longest queue (people)", true},
                       {"Longest wait (s)", true}}};
  std::set<std::string> labels;
  for (const QueueSpread& it : queues) {
    if (table.rows.size() == kMostListedOpenings) break;
    if (report::is_repeated(it.opening->opening, labels)) continue;
    table.rows.push_back({it.opening->opening, it.opening->place,
                          report::fixed(it.opening->width, 2),
                          report::fixed(it.opening->capacity, 2), report::fixed(it.passed, 0),
                          report::fixed(it.queue, 0), report::fixed(it.wait, 0)});
  }
  page.table(table);
  page.small_print(
      "Those with the longest waits, and of a stair its worst flight. A wait is the time that one "
      "person loses before an opening, also in a queue that backs up from the next. Queues and "
      "waits are 95th percentiles over the runs.");
}

void add_congestion(Page& page, const report::FinishedRun& run,
                    std::span<const report::FloorPicture> pictures, std::size_t most_floors) {
  const report::Densities densities(run.observer, run.scenario, duration_of(run));
  report::add_crowding_table(page, run, densities, kMostListedOpenings);
  std::vector<report::DensityMaps> floors;
  for (const report::FloorPicture& picture : pictures) {
    if (floors.emplace_back(run.scene, densities, picture).worst().peak == 0) floors.pop_back();
  }
  std::vector<std::size_t> order(floors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t it) {
    return std::pair(floors[it].worst().congested_time, floors[it].worst().peak);
  });
  order.resize(std::min(order.size(), most_floors));
  std::ranges::sort(order);
  Markup maps;
  for (const std::size_t floor : order) {
    maps += floors[floor].peak_density();
    maps += floors[floor].congestion(duration_of(run));
  }
  page.figures(maps);
  report::note_worst_shown(page, order.size(), floors.size(), "floors, as maps");
}

class CaseChapter {
 public:
  CaseChapter(const CaseWork& work, std::size_t index)
      : work_(work),
        index_(index),
        study_(work.results.study),
        one_(study_.cases[index]),
        own_(work.results.cases[index]),
        governing_(governing_run(own_)),
        anchor_(fmt::format("case-{}", index + 1)),
        title_(study_.title_of(one_).empty() ? "The runs"
                                             : fmt::format("{} {}: {}", case_word(study_),
                                                           index + 1, study_.title_of(one_))) {}

  ShownCase write(Page* run_chapters) {
    const std::shared_ptr<const CompiledCase> shared = work_.factory.compiled(one_.first);
    shown_.assumptions = report::assumptions_of(with_exits_and_crowds(shared->scene));
    add_runs(shared->scene);
    if (governing_.record == nullptr || work_.results.missing() > 0) return std::move(shown_);
    try {
      add_governing_run(*shared, run_chapters);
    } catch (const InputError& error) {
      page().notice(Tone::kPlain, fmt::format("The governing run could not be made again here: {}",
                                              error.what()));
    }
    return std::move(shown_);
  }

 private:
  Page& page() { return shown_.chapter; }

  void add_runs(const Scene& scene) {
    page().chapter(title_, anchor_);
    if (study_.has_scenarios()) page().paragraph(variation_of(study_, one_));
    const Verdict verdict = verdict_of(one_, own_);
    page().notice(verdict.tone, report::strong(verdict.headline + ". ") + verdict.reasons);
    if (own_.runs.empty()) return;
    std::vector charts{banded_curve(own_), histogram_of_runs(own_)};
    report::write_csv(work_.folder / case_file(index_, "curve"), charts[0], "time", "percent_out");
    report::write_csv(work_.folder / case_file(index_, "histogram"), charts[1], "time", "runs");
    if (own_.report.failed == own_.report.runs) charts.pop_back();
    page().charts(charts);
    add_ways_out(page(), one_, own_);
    add_failed_runs(page(), own_);
    add_queues(page(), own_, anchor_);
    if (!own_.report.tenability) return;
    page().section("Tenability, over all runs", anchor_ + "-tenability");
    report::add_limits_table(page(), scene.tenability, *own_.report.tenability,
                             "Most people past it in one run");
  }

  void add_governing_run(const CompiledCase& shared, Page* run_chapters) {
    const Scene scene = shared.with_seed(governing_.record->seed);
    Prepared prepared = place_people(scene, shared.model);
    const HandCalculation hand = calculate_by_hand(scene, shared.model, prepared.people);
    own_.report.hand_time = report::total_of(hand);
    shown_.hand_notes = hand.notes;
    page().section("Hand calculation", anchor_ + "-hand");
    report::add_hand_working(page(), scene, hand, own_.report.p95, kMostListedOpenings);
    if (work_.results.made_by == build_version()) repeat(scene, prepared, hand, run_chapters);
  }

  void repeat(const Scene& scene, Prepared& prepared, const HandCalculation& hand,
              Page* run_chapters) {
    std::optional<Driver> driver;
    start_on(work_.results.options.backend, prepared.headcount(),
             [&](std::shared_ptr<kernels::Backend> backend) {
               driver.emplace(scene, prepared, std::move(backend));
             });
    const std::vector<Member> members = prepared.take_members();
    WatchedRun watched(scene, *driver, report::Observer::Purpose::kWholeReport);
    if (!watched.run(work_.is_cancelled)) {
      return shown_.maps.notice(Tone::kPlain,
                                "The batch was interrupted before these maps were made.");
    }
    if (watched.outcome().state_hash != governing_.record->state_hash) {
      return shown_.maps.notice(Tone::kPlain,
                                "There are no maps: the governing run did not repeat.");
    }
    const Scene whole = with_exits_and_crowds(scene);
    const std::vector<RoomReport> rooms = watched.rooms();
    const report::FinishedRun run{whole,
                                  members,
                                  driver->scenario(),
                                  watched.outcome(),
                                  watched.observer(),
                                  rooms,
                                  watched.places(),
                                  watched.clearances(),
                                  hand};
    add_maps(run);
    if (run_chapters == nullptr) return;
    run_chapters->paragraph(fmt::format("These chapters are of one run alone: {}. {}.",
                                        governing_.description, title_));
    report::add_run_chapters(*run_chapters, work_.folder, run);
  }

  void add_maps(const report::FinishedRun& run) {
    const std::string seed = fmt::format("seed {}", governing_.record->seed);
    const std::vector<report::FloorPicture> pictures = report::FloorPicture::of_floors(
        run.scene, *run.scenario.scene(),
        {anchor_, fmt::format("{} ({})", report::shortened(title_, 54), seed),
         1.0 / static_cast<double>(work_.shown)});
    const std::size_t floors =
        std::clamp<std::size_t>(kMostMappedFloorsInAll / work_.shown, 1, kMostMappedFloors);
    const std::optional<report::AirSurvey> air = survey_air_of(run, shown_.maps);
    if (air) {
      const std::vector<Spread> spreads = clearance_spreads(one_, own_);
      std::vector<report::Clearance> required(spreads.size());
      std::ranges::transform(spreads, required.begin(), required_time);
      shown_.maps.section("Available against required time", anchor_ + "-margins");
      shown_.maps.paragraph(fmt::format(
          "A required time is the 95th percentile of the place's clearance time. The last column "
          "and the maps are of one run: {}.",
          governing_.description));
      report::add_margins_table(shown_.maps, *air, run.places, required, kMostListedRows);
      report::add_margin_maps(shown_.maps, *air, pictures, floors);
      work_.results.air[index_] = air->places;
    }
    if (!run.outcome.refuges.empty()) {
      shown_.maps.section(fmt::format("Refuges, with {}", seed), anchor_ + "-refuges");
      report::add_refuges_table(shown_.maps, run.scene, run.outcome, air);
    }
    shown_.maps.section("Congestion", anchor_ + "-maps");
    shown_.maps.paragraph(fmt::format("In one run: {}.", governing_.description));
    add_congestion(shown_.maps, run, pictures, floors);
  }

  const CaseWork& work_;
  std::size_t index_;
  const Outline& study_;
  const SweepCase& one_;
  CaseRuns& own_;
  GoverningRun governing_;
  std::string anchor_;
  std::string title_;
  ShownCase shown_;
};

}  // namespace

std::string case_file(std::size_t index, std::string_view chart) {
  return fmt::format("report.case-{}-{}.csv", index + 1, chart);
}

ShownCase show_case(const CaseWork& work, std::size_t index, Page* run_chapters) {
  return CaseChapter(work, index).write(run_chapters);
}

}  // namespace footfall::engine::study
