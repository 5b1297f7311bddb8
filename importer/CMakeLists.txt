# A program of its own, as Debian's GDAL links GPL code and a hundred libraries.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(footfall_import ${sources})
target_include_directories(footfall_import PRIVATE ${PROJECT_SOURCE_DIR})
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
