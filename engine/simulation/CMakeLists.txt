target_sources(footfall PRIVATE
  fixture_tables.cpp footprint.cpp model.cpp populate.cpp readout.cpp remodel.cpp scenario.cpp
  simulation.cpp state.cpp steering.cpp traffic.cpp)
