add_executable(footfall_cli_tests
  api_test.cpp doctor_test.cpp path_test.cpp program.cpp run_test.cpp usage_test.cpp
  checkpoint_test.cpp verify_test.cpp batch_test.cpp limits_test.cpp stepping_test.cpp
  overwriting_test.cpp readiness_test.cpp scenarios_test.cpp
  ../output/readers.cpp ../support/files.cpp)
add_dependencies(footfall_cli_tests footfall_cli)
if(TARGET footfall_mpi)
  target_compile_definitions(footfall_cli_tests PRIVATE FOOTFALL_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
target_include_directories(footfall_cli_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(footfall_cli_tests PRIVATE
  FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOOTFALL_PROGRAM="$<TARGET_FILE:footfall_cli>"
  FOOTFALL_SANITISED=$<BOOL:${sanitised}>)
# The work is done in the program under test, so optimising the tests would only slow the build.
target_compile_options(footfall_cli_tests PRIVATE -O0)
target_link_libraries(footfall_cli_tests PRIVATE
  footfall ${FOOTFALL_LIBRARIES} GTest::gmock GTest::gtest_main)
gtest_discover_tests(footfall_cli_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS cli TIMEOUT 300)

add_test(NAME Install.ServesAnotherProject COMMAND ${CMAKE_COMMAND}
  -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/install-test
  -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)

# The packages are made on Debian 12. A later system has newer symbols than can be avoided.
cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID)
if(system STREQUAL "debian;12" AND TARGET footfall_wrappers AND NOT sanitised)
  set(packaged)
  foreach(part cli import mpi python view)
    if(TARGET footfall_${part})
      list(APPEND packaged $<TARGET_FILE:footfall_${part}>)
    endif()
  endforeach()
  add_test(NAME Install.NeedsNothingNewerThanRhel9
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-symbols ${packaged})
endif()
