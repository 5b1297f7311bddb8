target_sources(footfall PRIVATE
  borders.cpp crossings.cpp division.cpp drawn_regions.cpp goal_ways.cpp line_graph.cpp
  outlook.cpp region_planner.cpp)
