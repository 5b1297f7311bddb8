// Python bindings for checking, running and batching a scene.

#include <exception>
#include <utility>

#include "footfall/batch.hpp"
#include "python/core/bindings.hpp"

namespace footfall::python {
namespace {

// Gives Python its turns during long work. What Python raises in the first turn, before anything is
// written, ends the work at once. Later it cancels the work, and is raised once that has ended.
class Watch {
 public:
  // `tell` passes the latest progress to Python.
  explicit Watch(std::function<void()> tell) : tell_(std::move(tell)) {}

  void note_progress() {
    if (!std::exchange(has_begun_, true)) take_turn();
  }

  bool is_cancelled() {
    if (raised_ || Clock::now() < next_turn_) return raised_ != nullptr;
    try {
      take_turn();
    } catch (const nb::python_error&) {
      raised_ = std::current_exception();
    }
    return raised_ != nullptr;
  }

  void end() {
    if (raised_) std::rethrow_exception(raised_);
    tell_();
  }

 private:
  void take_turn() {
    const nb::gil_scoped_acquire held;
    tell_();
    next_turn_ = Clock::now() + kTurn;
  }

  std::function<void()> tell_;
  bool has_begun_ = false;
  Clock::time_point next_turn_;
  std::exception_ptr raised_;
};

nb::object tenability_or_none(const std::optional<TenabilityReport>& report) {
  if (!report) return nb::none();
  const auto limit = [](const std::optional<LimitReport>& it) {
    return it ? nb::object(nb::make_tuple(it->people, it->worst)) : nb::none();
  };
  return nb::make_tuple(report->people, report->overcome, limit(report->visibility),
                        limit(report->temperature), limit(report->fed));
}

nb::dict check_as_dict(const CheckReport& report) {
  nb::dict result;
  result["name"] = report.name;
  result["people"] = report.people;
  result["floors"] = report.floors;
  result["exits"] = report.exits;
  result["cut_off"] = report.cut_off;
  result["is_ready"] = report.is_ready;
  result["walkable_area"] = report.walkable_area;
  nb::list openings;
  for (const OpeningReport& it : report.openings) {
    openings.append(
        nb::make_tuple(it.kind, it.name, it.floor, it.x, it.y, it.width, it.capacity, it.people));
  }
  result["openings"] = openings;
  result["unlimited_exits"] = report.unlimited_exits;
  result["scenario"] = report.scenario;
  nb::list scenarios;
  for (const CheckReport& it : report.scenarios) scenarios.append(check_as_dict(it));
  result["scenarios"] = scenarios;
  return result;
}

nb::dict check(const std::filesystem::path& file, const nb::dict& given) {
  const SceneOptions options = scene_options(given);
  return check_as_dict(without_gil([&] { return check_scene(file, options); }));
}

nb::dict run(const std::filesystem::path& file, const nb::dict& given, const nb::callable& tell) {
  RunOptions options;
  options.scene = scene_options(given);
  take(given, "out", options.out);
  take(given, "backend", options.backend);
  take(given, "trajectories", options.trajectories);
  take(given, "fps", options.fps);
  take(given, "checkpoint_every", options.checkpoint_every);
  take(given, "resume", options.resume);

  Progress now;
  Watch watch([&] { tell(now.simulated_time, now.max_time, now.people, now.arrived); });
  options.on_progress = [&](const Progress& progress) {
    now = progress;
    watch.note_progress();
  };
  options.cancelled = [&] { return watch.is_cancelled(); };
  const RunReport report = without_gil([&] { return run_scene(file, options); });
  watch.end();
  return as_dict(report);
}

nb::dict case_as_dict(const CaseReport& report) {
  nb::dict result;
  result["runs"] = report.runs;
  result["failed"] = report.failed;
  result["mean"] = report.mean;
  result["deviation"] = report.deviation;
  result["minimum"] = report.minimum;
  result["maximum"] = report.maximum;
  result["p95"] = report.p95;
  result["p95_low"] = report.p95_low;
  result["p95_high"] = report.p95_high;
  result["converged"] = report.converged;
  result["scenario"] = report.scenario;
  result["untenable"] = report.untenable;
  result["tenability"] = tenability_or_none(report.tenability);
  result["hand_time"] = report.hand_time;
  return result;
}

nb::dict batch(const std::filesystem::path& file, const nb::dict& given, const nb::callable& tell) {
  BatchOptions options;
  options.scene = scene_options(given);
  take(given, "out", options.out);
  take(given, "backend", options.backend);
  take(given, "runs", options.runs);
  take(given, "converge", options.converge);
  take(given, "shard", options.shard);
  take(given, "shards", options.shards);
  take(given, "merge", options.merge);
  take(given, "scenarios", options.scenarios);
  for (const auto [key, values] : nb::cast<nb::dict>(given["sweeps"])) {
    options.sweeps.push_back(
        {nb::cast<std::string>(key), nb::cast<std::vector<std::string>>(values)});
  }

  std::array<std::int64_t, 2> now{};
  Watch watch([&] { tell(now[0], now[1]); });
  options.on_progress = [&](std::int64_t done, std::int64_t runs) {
    now = {done, runs};
    watch.note_progress();
  };
  options.cancelled = [&] { return watch.is_cancelled(); };
  const BatchReport report = without_gil([&] { return run_batch(file, options); });
  watch.end();

  nb::list cases;
  for (const CaseReport& one : report.cases) cases.append(case_as_dict(one));
  nb::dict result;
  result["name"] = report.name;
  result["cases"] = cases;
  result["made"] = report.made;
  result["failed"] = report.failed;
  result["missing"] = report.missing;
  return result;
}

}  // namespace

nb::dict as_dict(const RunReport& report) {
  nb::dict result;
  result["name"] = report.name;
  result["people"] = report.people;
  result["arrived"] = report.arrived;
  result["evacuation_time"] = report.evacuation_time;
  result["simulated_time"] = report.simulated_time;
  result["state_hash"] = report.state_hash;
  result["cancelled"] = report.cancelled;
  result["standstill"] = report.standstill;
  result["not_appeared"] = report.not_appeared;
  result["backend"] = report.backend;
  result["backend_reason"] = report.backend_reason;
  result["threads"] = report.threads;
  result["setup_seconds"] = report.setup_seconds;
  result["step_seconds"] = report.step_seconds;
  nb::list rooms;
  for (const RoomReport& it : report.rooms) {
    rooms.append(nb::make_tuple(it.name, it.floor, it.area, it.people, it.clearance_time));
  }
  result["rooms"] = rooms;
  result["scenario"] = report.scenario;
  result["sheltered"] = report.sheltered;
  result["tenability"] = tenability_or_none(report.tenability);
  result["hand_time"] = report.hand_time;
  return result;
}

void bind_runs(nb::module_& module) {
  module.def("check", check).def("run", run).def("batch", batch);
}

}  // namespace footfall::python
