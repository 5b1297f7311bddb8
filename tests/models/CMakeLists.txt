target_sources(footfall_tests PRIVATE
  behaviours_test.cpp direction_maps_test.cpp half_planes_test.cpp other_models_test.cpp)
