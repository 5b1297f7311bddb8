target_sources(footfall PRIVATE
  barriers.cpp bends.cpp bins.cpp bodies.cpp capacity.cpp congestion.cpp crowded_tiles.cpp
  current_map.cpp eviction.cpp graph_builder.cpp graph_search.cpp hazard_map.cpp landmarks.cpp links.cpp navigation.cpp nodes.cpp
  passages.cpp plan.cpp raster.cpp refiner.cpp router.cpp smoke.cpp stale_tiles.cpp targets.cpp
  tile_grid.cpp tile_linker.cpp reachability.cpp route_forecast.cpp wayfinding.cpp
  exit_doors.cpp necks.cpp openings.cpp outline.cpp
  assignment.cpp banks.cpp choice_sets.cpp coarse_graph.cpp demand.cpp network.cpp passes.cpp
  queue_forecast.cpp route_choice.cpp route_passes.cpp route_queues.cpp way_ends.cpp)
