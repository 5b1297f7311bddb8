target_sources(footfall PRIVATE
  atlas.cpp detail.cpp focus_map.cpp roamer.cpp room.cpp slot_table.cpp)
