// Refuses work that would not fit in memory, before it allocates.
#pragma once

#include <filesystem>
#include <string_view>

#include "footfall/error.hpp"

namespace footfall::engine {

// Unlike other faults of the input, it may go away once more memory is free.
class MemoryRefusal : public InputError {
 public:
  using InputError::InputError;
};

// Host memory that one person takes, from placement to the results, with room for what flights,
// other models and goals of their own add.
inline constexpr double kBytesPerPerson = 400;

// Bytes that this process can still take, going by the machine's free memory and by the limits of
// its container or batch job. `root` is the folder that holds `proc` and `sys`.
double free_memory(const std::filesystem::path& root = "/");

// Unless that much is free, throws MemoryRefusal: "`what` would take about 9 GB of memory, and only
// 4 GB is free; `remedy`".
void require_memory(double bytes, std::string_view what, std::string_view remedy);

}  // namespace footfall::engine
