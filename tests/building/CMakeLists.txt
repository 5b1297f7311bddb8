target_sources(footfall_tests PRIVATE
  capacities_test.cpp choice_test.cpp doors_test.cpp flights_test.cpp hazards_test.cpp journeys_test.cpp lifts_test.cpp people_test.cpp
  refusals_test.cpp scenes_test.cpp)
