target_sources(footfall PRIVATE
  given.cpp ground.cpp packing.cpp patches.cpp population.cpp random.cpp relax.cpp scattered.cpp
  shares.cpp spots.cpp)
