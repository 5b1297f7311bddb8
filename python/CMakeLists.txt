# A wheel's build brings its own Python. Any other takes that of the folder made by scripts/test.
if(NOT SKBUILD AND NOT Python_EXECUTABLE)
  set(Python_EXECUTABLE ${PROJECT_BINARY_DIR}/venv/bin/python)
  # scripts/build makes that folder too, with only IfcOpenShell in it.
  file(GLOB has_nanobind ${PROJECT_BINARY_DIR}/venv/lib/python*/site-packages/nanobind)
  if(NOT EXISTS ${Python_EXECUTABLE} OR NOT has_nanobind)
    message(STATUS "Footfall: no Python package, as Python_EXECUTABLE is not set")
    return()
  endif()
endif()

find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(FATAL_ERROR "Footfall's Python package needs Python 3.11 or later, and its headers. "
    "On Debian or Ubuntu:\n  sudo apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(footfall_python STABLE_ABI NB_SUPPRESS_WARNINGS
  core/module.cpp core/planner.cpp core/runs.cpp core/simulation.cpp)
target_include_directories(footfall_python PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_python PRIVATE footfall footfall_older_symbols)
# The engine then calls itself directly, and cannot meet another module's CUDA runtime.
target_link_options(footfall_python PRIVATE LINKER:--exclude-libs,ALL)
# nanobind's own sources are not ours to keep free of warnings, and little time is spent in them.
get_target_property(libraries footfall_python LINK_LIBRARIES)
list(FILTER libraries INCLUDE REGEX "^nanobind")
target_compile_options(${libraries} PRIVATE -w -O1)
set_target_properties(${libraries} PROPERTIES UNITY_BUILD ${FOOTFALL_BATCHES} UNITY_BUILD_BATCH_SIZE 0)
set(package ${CMAKE_CURRENT_BINARY_DIR}/footfall)
set_target_properties(footfall_python PROPERTIES
  OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY ${package}
  FOOTFALL_INTERPRETER ${Python_EXECUTABLE})

if(SKBUILD)
  install(TARGETS footfall_python LIBRARY DESTINATION . COMPONENT python)
  file(GLOB licence ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${licence} DESTINATION share/doc/footfall/notices RENAME nanobind.txt COMPONENT python)
  return()
endif()

# The build folder gets a wheel's layout through links, so that edits need no build.
file(MAKE_DIRECTORY ${package}/bin ${package}/share/footfall)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/footfall ${package}/bin/footfall SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${package}/share/footfall/scenes SYMBOLIC)
file(GLOB sources CONFIGURE_DEPENDS footfall/*.py footfall/*.pyi footfall/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
