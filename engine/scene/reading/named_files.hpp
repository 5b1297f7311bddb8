#pragma once

#include <filesystem>
#include <vector>

#include "engine/scene/reading/document.hpp"
#include "engine/scene/reading/read_goals.hpp"

namespace footfall::engine {

// Calls `visit` with the text of each value that names a file.
template <typename Document, typename Visit>
void for_each_file_name(Document& value, const Visit& visit) {
  if (value.key == "file" || (value.key == "positions" && value.type != Value::Type::kList) ||
      (value.key == "goals" && value.type == Value::Type::kText && is_goals_file(value.text))) {
    visit(value.text);
  }
  for (auto& child : value.children) for_each_file_name(child, visit);
}

// The scene's own file, and then those that its document names.
inline std::vector<std::filesystem::path> files_of(const Value& document,
                                                   const std::filesystem::path& file) {
  std::vector files{file};
  for_each_file_name(document, [&](const std::string& name) {
    files.push_back(locate_file(file.parent_path(), name));
  });
  return files;
}

}  // namespace footfall::engine
