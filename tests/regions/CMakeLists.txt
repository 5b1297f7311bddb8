target_sources(footfall_tests PRIVATE focus_test.cpp regions_test.cpp)
