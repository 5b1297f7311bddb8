// The public API's free functions, each a thin call into the engine.

#include "engine/base/threads.hpp"
#include "engine/run/doctor/gpu_check.hpp"
#include "engine/run/live_edits.hpp"
#include "engine/run/live_run.hpp"
#include "engine/run/path_queries.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/studies/batch/transport.hpp"
#include "engine/studies/verify/suite.hpp"
#include "footfall/doctor.hpp"
#include "footfall/run.hpp"
#include "footfall/scene.hpp"
#include "footfall/version.hpp"

namespace footfall {

std::string_view version() { return FOOTFALL_VERSION; }

std::string read_scene_text(const std::filesystem::path& file) {
  return engine::text_or_file({}, file);
}

void save_scene(const std::filesystem::path& file, const std::filesystem::path& target,
                const SceneOptions& options) {
  engine::SceneFile(file, options).save(target, {});
}

CheckReport check_scene(const std::filesystem::path& file, const SceneOptions& options) {
  return engine::Threads(options.threads).run([&] { return engine::check_file(file, options); });
}

RunReport run_scene(const std::filesystem::path& file, const RunOptions& options) {
  engine::Threads threads(options.scene.threads);
  return engine::work_on_run(threads, file, [&] {
    return engine::LiveRun(file, options, threads.count(), engine::LiveRun::Results::kWritten)
        .run_to_end();
  });
}

BatchReport run_batch(const std::filesystem::path& file, const BatchOptions& options) {
  engine::study::Transport transport;
  return engine::study::run_batch_among(transport, file, options).value();
}

bool verify(const VerifyOptions& options) {
  return engine::verification::verify_and_publish(options);
}

PathFileReport find_paths(const std::filesystem::path& map, const PathFileOptions& options) {
  return engine::Threads(options.planner.threads).run([&] {
    return engine::paths::answer_query_file(map, options);
  });
}

bool diagnose(const std::function<void(std::string_view)>& on_line) {
  return engine::Threads(std::nullopt).run([&] {
    return engine::diagnose({}, [&](std::string_view line) {
      if (on_line) on_line(line);
    });
  });
}

}  // namespace footfall
