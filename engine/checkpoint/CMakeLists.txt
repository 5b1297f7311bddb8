target_sources(footfall PRIVATE
  archive.cpp checkpoints.cpp focus_sections.cpp guidance_sections.cpp
  people_sections.cpp route_sections.cpp section_file.cpp)
