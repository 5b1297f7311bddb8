target_sources(footfall_tests PRIVATE
  files.cpp oracles_test.cpp random_plan.cpp shape.cpp shortest_path.cpp trial.cpp)
