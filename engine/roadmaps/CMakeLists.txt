target_sources(footfall PRIVATE
  corner_graph.cpp hub_labels.cpp hub_order.cpp hub_planner.cpp hub_search.cpp tautener.cpp visibility.cpp)
