#include "footfall/batch.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/api/start.hpp"
#include "engine/api/threads.hpp"
#include "engine/report/run_report.hpp"
#include "engine/results/result_folder.hpp"
#include "engine/study/batch_report.hpp"
#include "engine/study/journal.hpp"
#include "engine/study/outposts.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::study {
namespace {

// The post of a batch in one process.
class NoPost final : public Post {
 public:
  void send(int /*to*/, std::string_view /*text*/) override {}
  std::optional<Letter> receive() override { return {}; }
};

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
    const std::vector<std::string> names{std::string(kRunsFile), std::string(kCasesFile),
                                         std::string(kSummaryFile),
                                         std::string(report::kReportFile)};
    require_usable_folder(options.out, names);
    threads_.run([&] { rehearse_study(study_, workshop_, options.scene); });
    warnings_ = study_.warnings;
    take_runs(journal_, options.out);
    const std::vector<RunRecord> merged = take_merged();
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
      for (const RunRecord& record : ended) agenda_.note(record);
    }
  }

  BatchReport publish() {
    BatchReport report{study_.name, {}, made_, 0, 0, false};
    journal_.alone([&] {
      // Other shards may have added to the folder.
      if (options_.shards > 1) journal_.read([&](const RunRecord& it) { agenda_.note(it); });
      BatchResults results{study_, options_, agenda_.results(), {}, is_cancelled_};
      warn_of_runs(results);
      results.warnings = warnings_;
      ResultFolder folder(options_.out);
      threads_.run([&] {
        write_batch_report(folder.staging(), results, workshop_, [&] { return is_cancelled(); });
      });
      write_batch_tables(folder.staging(), results);
      folder.publish(kSummaryFile, listed_report_files(options_.out));
      for (const CaseRuns& own : results.cases) report.cases.push_back(own.report);
      report.failed = results.failed() + results.uncounted_failures();
      report.missing = results.missing();
      report.cancelled = is_cancelled_;
    });
    return report;
  }

 private:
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
      if (agenda_.note(record) && fresh != nullptr) fresh->push_back(record);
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
    std::set<std::string> others;
    const RunRecord* stopped = nullptr;
    std::int64_t unconverged = 0;
    for (const CaseRuns& own : results.cases) {
      if (options_.converge && own.missing == 0 && !own.report.converged) ++unconverged;
      for (const RunRecord* run : own.runs) {
        others.insert(run->version);
        if (stopped == nullptr && !run->error.empty()) stopped = run;
      }
    }
    if (stopped != nullptr) {
      warn(fmt::format("an error stopped {} of the runs, first with seed {}: {}", results.errors(),
                       stopped->seed, stopped->error));
    }
    if (unconverged > 0) {
      warn(fmt::format(
          "{} of the cases did not converge in {} runs. Allow more; it takes at least 59.",
          unconverged, options_.runs));
    }
    others.erase(std::string(version()));
    if (!others.empty()) {
      warn(
          fmt::format("some runs were made by Footfall {}, whose results may differ from this "
                      "release's. For runs of one release, start in a new folder.",
                      fmt::join(others, " and ")));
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

namespace footfall {

BatchReport run_batch(const std::filesystem::path& file, const BatchOptions& options) {
  engine::study::NoPost post;
  return engine::study::run_batch_among(post, file, options).value();
}

}  // namespace footfall
