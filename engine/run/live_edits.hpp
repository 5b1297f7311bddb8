#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/reading/document.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/scenario.hpp"
#include "footfall/run.hpp"

// Events that are added to a run under way. All throw InputError.
namespace footfall::engine {

// An [[event]] entry with these keys, which happens at that step.
std::string event_text(std::int64_t step, double dt, std::string_view keys);

// It is read from the text that is saved, so that a replay cannot understand it otherwise. It has
// no changes yet.
Event event_of_text(const std::string& text, std::int64_t step);

// Reads the events again, as they stand after the scene and each other, and adds to the warnings.
Cues read_cues(std::vector<Event> events, const Scene& scene,
               const std::shared_ptr<const Model>& model, std::vector<std::string>& warnings);

// The event, and then those to come. Only ground and names can change how those read.
Cues cues_with(const Event& event, const Scenario& scenario, bool may_change_reading,
               std::vector<std::string>& warnings);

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
