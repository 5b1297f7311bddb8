// The public Simulation, on top of the engine's LiveRun.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/base/rounding.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/output/results/tables.hpp"
#include "engine/run/live_edits.hpp"
#include "engine/run/live_run.hpp"
#include "engine/run/scenario_choice.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/simulation.hpp"

namespace footfall {
namespace {

RunOptions as_run_options(const SimulationOptions& given) {
  if (given.trajectories && given.out.empty()) {
    throw InputError("trajectories need a folder for the results. Give one as \"out\".");
  }
  RunOptions options;
  options.scene = given.scene;
  options.out = given.out;
  options.backend = given.backend;
  options.trajectories = given.trajectories;
  options.fps = given.fps;
  return options;
}

// So that 0.8F gives 0.8.
double as_written(float value) {
  const std::string text = fmt::format("{}", value);
  double number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

template <typename Item>
std::vector<std::string> copy_names(const std::vector<Item>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return names;
}

}  // namespace

struct Simulation::Parts {
  using Results = engine::LiveRun::Results;

  Parts(std::filesystem::path path, const SimulationOptions& options)
      : file(std::move(path)),
        overrides(engine::overrides_with_scenario(options.scene)),
        seed(options.scene.seed),
        results(options.out.empty() ? Results::kNoFiles : Results::kWritten),
        threads(options.scene.threads),
        run(engine::work_on_run(threads, file, [&] {
          return std::make_unique<engine::LiveRun>(file, as_run_options(options), threads.count(),
                                                   results);
        })) {
    if (results == Results::kWritten) run->open_results();
  }

  // Half a step is no state to read or to go on from.
  template <typename Work>
  auto work(const Work& task) {
    if (has_failed || run->is_torn()) {
      throw std::runtime_error("the run has ended in an error. Start a new one.");
    }
    return engine::work_on_run(threads, file, task);
  }

  template <typename Work>
  void advance(const Work& task) {
    try {
      work(task);
    } catch (...) {
      has_ended = has_failed = true;
      run->abandon();
      throw;
    }
  }

  void end() {
    has_ended = true;
    run->record();
    if (results == Results::kWritten) run->publish();
  }

  [[nodiscard]] const engine::Scenario& scenario() const { return run->scenario(); }

