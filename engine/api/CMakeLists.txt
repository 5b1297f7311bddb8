target_sources(footfall PRIVATE check.cpp prepare.cpp run.cpp threads.cpp version.cpp)
