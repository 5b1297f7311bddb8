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
    engine::LiveRun run(file, options, threads.count(), engine::LiveRun::Results::kWritten);
    if (options.on_progress) options.on_progress(run.progress());
    run.open_results();
    for (run.record(); !run.scenario().finished() && !run.has_come_to_standstill(); run.record()) {
      const bool is_cancelled = options.cancelled && options.cancelled();
      run.tend_checkpoint(is_cancelled);
      if (is_cancelled) break;
      run.step();
      if (options.on_progress) options.on_progress(run.progress());
    }
    return run.publish();
  });
}

BatchReport run_batch(const std::filesystem::path& file, const BatchOptions& options) {
  engine::study::Post post;
  return engine::study::run_batch_among(post, file, options).value();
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
