target_sources(footfall PRIVATE area.cpp canonical.cpp geos.cpp repair.cpp wkt.cpp)
