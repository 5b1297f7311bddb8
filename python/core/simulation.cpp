// Python bindings for Simulation, with its people as NumPy columns.

#include "footfall/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "python/core/bindings.hpp"

namespace footfall::python {
namespace {

void start_simulation(Simulation* self, const std::filesystem::path& file, const nb::dict& given) {
  SimulationOptions options;
  options.scene = scene_options(given);
  take(given, "out", options.out);
  take(given, "backend", options.backend);
  take(given, "trajectories", options.trajectories);
  take(given, "fps", options.fps);
  without_gil([&] { new (self) Simulation(file, options); });
}

// Steps for at most kTurn of wall time. Returns the steps taken: 0 only if none were left.
std::int64_t advance(Simulation& self, std::int64_t most_steps, double until) {
  const Clock::time_point end = Clock::now() + kTurn;
  std::int64_t taken = 0;
  while (taken < most_steps && self.step_until(until, 1) == 1) {
    ++taken;
    if (Clock::now() >= end) break;
  }
  return taken;
}

nb::dict names_as_dict(const Simulation& self) {
  const SceneNames names = self.names();
  nb::dict result;
  result["floor"] = names.floors;
  result["exit"] = names.exits;
  result["crowd"] = names.crowds;
  result["measure"] = names.measures;
  return result;
}

nb::dict positions_as_columns(const Simulation& self) {
  using Row = PersonPosition;
  const std::vector<Row> rows = without_gil([&] { return self.positions(); });
  nb::dict result;
  result["time"] = self.time();
  result["id"] = column(rows, &Row::id);
  result["floor"] = column(rows, [](const Row& it) { return std::int64_t{it.floor}; });
  result["xy"] = column(rows, [](const Row& it) { return std::array{it.x, it.y}; });
  result["heading"] = column(rows, [](const Row& it) {
    return std::array{it.heading_x, it.heading_y};
  });
  return result;
}

// Names stay indices, with the lists that they index beside them.
nb::tuple people_as_columns(const Simulation& self) {
  using Row = PersonRecord;
  const std::vector<Row> rows = without_gil([&] { return self.people(); });
  std::vector<std::string_view> statuses;
  nb::dict result;
  result["id"] = column(rows, &Row::id);
  result["crowd"] = column(rows, &Row::crowd);
  result["start_time"] = column(rows, [](const Row& it) { return it.start_time.value_or(NAN); });
  result["exit"] =
      column(rows, [](const Row& it) { return it.exit.value_or(it.exit_time ? -2 : -1); });
  result["exit_time"] = column(rows, [](const Row& it) { return it.exit_time.value_or(NAN); });
  result["distance"] = column(rows, &Row::distance);
  result["status"] = column(rows, [&](const Row& it) {
    if (std::ranges::count(statuses, it.status) == 0) statuses.push_back(it.status);
    return std::ranges::find(statuses, it.status) - statuses.begin();
  });
  result["radius"] = column(rows, &Row::radius);
  result["floor"] = column(rows, &Row::floor);
  result["x"] = column(rows, &Row::x);
  result["y"] = column(rows, &Row::y);
  nb::dict names = names_as_dict(self);
  names["status"] = statuses;
  return nb::make_tuple(result, names);
}

nb::dict crossings_as_columns(const Simulation& self) {
  using Row = MeasuredCrossing;
  const std::vector<Row> rows = without_gil([&] { return self.crossings(); });
  nb::dict result;
  result["measure"] = column(rows, &Row::measure);
  result["id"] = column(rows, &Row::id);
  result["time"] = column(rows, &Row::time);
  result["direction"] = column(rows, [](const Row& it) { return std::int64_t{it.direction}; });
  return result;
}

}  // namespace

void bind_simulation(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<Simulation>(module, "Simulation")
      .def("__init__", start_simulation)
      .def("advance", advance, released)
      .def("stop", &Simulation::stop, released)
      .def("change", &Simulation::change, released)
      .def("save_scene", &Simulation::save_scene, released)
      .def("finished", &Simulation::finished)
      .def("steps", &Simulation::steps)
      .def("time", &Simulation::time)
      .def("dt", &Simulation::dt)
      .def("positions", positions_as_columns)
      .def("people", people_as_columns)
      .def("crossings", crossings_as_columns)
      .def("report",
           [](const Simulation& self) {
             return as_dict(without_gil([&] { return self.report(); }));
           })
      .def("names", names_as_dict)
      .def("walkable_area", &Simulation::walkable_area)
      .def("parameters", &Simulation::parameters);
}

}  // namespace footfall::python
