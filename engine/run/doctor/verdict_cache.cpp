#include "engine/run/doctor/verdict_cache.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <string_view>
#include <utility>

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;

constexpr int kVerdictFormat = 1;
constexpr std::size_t kLongestFile = 4096;
constexpr std::string_view kAgrees = "agrees\n";
constexpr std::string_view kDiffers = "differs: ";

// The XDG specification has a relative path ignored.
fs::path folder_named_by(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

std::string read_start(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return {};
  std::string text(kLongestFile, '\0');
  std::ifstream stream(file, std::ios::binary);
  text.resize(stream.read(text.data(), std::ssize(text)).gcount());
  return text;
}

// Readers see the old file or the new. The draft's name is random, since processes on different
// machines may share the folder and a process id.
void try_replacing(const fs::path& file, std::string_view text) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  std::random_device random;
  const fs::path draft = fmt::format("{}.{:08x}{:08x}", file.string(), random(), random());
  std::ofstream stream(draft, std::ios::binary);
  stream << text;
  stream.close();
  if (stream) fs::rename(draft, file, error);
  if (!stream || error) fs::remove(draft, error);
}

}  // namespace

fs::path user_cache_folder() {
  if (const fs::path cache = folder_named_by("XDG_CACHE_HOME"); !cache.empty()) {
    return cache / "footfall";
  }
  const fs::path home = folder_named_by("HOME");
  return home.empty() ? home : home / ".cache" / "footfall";
}

VerdictCache::VerdictCache(fs::path folder, std::string build)
    : folder_(std::move(folder)), build_(std::move(build)) {}

fs::path VerdictCache::file_for(const kernels::Gpu& gpu) const {
  return folder_ / fmt::format("gpu-{}-{}-{}.txt", gpu.uuid, gpu.driver, build_);
}

std::string VerdictCache::heading_for(const kernels::Gpu& gpu) const {
  return fmt::format("footfall comparison {}\ngpu {}\ndriver {}\nbuild {}\n", kVerdictFormat,
                     gpu.uuid, gpu.driver, build_);
}

std::optional<Verdict> VerdictCache::recall(const kernels::Gpu& gpu) const {
  if (!is_usable()) return std::nullopt;
  const std::string text = read_start(file_for(gpu));
  const std::string heading = heading_for(gpu);
  if (!text.starts_with(heading)) return std::nullopt;
  std::string_view line = std::string_view(text).substr(heading.size());
  if (line == kAgrees) return Verdict{};
  if (!line.starts_with(kDiffers) || line.find('\n') != line.size() - 1) return std::nullopt;
  line.remove_suffix(1);
  return Verdict{std::string(line.substr(kDiffers.size()))};
}

void VerdictCache::remember(const kernels::Gpu& gpu, const Verdict& verdict) const {
  if (!is_usable()) return;
  const std::string line = verdict.difference ? fmt::format("{}{}\n", kDiffers, *verdict.difference)
                                              : std::string(kAgrees);
  try_replacing(file_for(gpu), heading_for(gpu) + line);
}

void VerdictCache::forget(const kernels::Gpu& gpu) const {
  std::error_code ignored;
  if (is_usable()) fs::remove(file_for(gpu), ignored);
}

}  // namespace footfall::engine
