// Runs a batch: takes in earlier runs, hands out the rest, and publishes the results.

#include <fmt/format.h>

#include "engine/base/threads.hpp"
#include "engine/output/report/run_report.hpp"
#include "engine/output/report/tenability.hpp"
#include "engine/output/results/result_folder.hpp"
#include "engine/run/driver.hpp"
#include "engine/studies/batch/batch_results.hpp"
#include "engine/studies/batch/journal.hpp"
#include "engine/studies/batch/remote_workers.hpp"
#include "footfall/batch.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

// Ranks that are not bound to cores would otherwise each take them all.
std::optional<int> threads_of_rank(const Transport& transport, std::optional<int> asked) {
  if (asked || transport.local_ranks == 1) return asked;
  const int share = static_cast<int>(std::thread::hardware_concurrency()) / transport.local_ranks;
  return std::clamp(share, 1, Threads({}).count());
}

// A batch as its first rank sees it.
class Batch {
 public:
  Batch(const std::filesystem::path& file, const BatchOptions& options, const Transport& transport)
      : options_(options),
        transport_(transport),
        threads_(threads_of_rank(transport, options.scene.threads)),
        study_(threads_.run([&] { return outline_study(file, options); })),
        journal_(options.out, study_),
        factory_(file, options.scene.text),
        scheduler_(study_, options) {
    require_available(options.backend);
    require_room();
    threads_.run([&] { rehearse_study(study_, factory_, options.scene); });
    warnings_ = study_.warnings;
    take_runs(journal_, options.out);
    const std::vector<RunRecord> merged = take_merged();
    if (scheduler_.done() < scheduler_.wanted()) require_own_making();
    report_progress();
    journal_.claim();
    journal_.append(merged);
  }

  void make_runs(RemoteWorkers& remote) {
    std::optional<Job> job = scheduler_.next();
    if (!job) return;
    const std::int64_t each =
        (scheduler_.wanted() - scheduler_.done() + transport_.ranks - 1) / transport_.ranks;
    remote.start_pools(study_.run_size, each);
    WorkerPool pool(factory_,
                    {options_.backend, threads_.count(), transport_.local_rank,
                     transport_.local_ranks, options_.scene.on_warning},
                    study_.run_size, each);
    const std::chrono::milliseconds timeout(transport_.ranks > 1 ? 2 : 100);
    for (std::vector<RunRecord> ended;;) {
      for (; job && pool.busy() < pool.size(); job = scheduler_.next()) pool.start(*job);
      for (; job && remote.has_room(); job = scheduler_.next()) remote.start(*job);
      // After handing out jobs, so that no worker waits for the disk.
      journal_.append(ended);
      made_ += std::ssize(ended);
      report_progress();
      if (scheduler_.done() == scheduler_.wanted() || is_cancelled()) return;
      ended = pool.collect(timeout);
      remote.collect(ended);
      for (const RunRecord& record : ended) note(record);
    }
  }

  BatchReport publish() {
    BatchReport report{study_.name, {}, made_, 0, 0, false};
    journal_.alone([&] {
      // Other shards may have added to the folder.
      if (options_.shards > 1) journal_.read([&](const RunRecord& it) { note(it); });
      BatchResults results{study_, options_, scheduler_.results(), {}, is_cancelled_, made_by_};
      warn_of_runs(results);
      results.warnings = warnings_;
      ResultFolder folder(options_.out, ResultKind::kBatch);
      threads_.run([&] {
        write_batch_report(folder.staging(), results, factory_, [&] { return is_cancelled(); });
      });
      write_batch_tables(folder.staging(), results);
      if (!is_reported_by_its_maker(folder.staging())) folder.publish();
      for (const CaseRuns& own : results.cases) report.cases.push_back(own.report);
      report.failed = results.failed() + results.uncounted_failures();
      report.missing = results.missing();
      report.cancelled = is_cancelled_;
    });
    return report;
  }

