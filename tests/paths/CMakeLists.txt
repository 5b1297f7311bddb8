target_sources(footfall_tests PRIVATE
  board.cpp cells_test.cpp hierarchies_test.cpp meshes_test.cpp plans_test.cpp public_maps_test.cpp
  query_file_test.cpp roadmaps_test.cpp)
