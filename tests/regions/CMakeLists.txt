target_sources(footfall_tests PRIVATE regions_test.cpp)
