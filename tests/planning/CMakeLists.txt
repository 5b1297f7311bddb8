target_sources(footfall_tests PRIVATE navigation_test.cpp openings_test.cpp)
