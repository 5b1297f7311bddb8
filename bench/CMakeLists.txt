add_executable(footfall_bench main.cpp measure.cpp open_square.cpp report.cpp)
target_include_directories(footfall_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_bench PRIVATE footfall ${FOOTFALL_LIBRARIES})
set_target_properties(footfall_bench PROPERTIES
  OUTPUT_NAME footfall-bench
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(footfall_path_bench paths/haa_experiment.cpp paths/main.cpp paths/speed.cpp)
target_include_directories(footfall_path_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_path_bench PRIVATE footfall ${FOOTFALL_LIBRARIES})
set_target_properties(footfall_path_bench PROPERTIES
  OUTPUT_NAME footfall-path-bench
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(FOOTFALL_HAS_VIEWER)
  add_executable(footfall_view_bench viewer.cpp)
  target_compile_definitions(footfall_view_bench PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(footfall_view_bench PRIVATE footfall_render)
  set_target_properties(footfall_view_bench PROPERTIES
    OUTPUT_NAME footfall-view-bench
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
