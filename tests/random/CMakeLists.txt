target_sources(footfall_tests PRIVATE
  jams_test.cpp what_if_test.cpp judge.cpp premises.cpp random_scene.cpp random_scenes_test.cpp)
