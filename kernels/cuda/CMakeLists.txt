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

# A test reads the PTX that nvcc makes of the stages on its way to their machine code.
if(FOOTFALL_TESTS)
  set(kept ${CMAKE_CURRENT_BINARY_DIR}/kept)
  file(MAKE_DIRECTORY ${kept})
  set_property(SOURCE ${kernel_sources} TARGET_DIRECTORY footfall_kernels
    APPEND PROPERTY COMPILE_OPTIONS --save-temps --keep-dir=${kept})
  list(TRANSFORM kernel_sources REPLACE "(.+)\\.cu" "${kept}/\\1.*ptx" OUTPUT_VARIABLE patterns)
  set_target_properties(footfall PROPERTIES FOOTFALL_PTX "${patterns}")
endif()