 private:
  void require_room() const {
    std::vector<std::string> names = plot_files(study_);
    for (const std::string_view name :
         {kRunsFile, kCasesFile, kClearanceFile, report::kReportFile}) {
      names.emplace_back(name);
    }
    names.insert(names.end(), report::kRunCsvFiles.begin(), report::kRunCsvFiles.end());
    const std::vector inputs(study_.inputs.begin(), study_.inputs.end());
    const auto check = [&] {
      require_room_for_results(options_.out, ResultKind::kBatch, names, inputs);
    };
    // Another shard may be replacing the results just now.
    journal_.exists() ? journal_.alone(check) : check();
  }

  // Two builds may differ in their model, so their runs are never pooled.
  void require_own_making() {
    if (made_by_.empty()) made_by_ = build_version();
    if (made_by_ == build_version()) return;
    throw InputError(fmt::format(
        "the batch for \"{}\" has runs made by Footfall {}, and cannot take any by Footfall {}, "
        "whose results may differ. Make all its runs afresh in a new folder, or go on with the "
        "Footfall that began it. Those that it has can still be reported and merged.",
        options_.out.string(), made_by_, build_version()));
  }

  bool note(const RunRecord& record) {
    if (made_by_.empty()) made_by_ = record.version;
    if (record.version == made_by_) return scheduler_.note(record);
    throw InputError(
        fmt::format("the runs for \"{}\" were made by Footfall {} and by Footfall {}, whose "
                    "results may differ. "
                    "Make them all afresh in a new folder, or keep only the journal files of one.",
                    options_.out.string(), made_by_, record.version));
  }

  // Another build's report of the same runs has the governing run, which this one cannot repeat.
  [[nodiscard]] bool is_reported_by_its_maker(const std::filesystem::path& staging) const {
    if (made_by_ == build_version()) return false;
    const EarlierResults earlier(options_.out, ResultKind::kBatch);
    const auto is_the_same = [&](std::string_view name) {
      return earlier.intact().contains(std::string(name)) &&
             checksum_of(staging / name) == checksum_of(options_.out / name);
    };
    if (!earlier.intact().contains(std::string(report::kReportFile))) return false;
    if (is_the_same(kRunsFile) && is_the_same(kCasesFile)) return true;
    if (!earlier.intact().contains(std::string(report::kRunCsvFiles.front()))) return false;
    throw InputError(fmt::format(
        "the report in \"{0}\" has a governing run by Footfall {1}, which this one cannot repeat. "
        "To report on other runs of it, give a new --out and --merge \"{0}\".",
        options_.out.string(), made_by_));
  }

  void warn(std::string warning) {
    if (options_.scene.on_warning) options_.scene.on_warning(warning);
    warnings_.push_back(std::move(warning));
  }

  void report_progress() const {
    if (options_.on_progress) options_.on_progress(scheduler_.done(), scheduler_.wanted());
  }

  bool is_cancelled() {
    is_cancelled_ = is_cancelled_ || (options_.cancelled && options_.cancelled());
    return is_cancelled_;
  }

  // Adds those that are new to `fresh`, if it is given.
  void take_runs(const Journal& journal, const std::filesystem::path& folder,
                 std::vector<RunRecord>* fresh = nullptr) {
    const std::int64_t damaged = journal.read([&](const RunRecord& record) {
      if (note(record) && fresh != nullptr) fresh->push_back(record);
    });
    if (damaged == 0 || !options_.scene.on_warning) return;
    options_.scene.on_warning(fmt::format(
        "the journal in \"{}\" is damaged in {} of its lines; their runs are taken as not made.",
        folder.string(), damaged));
  }

