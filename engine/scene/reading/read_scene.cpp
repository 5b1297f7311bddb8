// Runs the readers of a scene's parts, in order.
#include "engine/scene/reading/read_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/base/text_file.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/document.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/read_study.hpp"
#include "engine/scene/reading/repeats.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {
namespace {

void check_top_level_keys(const Field& root) {
  // First, since a later format would also bring keys that are unknown here.
  if (const auto format = root.find("format"); format && format->whole_number() != 1) {
    format->fail("this version reads only format 1; write format = 1, or use a later Footfall");
  }
  for (const std::string_view key : {"seed", "max_time", "dt", "profile", "routing"}) {
    root.forbid(
        key, fmt::format(
                 "unknown key here; did you mean \"simulation.{}\"? It belongs under [simulation]",
                 key));
  }
  Words keys{"format", "name", "simulation", "model", "tenability", "project", "scenario"};
  keys.insert(keys.end(), kSceneLists.begin(), kSceneLists.end());
  root.allow_only(keys);
}

// People are placed with everything open, so what starts closed is closed by an event.
std::vector<Event> closing_at_start(Scene& scene) {
  Switch closing;
  Words names;
  for (const auto& [opening, name] : list_openings(scene)) {
    if (std::exchange(is_open(scene, opening), true)) continue;
    closing.openings.push_back(opening);
    names.push_back(name);
  }
  if (names.empty()) return {};
  return {{0, scene.file, fmt::format("close {}", fmt::join(names, ", ")), {closing}, nullptr}};
}

Scene with_events(const Field& root, SceneDraft& draft) {
  std::vector<Event> events = closing_at_start(draft.scene());
  std::vector<std::shared_ptr<const Value>> entries;
  if (const auto list = root.find("event")) {
    for (const Field& entry : list->items()) {
      entries.push_back(std::make_shared<Value>(entry.value()));
    }
  }
  std::ranges::move(schedule_events(entries, draft), std::back_inserter(events));
  if (events.empty()) return std::move(draft.scene());

  // Reading them changes the draft, so the scene at the start is set aside first.
  Scene scene = draft.scene();
  read_changes(events, draft);
  scene.events = std::move(events);
  scene.warnings = std::move(draft.scene().warnings);
  return scene;
}

}  // namespace

Value overridden_document(std::string_view text, const std::filesystem::path& file,
                          std::span<const std::string> overrides) {
  Value document = parse_document(text, file.string());
  apply_overrides(document, overrides, file.string());
  return document;
}

Scene read_document(const Value& document, const std::filesystem::path& file) {
  const std::string file_name = file.string();
  if (repeats_floors(document)) {
    Value expanded = document;
    expand_floors(expanded, file_name);
    return read_document(expanded, file);
  }
  const Field root(document, {}, file_name);
  check_top_level_keys(root);
  require_room_for_vertices(root, file);

  SceneDraft draft(file);
  draft.scene().inputs = files_of(document, file);
  if (const auto name = root.find("name")) draft.scene().name = name->text();
  draft.scene().settings = read_settings(root, draft.scene().warnings);
  read_floors(root, draft);
  read_flights(root, read_staircases(root, draft), draft);
  read_terrains(root, draft);
  read_exits(root, draft);
  read_measures(root, draft);
  read_zones(root, draft);
  read_doors(root, draft);
  read_lifts(root, draft);
  read_waypoints(root, draft);
  read_refuges(root, draft);
  read_hazards(root, draft);
  read_fires(root, draft);
  read_crowds(root, draft);
  read_rooms(root, draft);
  read_sources(root, draft);
  read_teams(root, draft);
  add_group_ways(draft.scene().crowds);
  // The viewer writes its edits as events, and knows nothing of drawings.
  draft.forget_offsets();
  Scene scene = with_events(root, draft);
  read_study(root, scene);
  return scene;
}

std::string text_or_file(const std::optional<std::string>& text,
                         const std::filesystem::path& file) {
  if (!text) return read_text_file(file, kLargestSceneText);
  if (text->size() > kLargestSceneText) {
    throw InputError(fmt::format("{}: its {} bytes are past the limit of {} MiB; simplify it",
                                 file.string(), text->size(), kLargestSceneText >> 20U));
  }
  return decode_text(*text, file.string());
}

Scene read_scene(const std::filesystem::path& file, std::span<const std::string> overrides) {
  return read_document(overridden_document(text_or_file({}, file), file, overrides), file);
}

Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                  std::span<const std::string> overrides) {
  const std::string decoded = text_or_file(std::string(text), file);
  return read_document(overridden_document(decoded, file, overrides), file);
}

}  // namespace footfall::engine
