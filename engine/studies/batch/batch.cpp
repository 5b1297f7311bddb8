#include <fmt/format.h>

#include "engine/base/threads.hpp"
#include "engine/output/report/run_report.hpp"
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
std::optional<int> threads_of_rank(const Post& post, std::optional<int> asked) {
  if (asked || post.sharers == 1) return asked;
  const int share = static_cast<int>(std::thread::hardware_concurrency()) / post.sharers;
  return std::clamp(share, 1, Threads({}).count());
}

// A batch as its first rank sees it.
class Batch {
 public:
  Batch(const std::filesystem::path& file, const BatchOptions& options, const Post& post)
      : options_(options),
        post_(post),
        threads_(threads_of_rank(post, options.scene.threads)),
        study_(threads_.run([&] { return outline_study(file, options); })),
        journal_(options.out, study_),
        workshop_(file, options.scene.text),
        agenda_(study_, options) {
    require_available(options.backend);
    require_room();
    threads_.run([&] { rehearse_study(study_, workshop_, options.scene); });
    warnings_ = study_.warnings;
    take_runs(journal_, options.out);
    const std::vector<RunRecord> merged = take_merged();
    if (agenda_.done() < agenda_.wanted()) require_own_making();
    report_progress();
    journal_.claim();
    journal_.append(merged);
  }

  void make_runs(Outposts& outposts) {
    std::optional<Job> job = agenda_.next();
    if (!job) return;
    const std::int64_t each = (agenda_.wanted() - agenda_.done() + post_.ranks - 1) / post_.ranks;
    outposts.muster(study_.run_size, each);
    Crew crew(workshop_,
              means_for(options_.backend, threads_.count(), post_.place, post_.sharers,
                        options_.scene.on_warning),
              study_.run_size, each);
    const std::chrono::milliseconds patience(post_.ranks > 1 ? 2 : 100);
    for (std::vector<RunRecord> ended;;) {
      for (; job && crew.busy() < crew.size(); job = agenda_.next()) crew.start(*job);
      for (; job && outposts.has_room(); job = agenda_.next()) outposts.start(*job);
      // Only now, so that nobody waits for the disk.
      journal_.append(ended);
      made_ += std::ssize(ended);
      report_progress();
      if (agenda_.done() == agenda_.wanted() || is_cancelled()) return;
      ended = crew.collect(patience);
      outposts.collect(ended);
      for (const RunRecord& record : ended) note(record);
    }
  }

