#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "batch_command.hpp"
#include "commands.hpp"
#include "launcher.hpp"
#include "program.hpp"

// The viewer, the importer and MPI have programs of their own, so that this one starts where there
// is no OpenGL, X11, GDAL or MPI.
namespace footfall::cli {
namespace {

[[noreturn]] void hand_over(const char* program, std::string_view title,
                            std::vector<std::string> words) {
  words.insert(words.begin(),
               std::filesystem::read_symlink("/proc/self/exe").replace_filename(program));
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  execv(pointers[0], pointers.data());
  throw InputError(
      fmt::format("cannot start {}, {}: {}. Install the package {}, or build it with "
                  "scripts/build, and keep it beside footfall.",
                  title, words[0], std::strerror(errno), program));
}

// With no MPI between srun's tasks, each would make every run.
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

}  // namespace

ExitStatus execute(const ViewerCommand& command) {
  if (const char* absence = FOOTFALL_VIEWER_ABSENCE; *absence != '\0') {
    throw InputError(fmt::format(
        "\"footfall {}\" needs the viewer, which this build left out, as {}. Build it with "
        "scripts/build, take footfall from its archive or Debian packages, or use \"footfall "
        "run\".",
        command.arguments.front(), absence));
  }
  hand_over("footfall-view", "the viewer", command.arguments);
}

ExitStatus execute(const ImportCommand& command) {
  if (const char* absence = FOOTFALL_IMPORTER_ABSENCE; *absence != '\0') {
    throw InputError(fmt::format(
        "\"footfall import\" needs the importer, which this build left out, as {}. Build it with "
        "scripts/build, or take footfall from its archive or Debian packages.",
        absence));
  }
  hand_over("footfall-import", "the importer", command.arguments);
}

ExitStatus execute(const BatchCommand& command) {
  // A launcher may also be used to start each rank on a shard of its own.
  const bool is_whole = command.options.shards == 1;
  if (is_whole && is_one_of_many_ranks()) {
    hand_over("footfall-mpi", "the program for MPI", command.arguments);
  }
  const std::optional<SlurmTask> task = is_whole ? slurm_task() : std::nullopt;
  return carry_out(task ? as_shard(command, *task) : command,
                   [&](const BatchOptions& options) { return run_batch(command.scene, options); });
}

}  // namespace footfall::cli
