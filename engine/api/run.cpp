#include "footfall/run.hpp"

#include "engine/run/live_run.hpp"

namespace footfall {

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

}  // namespace footfall
