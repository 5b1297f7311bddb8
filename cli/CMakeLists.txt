find_package(CLI11 REQUIRED)

add_executable(footfall_cli arguments.cpp commands.cpp interrupt.cpp main.cpp progress_bar.cpp)
target_link_libraries(footfall_cli PRIVATE footfall CLI11::CLI11 fmt::fmt)
set_target_properties(footfall_cli PROPERTIES
  OUTPUT_NAME footfall
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Optimising the argument parser would double the time it takes to compile, and gain nothing.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
