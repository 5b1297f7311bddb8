target_sources(footfall_tests PRIVATE area_test.cpp grid_test.cpp wkt_test.cpp)
