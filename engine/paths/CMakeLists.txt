target_sources(footfall PRIVATE
  bit_grid.cpp cell_map.cpp cluster_edges.cpp crossings.cpp flat_search.cpp grid_planner.cpp
  hierarchy.cpp hierarchy_search.cpp islands.cpp jump_search.cpp letters.cpp map_finder.cpp
  mesh_finder.cpp mesh_methods.cpp path_batch.cpp path_finder.cpp plan_finder.cpp plan_lattice.cpp
  estimates.cpp planner_options.cpp query_file.cpp waypoint_choice.cpp)
