target_sources(footfall_tests PRIVATE enclosure_test.cpp memory_test.cpp stages_test.cpp)
