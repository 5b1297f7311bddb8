foreach(part geometry scene population planning mesh roadmaps regions paths focus simulation results
             checkpoint report study verify doctor api session)
  add_subdirectory(${part})
endforeach()
