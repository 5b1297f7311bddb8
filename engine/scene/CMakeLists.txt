target_sources(footfall PRIVATE memory.cpp parameters.cpp)
