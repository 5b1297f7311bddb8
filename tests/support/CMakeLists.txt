target_sources(footfall_tests PRIVATE files.cpp)
