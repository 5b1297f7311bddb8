#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "batch_command.hpp"
#include "commands.hpp"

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

// As Open MPI, MPICH and Slurm tell it.
bool is_one_of_many_ranks() {
  const auto is_many = [](const char* name) {
    const char* ranks = std::getenv(name);
    return ranks != nullptr && std::string_view(ranks) != "1";
  };
  return is_many("OMPI_COMM_WORLD_SIZE") || is_many("PMI_SIZE") ||
         (std::getenv("PMIX_RANK") != nullptr && is_many("SLURM_STEP_NUM_TASKS"));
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
  if (is_one_of_many_ranks() && command.options.shards == 1)
    hand_over("footfall-mpi", "the program for MPI", command.arguments);
  return carry_out(command,
                   [&](const BatchOptions& options) { return run_batch(command.scene, options); });
}

}  // namespace footfall::cli
