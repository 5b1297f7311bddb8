target_sources(footfall PRIVATE
  fixture_tables.cpp footprint.cpp goal_giver.cpp guidance.cpp model.cpp populate.cpp readout.cpp remodel.cpp scenario.cpp
  simulation.cpp state.cpp steering.cpp traffic.cpp waiting_areas.cpp)
target_sources(footfall PRIVATE crowd_planners.cpp leads.cpp marks.cpp stretches.cpp)
target_sources(footfall PRIVATE readiness.cpp standstill.cpp)
