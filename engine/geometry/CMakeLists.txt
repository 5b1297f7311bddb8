target_sources(footfall PRIVATE
  area.cpp canonical.cpp edge_index.cpp geos.cpp grid.cpp merge.cpp repair.cpp snap.cpp wkt.cpp)