  std::vector<RunRecord> take_merged() {
    std::vector<RunRecord> fresh;
    for (const std::filesystem::path& folder : options_.merge) {
      const Journal other(folder, study_);
      if (!other.exists()) {
        throw InputError(fmt::format("\"{}\" holds no batch to merge. Name the --out of a shard.",
                                     folder.string()));
      }
      take_runs(other, folder, &fresh);
    }
    if (options_.merge.empty() || scheduler_.done() == scheduler_.wanted()) return fresh;
    throw InputError(fmt::format(
        "the folders to merge lack {} of the {} runs, the first with seed {}. Name the folder of "
        "every shard, and give the command of each unfinished one again.",
        scheduler_.wanted() - scheduler_.done(), scheduler_.wanted(),
        scheduler_.next().value().seed));
  }

  void warn_of_runs(const BatchResults& results) {
    const RunRecord* stopped = nullptr;
    std::vector<const RunRecord*> squeezed;
    std::string squeezed_case;
    std::int64_t outlasting = 0;
    std::int64_t unconverged = 0;
    for (const CaseRuns& own : results.cases) {
      const SweepCase& one = study_.cases[&own - results.cases.data()];
      if (options_.converge && own.missing == 0 && !own.report.converged) ++unconverged;
      for (const RunRecord* run : own.runs) {
        if (stopped == nullptr && !run->error.empty()) stopped = run;
        outlasting += report::outlasts(run->duration, one.end_of_fires) ? 1 : 0;
        if (run->squeezes == 0) continue;
        if (squeezed.empty()) squeezed_case = study_.title_of(one);
        squeezed.push_back(run);
      }
    }
    if (stopped != nullptr) {
      warn(fmt::format("an error stopped {} of the runs, first with seed {}: {}", results.errors(),
                       stopped->seed, stopped->error));
    }
    if (!squeezed.empty()) {
      warn(fmt::format(
          "in {} of the runs, bodies passed through each other to end a deadlock, which makes the "
          "time too short. \"footfall run\" gives the places; the first has seed {}{}.",
          squeezed.size(), squeezed.front()->seed,
          squeezed_case.empty() ? "" : ", in the case \"" + squeezed_case + '"'));
    }
    if (outlasting > 0) {
      warn(fmt::format(
          "{} of the runs went on after the end of a fire's data, and its last frame stands for "
          "the rest. Run FDS for longer.",
          outlasting));
    }
    if (unconverged > 0) {
      warn(fmt::format(
          "{} of the cases did not converge in {} runs. Allow more; it takes at least 59.",
          unconverged, options_.runs));
    }
    if (!made_by_.empty() && made_by_ != build_version()) {
      warn(
          fmt::format("the runs were made by Footfall {}, whose model may differ from that of this "
                      "one, {}. For this one's results, start in a new folder.",
                      made_by_, build_version()));
    }
    if (const std::int64_t uncounted = results.uncounted_failures(); uncounted > 0) {
      warn(
          fmt::format("of the runs past those at which their case converged, {} failed. Give the "
                      "command without --converge to count them.",
                      uncounted));
    }
  }

  const BatchOptions& options_;
  const Transport& transport_;
  Threads threads_;
  Outline study_;
  Journal journal_;
  RunFactory factory_;
  Scheduler scheduler_;
  std::vector<std::string> warnings_;
  std::string made_by_;  // the build that made all the runs so far
  std::int64_t made_ = 0;
  bool is_cancelled_ = false;
};

}  // namespace

std::optional<BatchReport> run_batch_among(Transport& transport, const std::filesystem::path& file,
                                           const BatchOptions& options) try {
  if (transport.rank > 0) {
    RunFactory factory(file, options.scene.text);
    std::optional<Threads> threads;
    serve_as_remote_worker(transport, factory, [&] {
      threads.emplace(threads_of_rank(transport, options.scene.threads));
      return Resources{
          options.backend, threads->count(), transport.local_rank, transport.local_ranks, {}};
    });
    return {};
  }
  std::optional<RemoteWorkers> remote(transport);
  Batch batch(file, options, transport);
  batch.make_runs(*remote);
  remote.reset();
  return batch.publish();
} catch (const kernels::MemoryShortage& shortage) {
  refuse_as_too_large(file, shortage);
}

}  // namespace footfall::engine::study
