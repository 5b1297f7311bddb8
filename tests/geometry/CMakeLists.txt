target_sources(footfall_tests PRIVATE area_test.cpp)
