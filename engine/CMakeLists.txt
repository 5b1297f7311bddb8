# In order: each may include only those before it, and the public headers.
foreach(layer base geometry scene navigation planners simulation output run studies api)
  footfall_add_layer(engine/${layer})
endforeach()

# The scenes go into the program, so that it can verify itself wherever it is copied.
file(GLOB scene_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/verification/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})
set(scene_entries "")
foreach(scene_file IN LISTS scene_files)
  cmake_path(GET scene_file STEM name)
  file(READ ${scene_file} text)
  string(APPEND scene_entries "      {\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(studies/verify/scene_texts.cpp.in scene_texts.cpp @ONLY)
target_sources(footfall_studies PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/scene_texts.cpp)

# Hardly any time is spent in it, and optimising it fully would slow the build.
target_compile_options(footfall_studies PRIVATE $<$<CONFIG:Release>:-O1>)
