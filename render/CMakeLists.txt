# In the order of the window's list. Each NAME is overlays/NAME.cpp, which defines NAME_overlay().
set(overlays flow potential density clearance graph trails openings)

list(TRANSFORM overlays APPEND "_overlay()" OUTPUT_VARIABLE overlay_calls)
list(JOIN overlay_calls ", " overlay_calls)
configure_file(overlays/list.cpp.in overlay_list.cpp @ONLY)
list(TRANSFORM overlays REPLACE ".+" "overlays/\\0.cpp")

# These run for every person or pixel. The rest is quicker to compile with less optimisation.
set(hot_sources
  ${overlays} overlays/density_map.cpp overlays/tracks.cpp picture/people_painter.cpp
  playback/bodies.cpp playback/observer.cpp playback/path_drawings.cpp
  playback/planner_words.cpp playback/sketch_drawing.cpp)
set(other_sources
  drawing/building.cpp drawing/camera.cpp drawing/doors.cpp drawing/drawing.cpp drawing/flights.cpp
  drawing/lifts.cpp drawing/palette.cpp drawing/plan.cpp drawing/text.cpp drawing/walls.cpp
  gl/device_copy.cpp gl/objects.cpp gl/offscreen.cpp
  overlays/overlay.cpp
  picture/annotations.cpp picture/drawing_painter.cpp picture/gui.cpp picture/legend.cpp
  picture/picture.cpp
  playback/colouring.cpp playback/editor.cpp playback/file_watch.cpp playback/history.cpp
  playback/playback.cpp playback/player.cpp playback/routes.cpp playback/smoke.cpp
  playback/path_worker.cpp playback/source.cpp playback/stage_times.cpp
  still/choices.cpp still/png.cpp still/render_pictures.cpp
  window/chart.cpp window/dialogs.cpp window/events_tab.cpp window/exits_tab.cpp window/icons.cpp
  window/floor_list.cpp window/footing.cpp window/openings.cpp
  window/path_ends.cpp window/path_tab.cpp window/path_tool.cpp
  window/input.cpp window/map.cpp window/messages.cpp window/model_tab.cpp window/native_window.cpp
  window/person.cpp window/picker.cpp window/plots.cpp window/probe.cpp window/screen.cpp
  window/shortcuts.cpp window/side_panel.cpp window/sketch.cpp window/status_bar.cpp
  window/toolbar.cpp window/tools.cpp window/view.cpp window/view_tab.cpp window/widgets.cpp
  window/workspace.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/overlay_list.cpp)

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
  set_property(SOURCE gl/device_copy.cpp PROPERTY COMPILE_DEFINITIONS FOOTFALL_CUDA_INTEROP)
  target_link_libraries(footfall_render PRIVATE CUDA::cudart_static)
endif()
