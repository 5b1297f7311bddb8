target_sources(footfall_tests PRIVATE
  doors_test.cpp events_test.cpp goals_test.cpp records_test.cpp repair_test.cpp routes_test.cpp
  same_bits_test.cpp steering_test.cpp walls_test.cpp planners_test.cpp pinned_hashes_test.cpp)
