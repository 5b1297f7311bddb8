add_executable(footfall_viewer_tests
  air_test.cpp building_test.cpp editing_test.cpp files_test.cpp image.cpp parts_test.cpp
  path_test.cpp render_test.cpp watching_test.cpp window.cpp
  ../cli/program.cpp ../output/readers.cpp ../support/files.cpp)
add_dependencies(footfall_viewer_tests footfall_cli footfall_view)
target_compile_definitions(footfall_viewer_tests PRIVATE
  FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOOTFALL_PROGRAM="$<TARGET_FILE:footfall_cli>")
# The work is done in the program under test, so optimising the tests would only slow the build.
target_compile_options(footfall_viewer_tests PRIVATE -O0)
target_link_libraries(footfall_viewer_tests PRIVATE footfall_render GTest::gmock GTest::gtest_main)
gtest_discover_tests(footfall_viewer_tests DISCOVERY_MODE PRE_TEST
  PROPERTIES LABELS viewer TIMEOUT 300)
