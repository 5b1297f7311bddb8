#include <algorithm>
#include <cmath>

#include "engine/base/threads.hpp"
#include "engine/geometry/area.hpp"
#include "engine/run/prepare.hpp"
#include "engine/run/session/opening_loads.hpp"
#include "engine/simulation/model.hpp"
#include "footfall/run.hpp"

namespace footfall {
namespace {

void add_openings(const engine::Scene& scene, const engine::Prepared& prepared,
                  CheckReport& report) {
  const engine::Plan& plan = prepared.model->navigation.plan;
  const std::vector<double> loads = engine::opening_loads(prepared.model, prepared.people);
  for (std::size_t number = 0; number < loads.size(); ++number) {
    const engine::Opening& opening = plan.openings[number];
    if (loads[number] == 0 && opening.kind != engine::Opening::Kind::kExit) continue;
    const engine::Point middle = middle_of(opening.line);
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

}  // namespace

CheckReport check_scene(const std::filesystem::path& file, const SceneOptions& options) {
  return engine::Threads(options.threads).run([&] {
    const engine::Scene scene = engine::load_scene(file, options);
    const engine::Prepared prepared = engine::prepare(scene, options);
    CheckReport report{
        .name = scene.name,
        .people = prepared.headcount(),
        .floors = std::ranges::count_if(scene.floors, [](const auto& it) { return !it.flight; }),
        .exits = std::ssize(scene.exits)};
    for (const engine::Floor& floor : scene.floors) {
      report.walkable_area += engine::square_metres(floor.walkable);
    }
    const engine::Readiness& readiness = prepared.readiness;
    report.cut_off = readiness.cut_off;
    report.is_ready = readiness.warnings.empty();
    add_openings(scene, prepared, report);
    return report;
  });
}

}  // namespace footfall
