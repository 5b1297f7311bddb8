# The scenes go into the program, so that it can verify itself wherever it is copied.
file(GLOB scene_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/verification/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})
set(scene_entries "")
foreach(scene_file IN LISTS scene_files)
  cmake_path(GET scene_file STEM name)
  file(READ ${scene_file} text)
  string(APPEND scene_entries "      {\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(scene_texts.cpp.in scene_texts.cpp @ONLY)

target_sources(footfall PRIVATE film.cpp runner.cpp)

# Hardly any time is spent in these, and optimising them fully would slow the build.
add_library(footfall_verify OBJECT
  catalogue.cpp examination.cpp findings.cpp json.cpp page.cpp plots.cpp readings.cpp references.cpp
  statistics.cpp suite.cpp ${CMAKE_CURRENT_BINARY_DIR}/scene_texts.cpp
  cases/bottlenecks.cpp cases/buildings.cpp cases/corridors.cpp cases/doors.cpp
  cases/encounters.cpp cases/experiments.cpp cases/individuals.cpp cases/iso.cpp cases/stairs.cpp
  cases/capacities.cpp cases/queues.cpp cases/stairwells.cpp)
target_include_directories(footfall_verify PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/include)
target_link_libraries(footfall_verify PRIVATE ${FOOTFALL_LIBRARIES})
target_compile_options(footfall_verify PRIVATE $<$<CONFIG:Release>:-O1>)
footfall_compile_in_batches(footfall_verify)
target_sources(footfall PRIVATE $<TARGET_OBJECTS:footfall_verify>)
