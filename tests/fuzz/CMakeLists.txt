target_sources(footfall_tests PRIVATE edited_checkpoint.cpp seeds_test.cpp targets.cpp)

option(FOOTFALL_FUZZER "Build footfall-fuzz, which needs clang" OFF)
if(NOT FOOTFALL_FUZZER)
  return()
endif()

target_compile_options(footfall PRIVATE
  -fsanitize=fuzzer-no-link -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/covered.txt)
# The list goes by the name of the file that is compiled, and the rest of this folder is no reader.
set_source_files_properties(${PROJECT_SOURCE_DIR}/engine/paths/query_file.cpp
  TARGET_DIRECTORY footfall PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(footfall_fuzz
  edited_checkpoint.cpp main.cpp targets.cpp ${PROJECT_SOURCE_DIR}/tests/support/files.cpp)
target_include_directories(footfall_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(footfall_fuzz PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(footfall_fuzz PRIVATE footfall ${FOOTFALL_LIBRARIES})
target_link_options(footfall_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(footfall_fuzz PROPERTIES
  OUTPUT_NAME footfall-fuzz
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
