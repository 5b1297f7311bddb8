// The air is not recorded, as it follows from the scene and its fires' files alone.

#include "engine/run/session/recorded_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/output/results/trajectory_file.hpp"
#include "engine/run/session/recording.hpp"
#include "engine/scene/changes.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/simulation/air/air_model.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/simulation.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// Keys of the table `metadata`.
constexpr std::string_view kSceneFileKey = "footfall_scene_file";
constexpr std::string_view kSceneTextKey = "footfall_scene";

std::string text_in_metadata(const Database& database, std::string_view key) {
  const Database::Statement row = database.prepare("SELECT value FROM metadata WHERE key = ?");
  database.bind_text(row, 1, key);
  return database.step(row) ? std::string(column_text(row, 0)) : std::string();
}

bool blocks_unannounced(const Event& event) {
  return std::ranges::any_of(event.changes, [](const Change& change) {
    const auto* reshaping = std::get_if<Reshaping>(&change);
    return reshaping != nullptr && !reshaping->is_announced;
  });
}

}  // namespace

void keep_scene_for_replay(const std::filesystem::path& trajectories,
                           const std::filesystem::path& out, const Scene& scene,
                           std::string_view text) {
  if (!has_smoke(scene) && std::ranges::none_of(scene.events, blocks_unannounced)) {
    return;
  }
  // So that the results and the scene can be moved together.
  const std::filesystem::path file = std::filesystem::absolute(scene.file);
  const std::string place =
      (std::filesystem::proximate(file.parent_path(), std::filesystem::absolute(out)) /
       file.filename())
          .string();
  const Database database(trajectories, Database::Use::kWrite);
  database.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  const Database::Statement insert =
      database.prepare("INSERT OR REPLACE INTO metadata VALUES (?, ?), (?, ?)");
  int parameter = 0;
  for (const std::string_view cell :
       {kSceneFileKey, std::string_view(place), kSceneTextKey, text}) {
    database.bind_text(insert, ++parameter, cell);
  }
  database.step(insert);
}

RecordedScene read_recorded_scene(const RunRecords& records) {
  const std::filesystem::path& trajectories = records.trajectory_files.front();
  const Database database(trajectories, Database::Use::kRead);
  const std::string text = text_in_metadata(database, kSceneTextKey);
  if (text.empty()) return {};
  std::error_code ignored;
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(trajectories.parent_path(), ignored) /
      text_in_metadata(database, kSceneFileKey);
  Scene scene = parse_scene(text, file.lexically_normal(), records.overrides);
  if (!std::ranges::equal(scene.floors, records.floors, {}, &Floor::name)) {
    throw InputError(fmt::format("{}: its floors are no longer those of the run.", scene.file));
  }

  // The air after the last event serves for all times, as it knows when each door was shut.
  const auto model = has_smoke(scene) ? std::make_shared<Model>(*compile(scene)) : nullptr;
  RecordedScene recorded;
  for (const Event& event : std::exchange(scene.events, {})) {
    scene.changed_at = event.step * scene.settings.dt;
    if (scene.changed_at > records.simulated_time + scene.settings.dt) break;
    for (const Change& change : event.changes) engine::apply(change, scene);
    if (has_change<Reshaping>(event)) recorded.closures[scene.changed_at] = scene.closures;
    if (model) model->air = make_air_model(scene, model->navigation.plan, model->air);
  }
  if (model) recorded.air = AirView(model);
  return recorded;
}

}  // namespace footfall::engine
