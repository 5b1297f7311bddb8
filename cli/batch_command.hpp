// `footfall batch`, for both the main program and the MPI one, and how to detect a launcher.

#pragma once

#include <cstdlib>
#include <functional>
#include <optional>

#include "arguments.hpp"
#include "program.hpp"

namespace footfall::cli {

// `run` gives no report on the ranks that only help.
ExitStatus carry_out(const BatchCommand& command,
                     const std::function<std::optional<BatchReport>(const BatchOptions&)>& run);

inline int number_in_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? static_cast<int>(std::strtol(text, nullptr, 10)) : otherwise;
}

// As Open MPI, MPICH and Slurm tell it.
inline bool is_one_of_many_ranks() {
  const auto is_many = [](const char* name) { return number_in_environment(name, 1) > 1; };
  return is_many("OMPI_COMM_WORLD_SIZE") || is_many("PMI_SIZE") ||
         (std::getenv("PMIX_RANK") != nullptr && is_many("SLURM_STEP_NUM_TASKS"));
}

struct SlurmTask {
  int number;  // from 0
  int count;
};

// If srun started this process among others. A job's script itself is in no step.
inline std::optional<SlurmTask> slurm_task() {
  const SlurmTask task{number_in_environment("SLURM_PROCID", 0),
                       number_in_environment("SLURM_STEP_NUM_TASKS", 1)};
  return task.count > 1 ? std::optional(task) : std::nullopt;
}

}  // namespace footfall::cli