  std::filesystem::path file;
  std::vector<std::string> overrides;
  std::optional<std::uint64_t> seed;
  Results results;
  engine::Threads threads;
  std::unique_ptr<engine::LiveRun> run;
  bool has_ended = false;
  bool has_failed = false;
};

Simulation::Simulation(const std::filesystem::path& file, const SimulationOptions& options)
    : parts_(std::make_unique<Parts>(file, options)) {}

Simulation::~Simulation() = default;
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;

std::int64_t Simulation::step(std::int64_t count) {
  if (count < 0) throw InputError(fmt::format("the count of steps is {}. Give 0 or more.", count));
  std::int64_t taken = 0;
  parts_->advance([&] {
    if (finished()) return;
    for (; taken < count && !parts_->scenario().finished(); ++taken) {
      parts_->run->record();
      parts_->run->step();
    }
    if (count > 0 && parts_->scenario().finished()) parts_->end();
  });
  return taken;
}

std::int64_t Simulation::step_until(double time, std::int64_t most_steps) {
  if (std::isnan(time)) throw InputError("the time to step until is not a number. Give seconds.");
  const std::int64_t left = engine::step_at(std::max(time, 0.0), dt()) - steps();
  return step(std::min(std::max<std::int64_t>(left, 0), most_steps));
}

void Simulation::stop() {
  parts_->advance([&] {
    if (!finished()) parts_->end();
  });
}

void Simulation::change(std::string_view keys) {
  parts_->work([&] {
    if (finished()) throw InputError("the run has ended, so it cannot change. Start a new one.");
    parts_->run->change(keys);
  });
}

void Simulation::save_scene(const std::filesystem::path& target) const {
  SceneOptions options;
  options.overrides = parts_->overrides;
  options.seed = parts_->seed;
  options.text = parts_->run->scene_text();
  engine::SceneFile(parts_->file, options).save(target, parts_->run->added_events());
}

bool Simulation::finished() const { return parts_->has_ended; }

std::int64_t Simulation::steps() const { return parts_->scenario().simulation().steps(); }

// To the nanosecond, so that three steps of 0.1 s make 0.3 s.
double Simulation::time() const {
  return std::round(static_cast<double>(steps()) * dt() * 1e9) / 1e9;
}

double Simulation::dt() const { return parts_->scenario().scene()->settings.dt; }

std::vector<PersonPosition> Simulation::positions() const {
  const auto poses = parts_->work([&] { return parts_->scenario().simulation().poses(); });
  std::vector<PersonPosition> positions;
  positions.reserve(poses.size());
  for (const engine::Pose& pose : poses) {
    positions.push_back({std::int64_t{pose.person} + 1, pose.floor, pose.position.x,
                         pose.position.y, pose.heading_x, pose.heading_y});
  }
  return positions;
}

std::vector<PersonRecord> Simulation::people() const {
  const engine::Outcome outcome = parts_->work([&] { return parts_->scenario().outcome(); });
  std::vector<PersonRecord> records(outcome.people.size());
  for (std::size_t index = 0; index < records.size(); ++index) {
    const engine::PersonOutcome& now = outcome.people[index];
    const engine::Member& person = parts_->run->people()[index];
    PersonRecord& record = records[index];
    record.id = static_cast<std::int64_t>(index) + 1;
    record.crowd = person.crowd;
    record.status = status_name(now.status);
    if (now.start_time) record.start_time = engine::rounded(*now.start_time);
    if (is_safe(now.status)) {
      if (now.exit >= 0) record.exit = now.exit;
      record.exit_time = engine::rounded(now.exit_time);
    }
    record.distance = engine::rounded(now.distance);
    record.radius = engine::rounded(person.radius);
    record.floor = now.floor;
    record.x = now.position.x;
    record.y = now.position.y;
  }
  return records;
}

std::vector<MeasuredCrossing> Simulation::crossings() const {
  const engine::Outcome outcome = parts_->work([&] { return parts_->scenario().outcome(); });
  std::vector<MeasuredCrossing> crossings;
  crossings.reserve(outcome.crossings.size());
  for (const engine::Crossing& it : outcome.crossings) {
    crossings.push_back(
        {it.measure, std::int64_t{it.person} + 1, engine::rounded(it.time), it.direction});
  }
  return crossings;
}

RunReport Simulation::report() const {
  RunReport report =
      parts_->work([&] { return parts_->run->report(parts_->scenario().outcome()); });
  report.cancelled = finished() && parts_->run->is_cut_short(report);
  return report;
}

SceneNames Simulation::names() const {
  const engine::Scene scene = parts_->run->full_scene();
  return {copy_names(scene.floors), copy_names(scene.exits), copy_names(scene.crowds),
          copy_names(scene.measures)};
}

std::string Simulation::walkable_area(int floor) const {
  const std::vector<engine::Floor>& floors = parts_->scenario().scene()->floors;
  if (floor < 0 || floor >= std::ssize(floors)) {
    throw InputError(
        fmt::format("there is no floor {}. Give an index from 0 to {}.", floor, floors.size() - 1));
  }
  return engine::to_wkt(floors[floor].walkable);
}

std::map<std::string, double> Simulation::parameters() const {
  const engine::Settings& settings = parts_->scenario().scene()->settings;
  std::map<std::string, double> values;
  for (const engine::ParameterInfo& info : engine::parameter_table()) {
    if (!applies_to(info, settings.model)) continue;
    values.emplace(info.name, as_written(settings.parameters.*info.member));
  }
  return values;
}

}  // namespace footfall
