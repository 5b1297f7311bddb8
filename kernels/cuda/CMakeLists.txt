target_sources(footfall PRIVATE absent.cpp)
