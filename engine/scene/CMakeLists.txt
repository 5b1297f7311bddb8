target_sources(footfall PRIVATE parameters.cpp)
