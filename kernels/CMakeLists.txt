footfall_add_layer(kernels)

# Vectors of unknown length cannot be members of the lane type.
target_compile_definitions(footfall_kernels PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Steering has far more values than registers, and this order of instructions spills fewer.
# Highway has the source include itself once per instruction set, so it joins no batch.
set_source_files_properties(cpu/vector_stages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")

add_subdirectory(cuda)
