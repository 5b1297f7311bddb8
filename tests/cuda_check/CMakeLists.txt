# The CUDA sources, compiled by g++ and run on a runtime that checks them. See docs/cuda.md.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
   OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  message(STATUS "Footfall: no cuda-check tests, as they need g++ on Linux and no other sanitiser")
  return()
endif()

find_package(Boost REQUIRED COMPONENTS context)

add_library(cuda_check_runtime OBJECT
  runtime/device.cpp runtime/grid.cpp runtime/heap.cpp runtime/hooks.cpp runtime/program.cpp
  runtime/region.cpp runtime/shared_memory.cpp)
target_include_directories(cuda_check_runtime PUBLIC include ${PROJECT_SOURCE_DIR})
target_compile_options(cuda_check_runtime PRIVATE -O2 -ftls-model=local-exec)
target_link_libraries(cuda_check_runtime PUBLIC Boost::context fmt::fmt)

# Compiles .cu files as instrumented C++. A source has one language in a folder, and that is why
# this does not disturb nvcc's build of the same files. Without optimisation nothing is inlined.
function(add_checked_cuda target)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS
    "-O2;-g1;-fsanitize=thread,bounds,float-cast-overflow,shift-exponent,integer-divide-by-zero")
  target_sources(${target} PRIVATE ${ARGN})
endfunction()

add_executable(footfall_cuda_check host_rules_test.cpp kernel_rules_test.cpp)
add_checked_cuda(footfall_cuda_check planted_kernels.cu)
target_link_libraries(footfall_cuda_check PRIVATE cuda_check_runtime GTest::gmock GTest::gtest_main)

gtest_discover_tests(footfall_cuda_check DISCOVERY_MODE PRE_TEST PROPERTIES LABELS cuda-check)
