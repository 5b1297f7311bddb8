target_sources(footfall_tests PRIVATE
  fixtures.cpp random_test.cpp refusal_test.cpp scatter_test.cpp scenes_test.cpp)
