add_executable(footfall_bench main.cpp measure.cpp open_square.cpp report.cpp whole_scene.cpp)
target_include_directories(footfall_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_bench PRIVATE footfall ${FOOTFALL_LIBRARIES})
set_target_properties(footfall_bench PROPERTIES
  OUTPUT_NAME footfall-bench
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Only these two programs link the peer, which is in Debian's librecast-dev.
find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
find_library(RECAST_LIBRARY Recast)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY AND RECAST_LIBRARY)
  add_executable(footfall_path_bench
    paths/detour.cpp paths/haa_experiment.cpp paths/main.cpp paths/contest.cpp paths/speed.cpp)
  target_include_directories(footfall_path_bench PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(footfall_path_bench SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
  target_link_libraries(footfall_path_bench PRIVATE
    footfall ${FOOTFALL_LIBRARIES} ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
  set_target_properties(footfall_path_bench PROPERTIES
    OUTPUT_NAME footfall-path-bench
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY)
  add_executable(footfall_detour_crowd peers/detour_crowd.cpp)
  target_include_directories(footfall_detour_crowd SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
  target_link_libraries(footfall_detour_crowd PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})
  set_target_properties(footfall_detour_crowd PROPERTIES
    OUTPUT_NAME footfall-detour-crowd
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(FOOTFALL_HAS_VIEWER)
  add_executable(footfall_view_bench viewer.cpp)
  target_compile_definitions(footfall_view_bench PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(footfall_view_bench PRIVATE footfall_render)
  set_target_properties(footfall_view_bench PROPERTIES
    OUTPUT_NAME footfall-view-bench
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
