// The `footfall` program: carries out a command, or hands it to another program.

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "arguments.hpp"
#include "batch_command.hpp"
#include "footfall/doctor.hpp"
#include "hand_over.hpp"
#include "program.hpp"
#include "progress_bar.hpp"
#include "verdict.hpp"

namespace footfall::cli {
namespace {

void print_report(const RunReport& report, const std::filesystem::path& out) {
  const std::string title = with_scenario(report.name, report.scenario);
  const std::string people = counted(report.people, "person", "people");
  if (report.evacuation_time) {
    const bool is_tenable = !report.tenability || report.tenability->is_tenable();
    fmt::print("{}: {} out{} in {:.1f} s{}\n", title, people,
               report.sheltered > 0 ? fmt::format(" or in a refuge ({})", report.sheltered) : "",
               *report.evacuation_time, is_tenable ? "" : ", but it is NOT TENABLE");
  } else {
    const char* stuck = report.tenability ? "none of them can go on"
                                          : "none of them has a way out, and no event is left";
    const char* end = report.standstill ? stuck : "max_time";
    fmt::print(
        "{}: {} of {} still inside{} after {:.1f} s ({}{})\n", title,
        report.people - report.arrived - report.not_appeared, people,
        report.not_appeared > 0 ? fmt::format(", and {} yet to appear,", report.not_appeared) : "",
        report.simulated_time, report.cancelled ? "interrupted" : end,
        report.cancelled ? "" : "; summary.json says where and why");
  }
  if (report.tenability) fmt::print("Tenability: {}\n", describe_tenability(*report.tenability));
  if (report.hand_time) fmt::print("The SFPE hand calculation gives {:.1f} s\n", *report.hand_time);
  fmt::print("Set up in {:.2f} s and stepped in {:.2f} s ({}, {})\n", report.setup_seconds,
             report.step_seconds, report.backend, counted(report.threads, "thread", "threads"));
  if (!report.backend_reason.empty()) fmt::print("No GPU was used: {}\n", report.backend_reason);
  fmt::print("Results are in {}\n", out.string());
}

RunReport run_with_progress(const RunCommand& command) {
  ProgressBar bar(!command.quiet);
  RunOptions options = command.options;
  if (options.checkpoint_every || options.resume) take_termination_for_interrupt();
  options.scene.on_warning = print_warning;
  options.cancelled = interrupted;
  options.on_progress = [&bar](const Progress& progress) {
    defer_interrupt();  // from the first report on, there are results to save
    bar.update(progress);
  };
  return run_scene(command.scene, options);
}

void print_openings(const CheckReport& report) {
  constexpr std::size_t kMostListed = 12;
  if (!report.openings.empty()) {
    fmt::print("\n{}, with the people whose shortest way they are on:\n",
               with_scenario("Openings", report.scenario));
    fmt::print("{:>8} {:>11} {:>8} {:>8}  {}\n", "width", "capacity", "people", "time", "opening");
  }
  const std::size_t listed = std::min(report.openings.size(), kMostListed);
  for (const OpeningReport& it : std::span(report.openings).first(listed)) {
    fmt::print("{:6.2f} m {:8.2f} /s {:8} {:6.0f} s  {}{} at ({:.1f}, {:.1f}){}\n", it.width,
               it.capacity, it.people, static_cast<double>(it.people) / it.capacity, it.kind,
               it.name.empty() ? "" : fmt::format(" {:?}", it.name), it.x, it.y,
               report.floors > 1 && it.floor != it.name ? fmt::format(" on {:?}", it.floor) : "");
  }
  if (listed < report.openings.size()) {
    fmt::print("and {} more that need less time\n", report.openings.size() - listed);
  }
  for (const std::string& name : report.unlimited_exits) {
    fmt::print(
        "Exit {:?} stands free of walls, so there is no limit to its flow. If it is a door, "
        "give it a \"width\".\n",
        name);
  }
}

void print_readiness(const CheckReport& report) {
  std::string verdict = report.is_ready ? "is ready to run" : "needs mending, as the warnings say";
  if (report.cut_off > 0) {
    verdict = "has " + counted(report.cut_off, "person", "people") + " cut off";
  }
  fmt::print("{}{} {}: {}, {}, {}, {:.0f} m2 walkable\n",
             with_scenario(report.name, report.scenario), report.scenario.empty() ? "" : ",",
             verdict, counted(report.people, "person", "people"),
             counted(report.exits, "exit", "exits"), counted(report.floors, "floor", "floors"),
             report.walkable_area);
}

ExitStatus execute(const RunCommand& command) {
  if (command.fps_given && !command.options.trajectories) {
    print_warning("--fps has no effect without --trajectories.");
  }
  const RunReport report = run_with_progress(command);
  if (!command.quiet) print_report(report, command.options.out);
  if (!command.quiet && report.cancelled &&
      (command.options.checkpoint_every || command.options.resume)) {
    fmt::print("So is a checkpoint: the same command with --resume goes on from it\n");
  }
  if (interrupted()) return ExitStatus::kInterrupted;
  return report.arrived == report.people ? ExitStatus::kDone : ExitStatus::kPeopleRemain;
}

ExitStatus execute(const CheckCommand& command) {
  SceneOptions options = command.options;
  options.on_warning = print_warning;
  const CheckReport report = check_scene(command.scene, options);
  if (!command.quiet) {
    if (report.scenarios.empty()) print_readiness(report);
    std::ranges::for_each(report.scenarios, print_readiness);
    print_openings(report);
  }
  return report.cut_off > 0 ? ExitStatus::kPeopleRemain : ExitStatus::kDone;
}

ExitStatus execute(const VerifyCommand& command) {
  ProgressBar bar(!command.quiet);
  VerifyOptions options = command.options;
  options.on_warning = print_warning;
  options.cancelled = interrupted;
  options.on_progress = [&bar](int cases_done, int cases, std::int64_t runs_done) {
    defer_interrupt();
    bar.update(static_cast<double>(cases_done) / cases,
               fmt::format("{} of {} done after {}", cases_done, counted(cases, "case", "cases"),
                           counted(runs_done, "run", "runs")));
  };
  options.on_line = [&](std::string_view line) {
    bar.erase();
    if (!command.quiet) fmt::print("{}\n", line);
  };
  const bool has_passed = verify(options);
  if (interrupted()) return ExitStatus::kInterrupted;
  return has_passed ? ExitStatus::kDone : ExitStatus::kCaseFailed;
}

ExitStatus execute(const PathCommand& command) {
  ProgressBar bar(!command.quiet);
  PathFileOptions options = command.options;
  options.planner.on_warning = print_warning;
  options.cancelled = interrupted;
  options.on_progress = [&bar](std::int64_t answered, std::int64_t queries) {
    defer_interrupt();
    bar.update(
        static_cast<double>(answered) / static_cast<double>(std::max<std::int64_t>(queries, 1)),
        fmt::format("{} of {}", answered, counted(queries, "query", "queries")));
  };
  const PathFileReport report = find_paths(command.map, options);
  bar.erase();
  if (!command.quiet) {
    fmt::print("{} found {} for {}, in a mean of {:.1f} microseconds{}\nResults are in {}\n",
               report.planner, counted(report.found, "path", "paths"),
               counted(report.answered, "query", "queries"), report.mean_micros,
               report.answered < report.queries ? " (interrupted)" : "", options.out.string());
  }
  return interrupted() ? ExitStatus::kInterrupted : ExitStatus::kDone;
}

ExitStatus execute(const DoctorCommand& /*command*/) {
  const bool is_sound = diagnose([](std::string_view line) {
    fmt::print("{}\n", line);
    std::fflush(stdout);  // a faulty driver may hang or crash before the next line
  });
  return is_sound ? ExitStatus::kDone : ExitStatus::kFailure;
}

ExitStatus execute(const PrintCommand& command) {
  fmt::print("{}", command.text);
  return ExitStatus::kDone;
}

// With no MPI between srun's tasks, each would make every run, so give each a shard.
BatchCommand as_shard(BatchCommand command, SlurmTask task) {
  if (command.options.converge || !command.options.merge.empty()) {
    throw InputError(fmt::format(
        "srun started {} tasks with no MPI between them, and such tasks cannot share a --{}. Start "
        "one task, or give srun --mpi=pmix or --mpi=pmi2.",
        task.count, command.options.converge ? "converge" : "merge"));
  }
  command.options.shard = task.number;
  command.options.shards = task.count;
  if (task.number == 0) {
    print_warning(fmt::format(
        "srun started {0} tasks with no MPI between them, so each makes a shard, as with --shard "
        "I/{0}. They need the same --out, on a file system that has locks.",
        task.count));
  }
  return command;
}

ExitStatus execute(const ViewerCommand& command) { hand_over(Part::kViewer, command.arguments); }

ExitStatus execute(const ImportCommand& command) { hand_over(Part::kImporter, command.arguments); }

ExitStatus execute(const BatchCommand& command) {
  // A launcher may also be used to start each rank on a shard of its own.
  const bool is_whole = command.options.shards == 1;
  if (is_whole && is_one_of_many_ranks()) hand_over(Part::kMpi, command.arguments);
  const std::optional<SlurmTask> task = is_whole ? slurm_task() : std::nullopt;
  return carry_out(task ? as_shard(command, *task) : command,
                   [&](const BatchOptions& options) { return run_batch(command.scene, options); });
}

}  // namespace

}  // namespace footfall::cli

int main(int argc, char** argv) {
  return footfall::cli::run_program([&] {
    return std::visit([](const auto& command) { return footfall::cli::execute(command); },
                      footfall::cli::parse_arguments(argc, argv));
  });
}
