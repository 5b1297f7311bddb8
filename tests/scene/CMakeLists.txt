target_sources(footfall_tests PRIVATE files_test.cpp read_scene_test.cpp)
