target_sources(footfall PRIVATE model.cpp readout.cpp simulation.cpp state.cpp)
