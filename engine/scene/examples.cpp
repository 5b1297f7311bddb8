// Finds the example scenes beside the program.
#include "engine/scene/examples.hpp"

#include <fmt/format.h>

#include <set>

#include "footfall/error.hpp"

namespace footfall::engine {

std::optional<std::filesystem::path> examples_folder() {
  std::error_code ignored;
  const auto home = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const char* folder : {"footfall-scenes", "../share/footfall/scenes"}) {
    if (is_directory(home / folder, ignored)) return canonical(home / folder);
  }
  return std::nullopt;
}

std::filesystem::path file_or_example(const std::string& name, bool may_be_run) {
  std::error_code ignored;
  std::filesystem::path path = name;
  if (name.empty() || name.find_first_of("/.") != std::string::npos) return path;
  if (is_regular_file(path, ignored)) return path;
  if (may_be_run && exists(path / "summary.json", ignored)) return path;
  const auto folder = examples_folder();
  if (!folder) return path;

  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() != ".toml") continue;
    if (entry.path().stem() == name) return entry.path();
    names.insert(entry.path().stem().string());
  }
  if (exists(path, ignored)) return path;  // the reader says what is wrong with it
  throw InputError(
      fmt::format("{}: there is no such file or example; give a scene's file, or one of {}", name,
                  fmt::join(names, ", ")));
}

}  // namespace footfall::engine
