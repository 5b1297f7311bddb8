# Whatever links footfall_older_symbols starts on RHEL 9's glibc and libstdc++, though it was built
# on Debian 12. scripts/check-symbols finds any function that needs adding.

add_library(footfall_older_symbols INTERFACE)
# Other processors and libraries number their versions differently.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_LIBRARY_ARCHITECTURE STREQUAL "x86_64-linux-gnu")
  add_library(footfall_wrappers OBJECT cli/older_symbols.cpp)
  # Link-time optimisation would part the calls from their versions.
  target_compile_options(footfall_wrappers PRIVATE -fno-lto)
  target_link_libraries(footfall_older_symbols INTERFACE
    footfall_wrappers $<TARGET_OBJECTS:footfall_wrappers>)
  target_link_options(footfall_older_symbols INTERFACE
    LINKER:--wrap=hypot LINKER:--wrap=_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE)
endif()
