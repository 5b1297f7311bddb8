foreach(part geometry scene population planning mesh roadmaps paths simulation results report verify
             doctor api session)
  add_subdirectory(${part})
endforeach()
