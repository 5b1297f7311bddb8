target_sources(footfall_tests PRIVATE stages_test.cpp)
