#include "engine/run/doctor/build_identity.hpp"

#include <fmt/core.h>
#include <link.h>

#include <cstdint>
#include <cstring>
#include <fstream>
#include <span>
#include <sstream>
#include <string_view>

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

}  // namespace footfall::engine
