// Python bindings for Planner.

#include "footfall/path.hpp"
#include "python/core/bindings.hpp"

namespace footfall::python {
namespace {

using Ends = std::array<double, 4>;

PlannerOptions planner_options(const nb::dict& given) {
  PlannerOptions options;
  take(given, "text", options.text);
  take(given, "overrides", options.overrides);
  take(given, "planner", options.planner);
  take(given, "smooth", options.smooth);
  take(given, "grid", options.grid);
  take(given, "cell", options.cell);
  take(given, "floor", options.floor);
  take(given, "cluster", options.cluster);
  take(given, "levels", options.levels);
  take(given, "quality", options.quality);
  take(given, "waypoints", options.waypoints);
  take(given, "backend", options.backend);
  take(given, "threads", options.threads);
  take(given, "on_warning", options.on_warning);
  return options;
}

void start_planner(Planner* self, const std::filesystem::path& file, const nb::dict& given) {
  const PlannerOptions options = planner_options(given);
  without_gil([&] { new (self) Planner(file, options); });
}

PathAgent path_agent(const nb::dict& given) {
  PathAgent agent;
  take(given, "size", agent.size);
  take(given, "radius", agent.radius);
  take(given, "terrains", agent.terrains);
  return agent;
}

PathQuery as_query(const Ends& ends) { return {{ends[0], ends[1]}, {ends[2], ends[3]}}; }

nb::list find_all(Planner& self, const std::vector<Ends>& ends, const nb::dict& given) {
  const PathAgent agent = path_agent(given);
  std::vector<PathQuery> queries;
  queries.reserve(ends.size());
  for (const Ends& one : ends) queries.push_back(as_query(one));
  nb::list paths;
  for (const Path& path : without_gil([&] { return self.find_all(queries, agent); })) {
    const nb::object points = column(path.points, [](const PathPoint& it) {
      return std::array{it.x, it.y};
    });
    paths.append(nb::make_tuple(path.found, path.length, points, path.expanded));
  }
  return paths;
}

nb::tuple estimate(Planner& self, const Ends& ends, const nb::dict& given) {
  const PathAgent agent = path_agent(given);
  const PathEstimate guess = without_gil([&] { return self.estimate(as_query(ends), agent); });
  return nb::make_tuple(guess.found, guess.length, guess.deviation);
}

void change_cells(Planner& self, const std::vector<std::array<int, 2>>& cells, char letter) {
  std::vector<CellChange> changes;
  changes.reserve(cells.size());
  for (const auto& [x, y] : cells) changes.push_back({x, y, letter});
  self.change_cells(changes);
}

int add_obstacle(Planner& self, const std::vector<std::array<double, 2>>& ring) {
  std::vector<PathPoint> corners;
  corners.reserve(ring.size());
  for (const auto& [x, y] : ring) corners.push_back({x, y});
  return self.add_obstacle(corners);
}

}  // namespace

void bind_planner(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<Planner>(module, "Planner")
      .def("__init__", start_planner)
      .def("find_all", find_all)
      .def("estimate", estimate)
      .def("change_cells", change_cells, released)
      .def("add_obstacle", add_obstacle, released)
      .def("remove_obstacle", &Planner::remove_obstacle, released);
}

}  // namespace footfall::python
