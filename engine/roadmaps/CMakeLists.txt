target_sources(footfall PRIVATE
  corner_graph.cpp hub_labels.cpp hub_order.cpp hub_planner.cpp hub_search.cpp tautener.cpp
  visibility.cpp corridor.cpp medial_axis.cpp voronoi.cpp waypoint_set.cpp waypoints.cpp)

# Boost.Polygon is all headers, so a program that links the library needs no Boost.
find_package(Boost REQUIRED)
target_include_directories(footfall SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
