# A program of its own, as Debian's GDAL links GPL code and a hundred libraries.
add_executable(footfall_import
  assembly.cpp canvas.cpp curves.cpp dataset.cpp drawing.cpp dxf_clips.cpp dxf_entities.cpp
  dxf_file.cpp dxf_hatch.cpp dxf_model.cpp dxf_text.cpp enclosure.cpp encodings.cpp fills.cpp
  import.cpp indoor.cpp indoor_levels.cpp indoor_lifts.cpp indoor_steps.cpp indoor_tags.cpp
  ink.cpp journeys.cpp layers.cpp main.cpp mending.cpp
  notes.cpp outlines.cpp parts.cpp plan.cpp preview.cpp projection.cpp publishing.cpp read_dxf.cpp
  read_map.cpp read_picture.cpp read_vadere.cpp read_wkt.cpp readers.cpp scene_text.cpp
  stairway_banks.cpp stairways.cpp suggestions.cpp swings_drawn.cpp swings_inked.cpp telltales.cpp units.cpp vadere_sources.cpp)
target_include_directories(footfall_import PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(footfall_import SYSTEM PRIVATE ${FOOTFALL_STB_INCLUDE})
target_link_libraries(footfall_import PRIVATE
  footfall_cli_parts ${FOOTFALL_LIBRARIES} GDAL::GDAL PNG::PNG)
set_target_properties(footfall_import PROPERTIES
  OUTPUT_NAME footfall-import
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Whoever builds only the command expects it to import.
add_dependencies(footfall_cli footfall_import)

# The work is done in GEOS and GDAL, so more optimising would only slow the build.
target_compile_options(footfall_import PRIVATE -O1)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
