file(GLOB_RECURSE other_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)

# These run for every person or pixel. The rest is quicker to compile with less optimisation.
set(hot "^overlays/|/(air|people_painter|bodies|observer|path_drawings|planner_drawings)\\.cpp$")
set(hot_sources ${other_sources})
list(FILTER hot_sources INCLUDE REGEX "${hot}")
list(FILTER other_sources EXCLUDE REGEX "${hot}")

add_library(footfall_render_hot OBJECT ${hot_sources})
target_include_directories(footfall_render_hot PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_render_hot PRIVATE footfall ${FOOTFALL_LIBRARIES} footfall_graphics)

add_library(footfall_render STATIC $<TARGET_OBJECTS:footfall_render_hot> ${other_sources})
target_compile_options(footfall_render PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(footfall_render PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(footfall_render PUBLIC footfall ${FOOTFALL_LIBRARIES} footfall_graphics)

footfall_limit_includes(footfall_render render
  engine/base/ engine/geometry/ engine/scene/ engine/run/session/)

if(FOOTFALL_HAS_CUDA)
  # Only gl/device_copy.cpp needs these. With one set of flags, the lint reads all sources at once.
  foreach(target footfall_render footfall_render_hot)
    target_compile_definitions(${target} PRIVATE FOOTFALL_CUDA_INTEROP)
    target_link_libraries(${target} PRIVATE CUDA::cudart_static)
  endforeach()
endif()
