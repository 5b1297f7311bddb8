foreach(part geometry scene population planning simulation results report verify doctor api session)
  add_subdirectory(${part})
endforeach()
