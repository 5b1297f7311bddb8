# The checking runtime in tests/cuda_check compiles the same files, toolkit or not.
set(float_sources item_stages.cu model_stages.cu steer_stage.cu tile_stages.cu)
set(kernel_sources ${float_sources} channel_stage.cu)
set(sources ${kernel_sources} cuda_backend.cu device.cu ensemble.cu gpus.cu key_sorter.cu
  merged_launches.cu replay.cu staging.cu)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_target_properties(footfall PROPERTIES FOOTFALL_CUDA_SOURCES "${sources}")

if(NOT FOOTFALL_HAS_CUDA)
  return()
endif()

target_sources(footfall_kernels PRIVATE ${sources})
set_source_files_properties(absent.cpp TARGET_DIRECTORY footfall_kernels PROPERTIES HEADER_FILE_ONLY ON)

# Each of these costs a stage much of its speed, and none shows in a result.
set_source_files_properties(${float_sources} TARGET_DIRECTORY footfall_kernels PROPERTIES COMPILE_OPTIONS
  "-Xptxas=--warn-on-spills,--warn-on-local-memory-usage,--warn-on-double-precision-use")
set_source_files_properties(channel_stage.cu TARGET_DIRECTORY footfall_kernels PROPERTIES COMPILE_OPTIONS
  "-Xptxas=--warn-on-spills,--warn-on-local-memory-usage")

# The stages' PTX, which a test reads.
if(FOOTFALL_TESTS)
  add_library(footfall_ptx OBJECT ${kernel_sources})
  target_include_directories(footfall_ptx PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(footfall_ptx PROPERTIES
    CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 90-virtual)
endif()
