// `footfall check`: whether a scene is ready, and how many people each opening must pass.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/run/driver.hpp"
#include "engine/run/scenario_choice.hpp"
#include "engine/run/session/field_walker.hpp"
#include "engine/scene/reading/read_scene.hpp"
#include "engine/scene/study.hpp"
#include "engine/simulation/model.hpp"
#include "kernels/stages/openings.hpp"

namespace footfall::engine {
namespace {

constexpr std::size_t kMostTraced = 2000;

// Once each.
std::vector<int> openings_on(std::span<const FieldWalker::Station> way,
                             const Navigation& navigation, const kernels::Field& field) {
  const kernels::Ground ground = navigation.plan.host_ground();
  const kernels::Fields fields{nullptr, navigation.plan.destinations, navigation.uses_exit.data(),
                               nullptr, nullptr};
  std::vector<int> passed;
  int door = kNone;
  float least = kernels::kApproach;
  for (std::size_t station = 0; station < way.size(); ++station) {
    const auto& [surface, from] = way[station];
    const kernels::Vec2 to = way[std::min(station + 1, way.size() - 1)].point;
    const kernels::Bin& bin = bin_at(ground, ground.surfaces[surface], from);
    for (std::uint32_t item = bin.openings; item < bin.measures; ++item) {
      const kernels::OpeningEdge& line = ground.opening_edges[ground.bin_items[item]];
      if (!is_for(line, fields, field)) continue;
      if (line.exit == kNone) {
        if (passes_line(line.edge, from, to)) passed.push_back(line.opening);
      } else if (const float distance = kernels::length(offset_from(line.edge, from));
                 station + 1 == way.size() && distance < least) {
        least = distance;
        door = line.opening;
      }
    }
  }
  if (door != kNone) passed.push_back(door);
  std::ranges::sort(passed);
  passed.erase(std::unique(passed.begin(), passed.end()), passed.end());
  return passed;
}

// By opening: how many people's shortest ways lead through it, as in a hand calculation. A large
// crowd is sampled, and people with goals of their own are left out.
std::vector<double> opening_loads(const std::shared_ptr<const Model>& model,
                                  std::span<const Person> people) {
  const Navigation& navigation = model->navigation;
  const Bodies& bodies = navigation.bodies;
  std::vector<double> loads(navigation.plan.openings.size());
  const std::size_t traced = std::min(people.size(), kMostTraced);
  std::vector<Person> sample;
  for (std::size_t index = 0; index < traced; ++index) {
    const Person& person = people[index * people.size() / traced];
    if (!model->crowds[person.crowd].goal_floor) sample.push_back(person);
  }
  if (sample.empty() || loads.empty()) return loads;

  const Simulation simulation(model, sample, kernels::make_cpu_backend());
  FieldWalker walker(simulation.state());
  for (const Person& person : sample) {
    const Itinerary& itinerary =
        model->itineraries.of(person.crowd, person.radius, person.exit_rank);
    const int floor = model->crowds[person.crowd].floor;
    FieldWalker::Station at{floor, to_vec2(person.start - navigation.plan.grid.origins[floor])};
    for (int leg = itinerary.first_leg; leg < itinerary.end_leg; ++leg) {
      const int field = model->itineraries.legs[leg].field;
      const std::vector<FieldWalker::Station> way = walker.way_from(field, at.surface, at.point);
      if (way.empty()) break;
      for (const int opening : openings_on(way, navigation, bodies.fields[field])) {
        loads[opening] += static_cast<double>(people.size()) / static_cast<double>(traced);
      }
      at = way.back();
    }
  }
  return loads;
}

void add_openings(const Scene& scene, const Prepared& prepared, CheckReport& report) {
  const Plan& plan = prepared.model->navigation.plan;
  const std::vector<double> loads = opening_loads(prepared.model, prepared.people);
  for (std::size_t number = 0; number < loads.size(); ++number) {
    const Opening& opening = plan.openings[number];
    if (loads[number] == 0 && opening.kind != Opening::Kind::kExit) continue;
    const Point middle = middle_of(opening.line);
    report.openings.push_back({std::string(kind_name(opening.kind)), opening.name,
                               scene.floors[opening.floor].name, middle.x, middle.y, opening.width,
                               opening.capacity, std::llround(loads[number])});
  }
  std::ranges::stable_sort(report.openings, std::greater(), [](const OpeningReport& it) {
    return static_cast<double>(it.people) / it.capacity;
  });

  std::vector<bool> is_limited(scene.exits.size());
  for (const kernels::OpeningEdge& edge : plan.opening_edges) {
    if (edge.exit != kernels::kNone) is_limited[edge.exit] = true;
  }
  for (std::size_t exit = 0; exit < scene.exits.size(); ++exit) {
    if (!is_limited[exit]) report.unlimited_exits.push_back(scene.exits[exit].name);
  }
}

CheckReport check_loaded(const Scene& scene, const SceneOptions& options) {
  const Prepared prepared = prepare(scene, options);
  CheckReport report{
      .name = scene.name,
      .people = prepared.headcount(),
      .floors = std::ranges::count_if(scene.floors, [](const auto& it) { return !it.flight; }),
      .exits = std::ssize(scene.exits)};
  for (const Floor& floor : scene.floors) {
    report.walkable_area += square_metres(floor.walkable);
  }
  const Readiness& readiness = prepared.readiness;
  report.cut_off = readiness.cut_off;
  report.is_ready = readiness.warnings.empty();
  report.scenario = study_of(scene).scenario.name;
  add_openings(scene, prepared, report);
  return report;
}

}  // namespace

CheckReport check_file(const std::filesystem::path& file, const SceneOptions& options) {
  const std::string text = text_or_file(options.text, file);
  const ScenarioChoice choice = choose_scenarios(text, file, options);
  if (choice.is_named || choice.names.empty()) {
    return check_loaded(load_scene(text, file, options), options);
  }
  std::vector<CheckReport> reports;
  ScenarioWarnings warnings;
  for (const std::string& name : choice.names) {
    std::vector<std::string> own;
    SceneOptions chosen = options;
    chosen.scenario = name;
    chosen.on_warning = [&](std::string_view warning) { own.emplace_back(warning); };
    try {
      reports.push_back(check_loaded(load_scene(text, file, chosen), chosen));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} (in scenario {})", error.what(), in_quotes(name)));
    }
    warnings.add(name, own);
  }
  if (options.on_warning) std::ranges::for_each(warnings.all(), options.on_warning);
  CheckReport whole = reports.front();
  whole.cut_off = std::ranges::max_element(reports, {}, &CheckReport::cut_off)->cut_off;
  whole.is_ready = std::ranges::all_of(reports, &CheckReport::is_ready);
  whole.scenarios = std::move(reports);
  return whole;
}

}  // namespace footfall::engine
