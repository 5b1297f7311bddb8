// Starts the program for a part of Footfall, or says in one line what it lacks.

#include "hand_over.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string_view>

#include "footfall/error.hpp"

namespace footfall::cli {
namespace {

struct PartNeeds {
  const char* title;
  const char* program;
  const char* to_run;  // packages of Debian 12
  const char* to_build = "";
  std::string_view absence{};  // why the build left it out, if it did
};

PartNeeds needs_of(Part part) {
  if (part == Part::kViewer) {
    return {"the viewer", "footfall-view", "libegl1 libgl1 libgl1-mesa-dri libglfw3 libstb0",
            FOOTFALL_VIEWER_PACKAGES, FOOTFALL_VIEWER_ABSENCE};
  }
  if (part == Part::kImporter) {
    return {"the importer", "footfall-import", "libcairo2 libgdal32 libpng16-16",
            FOOTFALL_IMPORTER_PACKAGES, FOOTFALL_IMPORTER_ABSENCE};
  }
  return {"the program for MPI", "footfall-mpi", "openmpi-bin"};
}

std::string quoted_for_shell(std::string_view word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

// The first library that the program needs and the system lacks, or has too old. After exec, the
// loader's own error would be the last word, so it is asked beforehand, the way that ldd asks.
std::string lacking_library(const std::string& program) {
  const std::string command =
      fmt::format("LD_TRACE_LOADED_OBJECTS=1 {} 2>&1 </dev/null", quoted_for_shell(program));
  const std::unique_ptr<FILE, int (*)(FILE*)> trace(popen(command.c_str(), "r"), pclose);
  std::string too_old;
  std::array<char, 4096> buffer{};
  while (trace && std::fgets(buffer.data(), buffer.size(), trace.get()) != nullptr) {
    const std::string_view line = buffer.data();
    if (const auto end = line.find(" => not found"); end != std::string_view::npos) {
      return std::string(line.substr(1, end - 1));  // after a tab
    }
    const auto end = line.find(": version `");
    if (too_old.empty() && end != std::string_view::npos) {
      const auto start = line.find_last_of("/ ", end) + 1;
      too_old = fmt::format("a newer {}", line.substr(start, end - start));
    }
  }
  return too_old;
}

}  // namespace

void hand_over(Part part, std::vector<std::string> words) {
  const PartNeeds needs = needs_of(part);
  if (!needs.absence.empty()) {
    throw InputError(
        fmt::format("this build left out {}, as {}. Run \"sudo apt-get install {}\", and then {}.",
                    needs.title, needs.absence, needs.to_build, FOOTFALL_HOW_TO_REBUILD));
  }
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename(needs.program);
  if (const std::string library = lacking_library(program); !library.empty()) {
    throw InputError(
        fmt::format("{} needs {}, which this system lacks. On Debian 12, run \"sudo apt-get "
                    "install {}\". Where no package has it, build Footfall from source.",
                    needs.title, library, needs.to_run));
  }
  words.insert(words.begin(), program);
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  execv(pointers[0], pointers.data());
  throw InputError(
      fmt::format("cannot start {}, {}: {}. Run \"sudo apt-get install ./{}_*.deb\", or build it "
                  "with scripts/build, and keep it beside footfall.",
                  needs.title, program, std::strerror(errno), needs.program));
}

}  // namespace footfall::cli