  BatchReport publish() {
    BatchReport report{study_.name, {}, made_, 0, 0, false};
    journal_.alone([&] {
      // Other shards may have added to the folder.
      if (options_.shards > 1) journal_.read([&](const RunRecord& it) { note(it); });
      BatchResults results{study_, options_, agenda_.results(), {}, is_cancelled_, maker_};
      warn_of_runs(results);
      results.warnings = warnings_;
      ResultFolder folder(options_.out, ResultKind::kBatch);
      threads_.run([&] {
        write_batch_report(folder.staging(), results, workshop_, [&] { return is_cancelled(); });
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
    for (const std::string_view name : {kRunsFile, kCasesFile, report::kReportFile}) {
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
    if (maker_.empty()) maker_ = build_version();
    if (maker_ == build_version()) return;
    throw InputError(fmt::format(
        "the batch for \"{}\" has runs made by Footfall {}, and cannot take any by Footfall {}, "
        "whose results may differ. Make all its runs afresh in a new folder, or go on with the "
        "Footfall that began it. Those that it has can still be reported and merged.",
        options_.out.string(), maker_, build_version()));
  }

  bool note(const RunRecord& record) {
    if (maker_.empty()) maker_ = record.version;
    if (record.version == maker_) return agenda_.note(record);
    throw InputError(
        fmt::format("the runs for \"{}\" were made by Footfall {} and by Footfall {}, whose "
                    "results may differ. "
                    "Make them all afresh in a new folder, or keep only the journal files of one.",
                    options_.out.string(), maker_, record.version));
  }

  // Another build's report of the same runs has the governing run, which this one cannot repeat.
  [[nodiscard]] bool is_reported_by_its_maker(const std::filesystem::path& staging) const {
    if (maker_ == build_version()) return false;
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
        options_.out.string(), maker_));
  }

  void warn(std::string warning) {
    if (options_.scene.on_warning) options_.scene.on_warning(warning);
    warnings_.push_back(std::move(warning));
  }

  void report_progress() const {
    if (options_.on_progress) options_.on_progress(agenda_.done(), agenda_.wanted());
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
    if (options_.merge.empty() || agenda_.done() == agenda_.wanted()) return fresh;
    throw InputError(fmt::format(
        "the folders to merge lack {} of the {} runs, the first with seed {}. Name the folder of "
        "every shard, and give the command of each unfinished one again.",
        agenda_.wanted() - agenda_.done(), agenda_.wanted(), agenda_.next().value().seed));
  }

  void warn_of_runs(const BatchResults& results) {
    const RunRecord* stopped = nullptr;
    std::vector<const RunRecord*> squeezed;
    std::int64_t unconverged = 0;
    for (const CaseRuns& own : results.cases) {
      if (options_.converge && own.missing == 0 && !own.report.converged) ++unconverged;
      for (const RunRecord* run : own.runs) {
        if (stopped == nullptr && !run->error.empty()) stopped = run;
        if (run->squeezes > 0) squeezed.push_back(run);
      }
    }
    if (stopped != nullptr) {
      warn(fmt::format("an error stopped {} of the runs, first with seed {}: {}", results.errors(),
                       stopped->seed, stopped->error));
    }
    if (!squeezed.empty()) {
      warn(fmt::format(
          "in {} of the runs, bodies passed through each other to end a deadlock, which makes the "
          "time too short. \"footfall run\" gives the places; the first has seed {}.",
          squeezed.size(), squeezed.front()->seed));
    }
    if (unconverged > 0) {
      warn(fmt::format(
          "{} of the cases did not converge in {} runs. Allow more; it takes at least 59.",
          unconverged, options_.runs));
    }
    if (!maker_.empty() && maker_ != build_version()) {
      warn(
          fmt::format("the runs were made by Footfall {}, whose model may differ from that of this "
                      "one, {}. For this one's results, start in a new folder.",
                      maker_, build_version()));
    }
    if (const std::int64_t uncounted = results.uncounted_failures(); uncounted > 0) {
      warn(
          fmt::format("of the runs past those at which their case converged, {} failed. Give the "
                      "command without --converge to count them.",
                      uncounted));
    }
  }

  const BatchOptions& options_;
  const Post& post_;
  Threads threads_;
  Study study_;
  Journal journal_;
  Workshop workshop_;
  Agenda agenda_;
  std::vector<std::string> warnings_;
  std::string maker_;  // of all the runs so far
  std::int64_t made_ = 0;
  bool is_cancelled_ = false;
};

}  // namespace

std::optional<BatchReport> run_batch_among(Post& post, const std::filesystem::path& file,
                                           const BatchOptions& options) try {
  if (post.rank > 0) {
    Workshop workshop(file, options.scene.text);
    std::optional<Threads> threads;
    serve_as_outpost(post, workshop, [&] {
      threads.emplace(threads_of_rank(post, options.scene.threads));
      return means_for(options.backend, threads->count(), post.place, post.sharers, {});
    });
    return {};
  }
  std::optional<Outposts> outposts(post);
  Batch batch(file, options, post);
  batch.make_runs(*outposts);
  outposts.reset();
  return batch.publish();
} catch (const kernels::MemoryShortage& shortage) {
  throw InputError(fmt::format("{}: {}.", file.string(), shortage.what()));
}

}  // namespace footfall::engine::study
