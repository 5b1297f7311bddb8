target_sources(footfall PRIVATE
  abstract_graph.cpp barriers.cpp bins.cpp bodies.cpp congestion.cpp graph_builder.cpp tile_grid.cpp
  navigation.cpp nodes.cpp plan.cpp raster.cpp refiner.cpp router.cpp tile_linker.cpp)
