target_sources(footfall_tests PRIVATE study_test.cpp)
