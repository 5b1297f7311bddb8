// Helpers that the parts of the Python extension share.

#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <chrono>
#include <memory>
#include <vector>

#include "footfall/run.hpp"

// footfall._core: the public C++ interface, with options and reports as dicts. The package's Python
// checks the arguments, and keeps an object to one thread at a time.
namespace footfall::python {

namespace nb = nanobind;
using Clock = std::chrono::steady_clock;

// Long work takes the GIL this often (a "turn"), so that Python can notice Ctrl-C.
inline constexpr std::chrono::milliseconds kTurn(50);

template <typename Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

template <typename Target>
void take(const nb::dict& options, const char* key, Target& target) {
  target = nb::cast<Target>(options[key]);
}

void take(const nb::dict& options, const char* key, Backend& backend);
void take(const nb::dict& options, const char* key, std::function<void(std::string_view)>& warn);
SceneOptions scene_options(const nb::dict& options);
nb::dict as_dict(const RunReport& report);

// A NumPy array that owns its memory, with a number or a std::array from each row.
template <typename Row, typename Pick>
nb::object column(const std::vector<Row>& rows, const Pick& pick) {
  using Cell = std::decay_t<std::invoke_result_t<Pick, const Row&>>;
  auto cells = std::make_unique<std::vector<Cell>>();
  cells->reserve(rows.size() + 1);  // so that an empty one has an address too
  for (const Row& row : rows) cells->push_back(std::invoke(pick, row));
  const nb::capsule owner(
      cells.get(), [](void* held) noexcept { delete static_cast<std::vector<Cell>*>(held); });
  Cell* const data = cells.release()->data();
  if constexpr (std::is_arithmetic_v<Cell>) {
    return nb::cast(nb::ndarray<nb::numpy, Cell>(data, {rows.size()}, owner));
  } else {
    return nb::cast(nb::ndarray<nb::numpy, typename Cell::value_type>(
        data, {rows.size(), std::tuple_size_v<Cell>}, owner));
  }
}

void bind_runs(nb::module_& module);
void bind_simulation(nb::module_& module);
void bind_planner(nb::module_& module);

}  // namespace footfall::python
