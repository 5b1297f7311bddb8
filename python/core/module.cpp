// Defines footfall._core, and converts its errors and common options.

#include <system_error>

#include "footfall/scene.hpp"
#include "footfall/version.hpp"
#include "python/core/bindings.hpp"

namespace footfall::python {
namespace {

// A message may quote a file's name, which need not be UTF-8.
nb::object as_message(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const nb::object type = nb::module_::import_("footfall._errors").attr("InputError");
    PyErr_SetObject(type.ptr(), as_message(error.what()).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError,
                    nb::make_tuple(error.code().value(), as_message(error.what())).ptr());
  }
}

}  // namespace

void take(const nb::dict& options, const char* key, Backend& backend) {
  const auto name = nb::cast<std::string>(options[key]);
  backend = name == "cpu" ? Backend::kCpu : name == "cuda" ? Backend::kCuda : Backend::kAuto;
}

void take(const nb::dict& options, const char* key, std::function<void(std::string_view)>& warn) {
  // Unlike a Python object, nanobind's std::function may be copied without the GIL.
  warn = [tell = nb::cast<std::function<void(nb::handle)>>(options[key])](std::string_view text) {
    const nb::gil_scoped_acquire held;
    tell(as_message(text));
  };
}

SceneOptions scene_options(const nb::dict& options) {
  SceneOptions scene;
  take(options, "text", scene.text);
  take(options, "overrides", scene.overrides);
  take(options, "scenario", scene.scenario);
  take(options, "seed", scene.seed);
  take(options, "threads", scene.threads);
  take(options, "on_warning", scene.on_warning);
  return scene;
}

}  // namespace footfall::python

NB_MODULE(_core, module) {
  namespace py = footfall::python;
  using Path = std::filesystem::path;
  // A daemon thread may still hold a simulation at exit, which is no leak.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(py::translate_error);
  module.def("version", footfall::version);
  module.def("read_scene_text", footfall::read_scene_text);
  module.def("save_scene", [](const Path& file, const Path& target, const nanobind::dict& options) {
    footfall::save_scene(file, target, py::scene_options(options));
  });
  py::bind_runs(module);
  py::bind_simulation(module);
  py::bind_planner(module);
}
