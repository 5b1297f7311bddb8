# The CUDA sources, compiled by g++ and run on a runtime that checks them. See docs/contributing/cuda.md.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
   OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  message(STATUS "Footfall: no cuda-check tests, as they need g++ on Linux and no other sanitiser")
  return()
endif()

find_package(Boost REQUIRED COMPONENTS context)

add_library(cuda_check_runtime OBJECT
  runtime/device.cpp runtime/graphs.cpp runtime/grid.cpp runtime/heap.cpp runtime/hooks.cpp
  runtime/program.cpp runtime/radix_sort.cpp runtime/region.cpp runtime/shared_memory.cpp)
target_include_directories(cuda_check_runtime PUBLIC include ${PROJECT_SOURCE_DIR})
target_compile_options(cuda_check_runtime PRIVATE -O2 -ftls-model=local-exec)
target_link_libraries(cuda_check_runtime PUBLIC Boost::context fmt::fmt)

# Source properties hold for one folder, so nvcc's build of the same files is not disturbed. Kernels
# must be optimised to inline what they call, and __CUDA_ARCH__ selects the bodies' CUDA atomics.
get_target_property(cuda_sources footfall FOOTFALL_CUDA_SOURCES)
list(APPEND cuda_sources planted_kernels.cu)
set(checks thread,bounds,float-cast-overflow,shift-exponent,integer-divide-by-zero)
set_source_files_properties(${cuda_sources} PROPERTIES
  LANGUAGE CXX
  COMPILE_DEFINITIONS __CUDA_ARCH__=750
  COMPILE_OPTIONS
    "-O2;-g1;-fsanitize=${checks};--param=tsan-distinguish-volatile=1;-includecuda_runtime.h")

# These objects define make_cuda_backend, so the linker leaves the library's own out.
add_executable(footfall_cuda_check ${cuda_sources}
  backend_choice_test.cpp backend_test.cpp doctor_test.cpp host_rules_test.cpp kernel_rules_test.cpp
  checkpoint_test.cpp ensemble_test.cpp parity_test.cpp report_test.cpp session_test.cpp
  ${PROJECT_SOURCE_DIR}/tests/support/files.cpp)
target_compile_definitions(footfall_cuda_check PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(footfall_cuda_check PRIVATE -O1)
target_link_libraries(footfall_cuda_check PRIVATE
  cuda_check_runtime footfall ${FOOTFALL_LIBRARIES} GTest::gmock GTest::gtest_main)

gtest_discover_tests(footfall_cuda_check DISCOVERY_MODE PRE_TEST PROPERTIES LABELS cuda-check)

set(check_ptx -P ${CMAKE_CURRENT_SOURCE_DIR}/check_ptx.cmake)
add_test(NAME Ptx.PlantedInstructionsAreFound COMMAND ${CMAKE_COMMAND}
  -DFILES=${CMAKE_CURRENT_SOURCE_DIR}/planted_instructions.ptx ${check_ptx})
set_tests_properties(Ptx.PlantedInstructionsAreFound PROPERTIES LABELS cuda-check
  PASS_REGULAR_EXPRESSION "add.rn.ftz.f32.cvt.f64.f32.fma.rn.f32.mul.f32.sqrt.approx.f32")
if(FOOTFALL_HAS_CUDA)
  add_test(NAME Ptx.StagesRoundAsTheCpuDoes COMMAND ${CMAKE_COMMAND}
    "-DFILES=$<TARGET_PROPERTY:footfall,FOOTFALL_PTX>" ${check_ptx})
  set_tests_properties(Ptx.StagesRoundAsTheCpuDoes PROPERTIES LABELS cuda-check)
endif()
