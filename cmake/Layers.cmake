# The layers of the engine, and the check that a folder includes only what it may. This file is also
# the script for that check.
if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE sources ${FOLDER}/*.cpp ${FOLDER}/*.hpp ${FOLDER}/*.inl ${FOLDER}/*.cu)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} lines REGEX "^ *# *include *[\"<](\\.\\./|(kernels|engine|render|importer|cli|python)/)")
    list(FILTER lines EXCLUDE REGEX "[\"<](${ALLOWED})[^.]*\\.[a-z]+[\">]")
    foreach(line IN LISTS lines)
      message(SEND_ERROR "${source} goes against the layers with ${line}. It may use ${ALLOWED}.")
    endforeach()
  endforeach()
  return()
endif()

# Fails the target's build if a file in the folder includes any of ours that starts otherwise.
function(footfall_limit_includes target folder)
  set(path ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.hpp ${path}/*.inl ${path}/*.cu)
  string(JOIN "|" allowed ${folder}/ ${ARGN})
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${path} -DALLOWED=${allowed} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} VERBATIM)
  target_sources(${target} PRIVATE ${stamp})
endfunction()

# Makes footfall_NAME from all C++ in a folder, as a part of the library. It may include the layers
# that were added before it.
function(footfall_add_layer folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(footfall_${name} OBJECT ${sources})
  target_include_directories(footfall_${name} PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/include)
  target_compile_definitions(footfall_${name} PRIVATE FOOTFALL_VERSION="${PROJECT_VERSION}")
  target_link_libraries(footfall_${name} PRIVATE ${FOOTFALL_LIBRARIES} Boost::boost)
  target_sources(footfall PRIVATE $<TARGET_OBJECTS:footfall_${name}>)
  get_property(earlier GLOBAL PROPERTY FOOTFALL_LAYER_FOLDERS)
  footfall_limit_includes(footfall_${name} ${folder} ${earlier})
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_LAYER_FOLDERS ${folder}/)
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_LAYERS footfall_${name})
endfunction()
