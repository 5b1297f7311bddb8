# The programs find the examples by this link, wherever the build folder is.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${PROJECT_BINARY_DIR}/footfall-scenes SYMBOLIC)

add_library(footfall_cli_parts STATIC
  arguments.cpp batch_command.cpp program.cpp progress_bar.cpp)
target_include_directories(footfall_cli_parts PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_cli_parts PUBLIC footfall CLI11::CLI11 fmt::fmt footfall_older_symbols)

add_executable(footfall_cli hand_over.cpp main.cpp)
target_link_libraries(footfall_cli PRIVATE footfall_cli_parts)
set_target_properties(footfall_cli PROPERTIES
  OUTPUT_NAME footfall
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SKBUILD)
  set(how_to_rebuild "pip install Footfall again, with --force-reinstall --no-cache-dir")
else()
  set(how_to_rebuild scripts/build)
endif()
set_property(SOURCE hand_over.cpp PROPERTY COMPILE_DEFINITIONS
  "FOOTFALL_HOW_TO_REBUILD=\"${how_to_rebuild}\""
  "FOOTFALL_VIEWER_ABSENCE=\"${FOOTFALL_VIEWER_ABSENCE}\""
  "FOOTFALL_VIEWER_PACKAGES=\"${FOOTFALL_VIEWER_PACKAGES}\""
  "FOOTFALL_IMPORTER_ABSENCE=\"${FOOTFALL_IMPORTER_ABSENCE}\""
  "FOOTFALL_IMPORTER_PACKAGES=\"${FOOTFALL_IMPORTER_PACKAGES}\"")

if(FOOTFALL_HAS_VIEWER)
  add_executable(footfall_view viewer/main.cpp)
  target_link_libraries(footfall_view PRIVATE footfall_cli_parts footfall_render)
  set_target_properties(footfall_view PROPERTIES
    OUTPUT_NAME footfall-view
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # pyproject.toml cannot name a target that may be left out.
  if(SKBUILD)
    add_dependencies(footfall_cli footfall_view)
  endif()
endif()

if(FOOTFALL_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(MPI_FOUND)
  add_executable(footfall_mpi mpi/main.cpp)
  target_link_libraries(footfall_mpi PRIVATE footfall_cli_parts MPI::MPI_CXX)
  set_target_properties(footfall_mpi PROPERTIES
    OUTPUT_NAME footfall-mpi
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Whoever builds only the command expects it to work under mpirun.
  add_dependencies(footfall_cli footfall_mpi)
else()
  message(STATUS "Footfall: no batches under mpirun, as MPI is off or was not found")
endif()

# Optimising an argument parser would double the time it takes to compile, and gain nothing.
set_source_files_properties(arguments.cpp viewer/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
