# A program of its own, as Debian's GDAL links GPL code and a hundred libraries.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(footfall_import ${sources})
# The program carries the mesher's text, so that it has no file to find.
file(READ ifc/mesher.py mesher)
file(CONFIGURE OUTPUT mesher_text.inc CONTENT "R\"py(@mesher@)py\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ifc/mesher.py)
target_include_directories(footfall_import PRIVATE
  ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(footfall_import SYSTEM PRIVATE ${FOOTFALL_CAIRO_INCLUDE})
target_link_libraries(footfall_import PRIVATE
  footfall_cli_parts ${FOOTFALL_LIBRARIES} GDAL::GDAL PNG::PNG ${FOOTFALL_CAIRO})
set_target_properties(footfall_import PROPERTIES
  OUTPUT_NAME footfall-import
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Whoever builds only the command expects it to import.
add_dependencies(footfall_cli footfall_import)

# The work is done in GEOS and GDAL, so more optimising would only slow the build.
target_compile_options(footfall_import PRIVATE -O1)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
