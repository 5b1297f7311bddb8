// Remembers on disk whether a GPU agreed with the CPU.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "kernels/backends.hpp"

namespace footfall::engine {

// Hex digits that change whenever the program or shared library that holds this code does: its ELF
// build id, or else a digest of its file. Empty if neither can be had.
std::string build_identity();

// Empty if the file cannot be read.
std::string file_digest(const std::filesystem::path& file);

struct GpuVerdict {
  std::optional<std::string> difference;  // one line; none if the GPU agrees with the CPU
};

// footfall/ under $XDG_CACHE_HOME or ~/.cache. Empty if the environment names neither.
std::filesystem::path user_cache_folder();

// Remembers comparisons, in a file for each GPU, driver and build, so that machines and builds can
// share a folder. Any number of processes may use it at once. A file that cannot be read, trusted
// or written only means that the comparison is run again.
class VerdictCache {
 public:
  // Remembers nothing if either is empty.
  VerdictCache(std::filesystem::path folder, std::string build);

  [[nodiscard]] std::optional<GpuVerdict> recall(const kernels::Gpu& gpu) const;
  void remember(const kernels::Gpu& gpu, const GpuVerdict& verdict) const;
  void forget(const kernels::Gpu& gpu) const;

 private:
  [[nodiscard]] bool is_usable() const { return !folder_.empty() && !build_.empty(); }
  [[nodiscard]] std::filesystem::path file_for(const kernels::Gpu& gpu) const;
  [[nodiscard]] std::string heading_for(const kernels::Gpu& gpu) const;

  std::filesystem::path folder_;
  std::string build_;
};

}  // namespace footfall::engine
