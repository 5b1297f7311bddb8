target_sources(footfall PRIVATE
  bottlenecks.cpp channel_batch.cpp dead_ends.cpp exact.cpp funnel.cpp half_edges.cpp mesh.cpp
  partition.cpp portal_levels.cpp portal_search.cpp reduction.cpp shortest.cpp triangulation.cpp)
