target_sources(footfall_tests PRIVATE edited_checkpoint.cpp seeds_test.cpp targets.cpp)

option(FOOTFALL_FUZZER "Build footfall-fuzz, which needs clang" OFF)
if(NOT FOOTFALL_FUZZER)
  return()
endif()

foreach(layer base geometry scene planners simulation)
  target_compile_options(footfall_${layer} PRIVATE
    -fsanitize=fuzzer-no-link -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/covered.txt)
endforeach()
# The list goes by the name of the file that is compiled, and the rest of this folder is no reader.
set_source_files_properties(${PROJECT_SOURCE_DIR}/engine/planners/query_file.cpp
  TARGET_DIRECTORY footfall_planners PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# With every check and instruction set, the vector kernels take many minutes to compile. So they
# get this processor's alone, and their pointers are left to AddressSanitizer.
set(lighter -DHWY_COMPILE_ONLY_STATIC -fno-sanitize=alignment,null,object-size,pointer-overflow)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND lighter -march=native)
endif()
set_property(SOURCE ${PROJECT_SOURCE_DIR}/kernels/cpu/vector_stages.cpp TARGET_DIRECTORY footfall_kernels
  APPEND PROPERTY COMPILE_OPTIONS ${lighter})

add_executable(footfall_fuzz
  edited_checkpoint.cpp main.cpp targets.cpp ${PROJECT_SOURCE_DIR}/tests/support/files.cpp)
target_include_directories(footfall_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(footfall_fuzz PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(footfall_fuzz PRIVATE footfall ${FOOTFALL_LIBRARIES})
target_link_options(footfall_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(footfall_fuzz PROPERTIES
  OUTPUT_NAME footfall-fuzz
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
