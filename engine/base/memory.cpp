// Finds the free memory from /proc, control groups and resource limits.
#include "engine/base/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>
#include <string>

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();
constexpr double kKibibyte = 1024;

// The number after `label` at the start of a line; with no label, the file's first number.
std::optional<double> read_figure(const fs::path& file, std::string_view label = {}) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    double figure = 0;
    if (line.starts_with(label) && std::istringstream(line.substr(label.size())) >> figure) {
      return figure;
    }
  }
  return std::nullopt;
}

struct GroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
};
constexpr GroupFiles kVersion1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                               "memory.usage_in_bytes"};
constexpr GroupFiles kVersion2{"sys/fs/cgroup", "memory.max", "memory.current"};

// A container or a batch job may be limited at any level above its own group.
double free_in_group(const fs::path& root, const GroupFiles& files, const fs::path& group) {
  double least = kUnlimited;
  for (fs::path level = group.relative_path();; level = level.parent_path()) {
    const fs::path folder = root / files.mount / level;
    if (const auto limit = read_figure(folder / files.limit)) {
      // Cached files count as used, but are given up on demand.
      const double cached = read_figure(folder / "memory.stat", "inactive_file ").value_or(0) +
                            read_figure(folder / "memory.stat", "active_file ").value_or(0);
      least = std::min(least, *limit - read_figure(folder / files.usage).value_or(0) + cached);
    }
    if (level.empty()) return least;
  }
}

// Under `ulimit -v`.
double free_address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
  return static_cast<double>(limit.rlim_cur) -
         read_figure("/proc/self/status", "VmSize:").value_or(0) * kKibibyte;
}

std::string describe(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", bytes / 1e6)
                     : fmt::format("{:.1f} GB", bytes / 1e9);
}

}  // namespace

double free_memory(const fs::path& root) {
  double least =
      read_figure(root / "proc/meminfo", "MemAvailable:").value_or(kUnlimited) * kKibibyte;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.rfind(':') + 1);
    if (line.starts_with("0::")) least = std::min(least, free_in_group(root, kVersion2, group));
    if (line.find(":memory:") != std::string::npos) {
      least = std::min(least, free_in_group(root, kVersion1, group));
    }
  }
  return std::max(0.0, std::min(least, free_address_space()));
}

void require_memory(double bytes, std::string_view what, std::string_view remedy) {
  const double available = free_memory();
  if (bytes <= available) return;
  throw MemoryRefusal(fmt::format("{} would take about {} of memory, and only {} is free; {}", what,
                                  describe(bytes), describe(available), remedy));
}

}  // namespace footfall::engine
