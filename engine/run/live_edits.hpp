// Events that are added to a run under way, and saving the scene with them.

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

// All of these throw InputError.
namespace footfall::engine {

// An [[event]] entry with these keys, which happens at that step.
std::string event_text(std::int64_t step, double dt, std::string_view keys);

// Parses the very text that will be saved, so that the saved scene gives the same event. Its
// `changes` stay empty until `reread_events`.
Event event_of_text(const std::string& text, std::int64_t step);

// Works out each event's changes against the scene as the earlier ones leave it. Adds to
// `warnings`.
PendingEvents reread_events(std::vector<Event> events, const Scene& scene,
                            const std::shared_ptr<const Model>& model,
                            std::vector<std::string>& warnings);

// The event, followed by the scenario's pending ones. Set `may_change_reading` if it changes the
// walkable area or adds names, since the pending events must then be read again.
PendingEvents events_with(const Event& event, const Scenario& scenario, bool may_change_reading,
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
