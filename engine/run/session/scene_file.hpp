#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/scene/reading/document.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/run.hpp"

namespace footfall::engine {

// A scene's file as it was when read, which can be written again with more events.
class SceneFile {
 public:
  // Both throw InputError.
  SceneFile(std::filesystem::path path, const SceneOptions& options);
  [[nodiscard]] Scene read() const;

  // The file itself, then those that it names.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  // `events` is the text of [[event]] entries. The text stays as it was unless overrides or another
  // folder call for changes. Throws std::exception, and then leaves `target` as it was.
  void save(const std::filesystem::path& target, const std::string& events) const;

 private:
  [[nodiscard]] std::string text_for(const std::filesystem::path& target,
                                     const std::string& events) const;

  std::filesystem::path path_;
  std::string text_;
  bool is_overridden_;
  Value document_;
};

}  // namespace footfall::engine
