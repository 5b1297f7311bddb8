target_sources(footfall PRIVATE
  cpu/cpu_backend.cpp cpu/row_sorter.cpp cpu/scalar_stages.cpp cpu/vector_stages.cpp)

# Vectors of unknown length cannot be members of the lane type.
target_compile_definitions(footfall PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Steering has far more values than registers, and this order of instructions spills fewer.
set_source_files_properties(cpu/vector_stages.cpp TARGET_DIRECTORY footfall PROPERTIES
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")

add_subdirectory(cuda)
