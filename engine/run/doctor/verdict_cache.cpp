// Identifies this build, and reads and writes the cached verdicts.

#include "engine/run/doctor/verdict_cache.hpp"

#include <fmt/core.h>
#include <link.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <span>
#include <sstream>
#include <string_view>
#include <utility>

#include "engine/base/output_file.hpp"

namespace footfall::engine {
namespace {

using ProgramHeader = ElfW(Phdr);
using NoteHeader = ElfW(Nhdr);

struct Module {
  std::uintptr_t base = 0;
  std::span<const ProgramHeader> segments;
  std::string_view file;  // empty for the program itself
};

int keep_if_own(dl_phdr_info* info, std::size_t /*size*/, void* own) {
  const auto address = reinterpret_cast<std::uintptr_t>(&keep_if_own);
  const Module candidate{info->dlpi_addr, {info->dlpi_phdr, info->dlpi_phnum}, info->dlpi_name};
  for (const ProgramHeader& segment : candidate.segments) {
    if (segment.p_type == PT_LOAD && address - candidate.base - segment.p_vaddr < segment.p_memsz) {
      *static_cast<Module*>(own) = candidate;
      return 1;
    }
  }
  return 0;
}

std::string build_id_among(std::string_view notes, std::size_t alignment) {
  constexpr std::string_view kOwner(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU);
  const auto aligned = [&](std::size_t size) { return (size + alignment - 1) & ~(alignment - 1); };
  for (std::size_t at = 0; at + sizeof(NoteHeader) <= notes.size();) {
    NoteHeader header{};
    std::memcpy(&header, &notes[at], sizeof header);
    const std::string_view owner = notes.substr(at + sizeof header, header.n_namesz);
    const std::size_t contents = aligned(at + sizeof header + header.n_namesz);
    if (header.n_type == NT_GNU_BUILD_ID && owner == kOwner) {
      std::string digits;
      for (const char byte : notes.substr(contents, header.n_descsz)) {
        digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
      }
      return digits;
    }
    at = aligned(contents + header.n_descsz);
  }
  return {};
}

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

void try_replacing(const fs::path& file, std::string_view text) {
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  // A Replacement would write through a link, or wait for a pipe's reader.
  if (is_symlink(file, ignored) || is_other(file, ignored)) fs::remove(file, ignored);
  try {
    Replacement replacement(file);
    replacement.write(text);
    replacement.publish();
  } catch (const std::runtime_error&) {
    return;  // the next run compares again
  }
}

}  // namespace

std::string build_identity() {
  Module own;
  if (dl_iterate_phdr(keep_if_own, &own) == 0) return {};
  for (const ProgramHeader& segment : own.segments) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
    const auto* notes = reinterpret_cast<const char*>(own.base + segment.p_vaddr);
    std::string id = build_id_among({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
    if (!id.empty()) return id;
  }
  return file_digest(own.file.empty() ? "/proc/self/exe" : own.file);
}

std::string file_digest(const std::filesystem::path& file) {
  std::ostringstream contents;
  if (!(contents << std::ifstream(file, std::ios::binary).rdbuf())) return {};
  return fmt::format("{:016x}", std::hash<std::string_view>()(contents.view()));
}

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

std::optional<GpuVerdict> VerdictCache::recall(const kernels::Gpu& gpu) const {
  if (!is_usable()) return std::nullopt;
  const std::string text = read_start(file_for(gpu));
  const std::string heading = heading_for(gpu);
  if (!text.starts_with(heading)) return std::nullopt;
  std::string_view line = std::string_view(text).substr(heading.size());
  if (line == kAgrees) return GpuVerdict{};
  if (!line.starts_with(kDiffers) || line.find('\n') != line.size() - 1) return std::nullopt;
  line.remove_suffix(1);
  return GpuVerdict{std::string(line.substr(kDiffers.size()))};
}

void VerdictCache::remember(const kernels::Gpu& gpu, const GpuVerdict& verdict) const {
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
