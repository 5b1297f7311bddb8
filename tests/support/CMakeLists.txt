target_sources(footfall_tests PRIVATE files.cpp)
target_sources(footfall_tests PRIVATE
  oracles_test.cpp random_plan.cpp shape.cpp shortest_path.cpp)
target_sources(footfall_tests PRIVATE trial.cpp)
