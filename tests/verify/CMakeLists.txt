target_sources(footfall_tests PRIVATE measurement_test.cpp report_test.cpp suite_test.cpp)
